// The game's own opinion of the position, on the board and in a card.

import { fill, h } from "../dom.js";
import { coalesced } from "../timing.js";
import { button, card, problem, toggle } from "../widgets.js";
import { capital, signed } from "../words.js";

/** @import { AnalysedMove, Analysis, Effort } from "../../client/protocol.js" */
/** @import { Table } from "./table.js" */

const MOVES_LISTED = 4;
/** Leaves the connection to the game for most of the time. */
const GAP_MS = 250;

/** @param {AnalysedMove} move */
function rating({ notation, description, value, note }) {
  const bar = h("div", { class: "bar", "--share": ((value ?? 0) + 1) / 2 });
  const worth = value === null ? "" : signed(Math.round(value * 100) / 100);
  return h("li", { title: description }, h("p", {}, h("b", {}, notation), h("small", {}, note), worth), bar);
}

export class AnalysisView {
  element = h("div", "stack");
  switch = toggle("Analysis", false, () => this.update());
  /** @type {Effort} */
  #effort = "quick";
  /** @type {AbortController | undefined} */
  #asking;
  #table;
  #analyse;

  /**
   * @param {Table} table
   * @param {(options: {effort: Effort, signal: AbortSignal}) => Promise<Analysis | null>} analyse
   * @param {AbortSignal} signal
   */
  constructor(table, analyse, signal) {
    this.#table = table;
    this.#analyse = analyse;
    signal.addEventListener("abort", () => this.cancel());
  }

  /** Frees the connection for a move. */
  cancel() {
    this.#asking?.abort();
  }

  /**
   * To be called when the position changes.
   * @param {Effort} [effort]
   */
  update(effort = "quick") {
    this.#effort = effort;
    if (this.#table.board.analysis) this.#table.board.analysis = null;
    if (this.switch.input.checked) this.#ask();
    else fill(this.element);
  }

  #ask = coalesced(async () => {
    const { frame, board } = this.#table;
    const { signal } = (this.#asking = new AbortController());
    try {
      const analysis = await this.#analyse({ effort: this.#effort, signal });
      if (signal.aborted || !this.switch.input.checked) return;
      // In a fast game the words are still worth reading when the position has moved on.
      if (frame === this.#table.frame) board.analysis = analysis;
      fill(this.element, analysis && this.#card(analysis, frame.index));
    } catch (error) {
      if (!signal.aborted) fill(this.element, problem(error));
    }
  }, GAP_MS);

  /**
   * @param {Analysis} analysis
   * @param {number} index
   */
  #card({ summary, method, exact, moves }, index) {
    const canDeepen = !exact && this.#effort === "quick";
    const deeper = button("Look deeper", () => ((deeper.disabled = true), this.update("deep")), "small");
    return card(
      "Analysis",
      h("p", {}, capital(summary)),
      moves.length > 0 && h("ol", "standings", moves.slice(0, MOVES_LISTED).map(rating)),
      h("small", {}, `${exact ? "Proved" : "Estimated"} after move ${index}: ${method}`),
      canDeepen && h("p", {}, deeper),
    );
  }
}
