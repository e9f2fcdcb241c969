// Keys for games that are steered, on the keyboard and on the screen.

import { h, icon } from "../dom.js";
import { onAbort } from "../timing.js";
import { capital } from "../words.js";

/** @import { KeyBinding, LegalMove, RealtimeControls } from "../../client/protocol.js" */

const DIRECTIONS = /** @type {const} */ (["left", "up", "down", "right"]);
const DIRECTION_KEYS = DIRECTIONS.flatMap((move, place) =>
  [`Arrow${capital(move)}`, "awsd"[place]].map((key) => ({ key, move, label: move })),
);
/** So that a tap moves one step, a held key repeats only after this many ticks. */
const REPEAT_AFTER_TICKS = 3;

const directionOf = (/** @type {string} */ move) => DIRECTIONS.find((direction) => direction === move);

/** The arrows come last, in the order in which they point. */
const rank = (/** @type {KeyBinding} */ { key }) => DIRECTION_KEYS.findIndex((binding) => binding.key === key);

/** @param {LegalMove[]} moves */
export const areDirections = (moves) => moves.length > 0 && moves.every((move) => directionOf(move.notation));

/**
 * Whether a key is for the page as a whole, rather than for a field, a control or the browser.
 * @param {KeyboardEvent} event
 */
export function isFreeKey(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  const controls = event.key === " " ? "input, select, button, summary" : "input:not([type=checkbox]), select";
  return !(event.target instanceof Element && event.target.closest(controls));
}

export class KeyPad {
  element = h("div", { class: "pad", role: "group", "aria-label": "Keys" });
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {{move: string, timer: number} | undefined} */
  #held;
  #controls;
  #press;

  /**
   * @param {RealtimeControls | null} controls Null in a game of directions that is played in turns.
   * @param {(move: string) => unknown} press
   * @param {AbortSignal} signal
   */
  constructor(controls, press, signal) {
    this.#controls = controls;
    this.#press = press;
    const bindings = controls?.keys ?? DIRECTION_KEYS;
    const firsts = bindings.filter((binding) => binding === bindings.find(({ move }) => move === binding.move));
    for (const binding of firsts.sort((one, other) => rank(one) - rank(other))) this.#addButton(binding);

    const moveFor = (/** @type {KeyboardEvent} */ { key }) =>
      bindings.find((binding) => binding.key.toLowerCase() === key.toLowerCase())?.move;
    const keyDown = (/** @type {KeyboardEvent} */ event) => {
      const move = isFreeKey(event) && moveFor(event);
      if (!move) return;
      event.preventDefault();
      if (!event.repeat || !controls) this.#hold(move);
    };
    addEventListener("keydown", keyDown, { signal });
    addEventListener("keyup", (event) => moveFor(event) === this.#held?.move && this.#release(), { signal });
    addEventListener("blur", () => this.#release(), { signal });
    onAbort(signal, () => this.#release());
  }

  /** @param {KeyBinding} binding */
  #addButton({ key, move, label }) {
    const direction = directionOf(move);
    const face = direction ? icon(direction, capital(label)) : capital(label);
    const button = h("button", { type: "button", class: "button" }, face, h("kbd", {}, keyName(key)));
    button.addEventListener("pointerdown", () => this.#hold(move));
    for (const end of ["pointerup", "pointerleave", "pointercancel"])
      button.addEventListener(end, () => this.#release());
    // The focus stays where it is, so that Space remains the game's key.
    for (const type of ["mousedown", "contextmenu"]) button.addEventListener(type, (event) => event.preventDefault());
    // A click that no pointer made comes from the keyboard or a screen reader.
    button.addEventListener("click", (event) => event.detail === 0 && this.#press(move));
    button.dataset.move = move;
    this.#buttons.set(move, button);
    this.element.append(button);
  }

  /** @param {string} move */
  #hold(move) {
    this.#press(move);
    if (!this.#controls || this.#controls.repeat_last || !directionOf(move)) return;
    this.#release();
    let ticks = 0;
    const timer = window.setInterval(() => ++ticks >= REPEAT_AFTER_TICKS && this.#press(move), this.#controls.tick_ms);
    this.#held = { move, timer };
  }

  #release() {
    clearInterval(this.#held?.timer);
    this.#held = undefined;
  }

  /** @param {LegalMove[]} moves */
  markCertified(moves) {
    for (const [move, button] of this.#buttons) {
      button.dataset.certified = String(moves.find((legal) => legal.notation === move)?.certified ?? "");
    }
  }
}

/** @param {string} key */
function keyName(key) {
  return { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" }[key] ?? key.toUpperCase();
}
