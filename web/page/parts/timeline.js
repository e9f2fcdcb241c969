// Moves back and forth through a game whose moves are settled.

import { fill, h, setText } from "../dom.js";
import { showing } from "../games.js";
import { nextPaint, taskQueue } from "../timing.js";
import { button, iconButton, notify } from "../widgets.js";
import { figure } from "../words.js";
import { isIntervention } from "./evidence.js";
import { isFreeKey } from "./keys.js";
import { Playback } from "./playback.js";

/** @import { Session } from "../../client/client.js" */
/** @import { Frame } from "../../client/protocol.js" */
/** @import { Table } from "./table.js" */
/** @typedef {(index: number) => Frame | Promise<Frame>} FrameSource */

const MOST_MOVES_A_REQUEST = 500;
/** A search of a long replay lets the page draw after this many frames. */
const FRAMES_A_PAINT = 1000;

/**
 * The frames of a session, whose agents play on as far as is asked for.
 * @param {Session} session
 * @returns {FrameSource}
 */
export const sessionFrames = (session) => async (index) => {
  while (session.frame.index < index) {
    const from = session.frame.index;
    await session.step(Math.min(index - from, MOST_MOVES_A_REQUEST));
    if (session.frame.index === from) throw new Error(`The game stops at move ${from}, before move ${index}.`);
  }
  return index === session.frame.index ? session.frame : session.frameAt(index);
};

export class Timeline {
  /** @type {(frame: Frame) => void} Told of each frame that is shown. */
  onshow = () => {};
  #last = 0;
  #wanted = 0;
  #slider = h("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Move" });
  #place = h("span", "place");
  #table;
  #frameAt;
  #inTurn;

  /**
   * Puts its controls under the table's board.
   * @param {Table} table
   * @param {FrameSource} frameAt
   * @param {AbortSignal} signal
   */
  constructor(table, frameAt, signal) {
    this.#table = table;
    this.#frameAt = frameAt;
    this.#inTurn = taskQueue(signal);
    const advance = async (/** @type {number} */ count) => {
      await this.#show(this.#wanted === this.#last ? 0 : this.#wanted + count);
      return this.#wanted < this.#last;
    };
    this.playback = new Playback({ advance, rate: showing(table.info.game).rate, signal });

    /** @type {Record<string, () => unknown>} */
    const keys = {
      Home: () => this.goTo(0),
      ArrowLeft: () => this.goTo(this.#wanted - 1),
      ArrowRight: () => this.goTo(this.#wanted + 1),
      End: () => this.goTo(this.#last),
    };
    const keyDown = (/** @type {KeyboardEvent} */ event) => {
      if (!isFreeKey(event) || !(event.key in keys)) return;
      event.preventDefault();
      keys[event.key]();
    };
    addEventListener("keydown", keyDown, { signal });
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    const buttons = [
      iconButton("first", "First move", keys.Home),
      iconButton("left", "Previous move", keys.ArrowLeft),
      this.playback.button,
      iconButton("right", "Next move", keys.ArrowRight),
      iconButton("last", "Last move", keys.End),
    ];
    const toGate = table.info.panel.gated && button("Next override", () => this.#findIntervention(signal));
    const tools = h("div", "row tools", buttons, this.playback.speedMenu(), toGate);
    fill(table.controls, h("div", "joined scrubber", this.#slider, this.#place), tools);
  }

  /** @param {number} index That of the last frame. It may grow. */
  set last(index) {
    this.#last = index;
    this.#slider.max = String(index);
    this.#drawPlace();
  }

  /** @param {number} index */
  goTo(index) {
    this.playback.pause();
    return this.#show(index);
  }

  /** @param {number} index */
  #show(index) {
    const wanted = (this.#wanted = Math.max(0, Math.min(index, this.#last)));
    this.#drawPlace();
    return this.#inTurn(async () => {
      // A dragged slider asks for more frames than are worth fetching.
      if (wanted !== this.#wanted) return;
      const frame = await this.#frameAt(wanted);
      this.#table.show([{ ...frame, legal_moves: [] }], { duration: this.playback.animationMs });
      this.onshow(frame);
    });
  }

  #drawPlace() {
    this.#slider.value = String(this.#wanted);
    setText(this.#place, `${figure(this.#wanted)} / ${figure(this.#last)}`);
  }

  /** @param {AbortSignal} signal */
  async #findIntervention(signal) {
    this.playback.pause();
    const from = this.#wanted;
    for (let index = from + 1; index <= this.#last; index++) {
      if (index % FRAMES_A_PAINT === 0) await nextPaint();
      const frame = await this.#inTurn(async () => this.#frameAt(index));
      if (signal.aborted || from !== this.#wanted) return;
      if (isIntervention(frame)) return this.goTo(index);
    }
    notify("The gate does not step in after this move.");
  }
}
