// Every way for a person to make a move: the board, keys, a typed move and the list of legal ones.

import { fill, h, icon, setText } from "../dom.js";
import { coalesced } from "../timing.js";
import { button, form, messageOf, notify, textBox } from "../widgets.js";
import { capital, figure } from "../words.js";
import { areDirections, KeyPad } from "./keys.js";

/** @import { MoveEvent } from "../../client/board.js" */
/** @import { LegalMove } from "../../client/protocol.js" */
/** @import { Table } from "./table.js" */

/** A big minefield has tens of thousands. Typing narrows the list. */
const MOST_LISTED = 120;
const LIST_GAP_MS = 120;

export class MoveEntry {
  /** @type {LegalMove[]} */
  #moves = [];
  /** @type {KeyPad | undefined} */
  #pad;
  #offBoard = h("div", "row");
  #typed = textBox({ "aria-label": "Type a move", placeholder: "Type a move" }, () => this.#drawList());
  #refusal = h("p", { class: "refusal", role: "alert" });
  #count = h("summary", {}, "Legal moves");
  #list = h("ul", "row legal-moves");
  #listing = h("details", { ontoggle: () => this.#drawList() }, this.#count, this.#list);
  #table;
  #play;
  #signal;

  /**
   * @param {Table} table
   * @param {(move: string) => Promise<unknown>} play
   * @param {AbortSignal} signal
   */
  constructor(table, play, signal) {
    this.#table = table;
    this.#play = play;
    this.#signal = signal;
    const box = form("joined", () => this.#playTyped(), this.#typed, h("button", "button", "Move"));
    this.element = h("div", "stack entry", h("div", "row", box, this.#offBoard), this.#refusal, this.#listing);
    table.board.interactive = true;
    table.board.addEventListener("move", (event) => this.#press(/** @type {MoveEvent} */ (event).detail.notation));
  }

  /** @param {LegalMove[]} moves Those open to this person now. */
  offer(moves) {
    const { controls } = this.#table.info;
    this.#moves = moves;
    if (!this.#pad && (controls || areDirections(moves))) {
      this.#pad = new KeyPad(controls, (move) => this.#press(move), this.#signal);
      this.#table.controls.prepend(this.#pad.element);
    }
    this.#pad?.markCertified(moves);
    this.#drawList();
  }

  /**
   * A key that does nothing here, such as a slide into the wall, is no mistake worth a message.
   * A tabletop offers more than is legal, so there the reason is told.
   * @param {string} move
   */
  async #press(move) {
    try {
      await this.#play(move);
    } catch (error) {
      if (Object(error).code !== "session") throw error;
      if (this.#table.frame.table) notify(capital(messageOf(error)));
    }
  }

  async #playTyped() {
    const text = this.#typed.value.trim();
    if (!text) return;
    this.#typed.value = "";
    setText(this.#refusal, "");
    try {
      await this.#play(text);
    } catch (error) {
      this.#typed.value ||= text;
      this.#typed.select();
      setText(this.#refusal, messageOf(error));
    }
  }

  #drawList = coalesced(() => {
    const moves = this.#moves;
    setText(this.#count, `Legal moves (${figure(moves.length)})`);
    if (!this.#typed.value) setText(this.#refusal, "");
    if (moves.length > 0) this.#typed.placeholder = `Type a move, such as ${moves[0].notation}`;

    const offBoard = this.#pad ? [] : moves.filter((move) => move.cells.length === 0);
    this.#refill(
      this.#offBoard,
      offBoard.map((move) => this.#moveButton(move, capital(move.notation))),
    );

    const typed = this.#typed.value.trim().toLowerCase();
    const fitting = this.#listing.open ? moves.filter((move) => move.notation.toLowerCase().includes(typed)) : [];
    const items = fitting
      .slice(0, MOST_LISTED)
      .map((move) => h("li", {}, this.#moveButton(move, move.notation, "small")));
    const rest = fitting.length - items.length;
    this.#refill(
      this.#list,
      rest > 0 ? [...items, h("li", "muted", `and ${figure(rest)} more: type to narrow them`)] : items,
    );
  }, LIST_GAP_MS);

  /**
   * Keeps the keyboard's place when the button that has the focus goes.
   * @param {HTMLElement} parent
   * @param {HTMLElement[]} children
   */
  #refill(parent, children) {
    if (parent.contains(document.activeElement)) this.#count.focus({ preventScroll: true });
    fill(parent, children);
  }

  /**
   * @param {LegalMove} move
   * @param {string} label
   * @param {string} [style]
   */
  #moveButton({ notation, description, certified }, label, style) {
    const mark = certified !== null && icon(certified ? "check" : "cross", certified ? "certified" : "not certified");
    return Object.assign(
      button([label, mark], () => this.#play(notation), style),
      { title: description },
    );
  }
}
