// Turns the cells and directions that a person picks into one of a frame's legal moves.

import { DIRECTIONS, isSame, keyOf, kindAt, ownerOf, targetOf } from "./reading.js";

/**
 * @import { Frame, LegalMove, Mark, PieceSelection, Point } from "../protocol.js"
 * @import { Look } from "./reading.js"
 * @typedef {(cell: Point, index?: number) => Promise<PieceSelection>} Selector
 */

/** @type {(move: LegalMove, cell: Point) => boolean} */
const covers = ({ cells }, cell) => cells.some((own) => isSame(own, cell));

/** It lasts for one frame. */
export class Picker {
  /** @type {?{piece: Point, moves: LegalMove[], overlays: Mark[]}} */
  selection = null;
  /** @type {?{cell: Point, moves: LegalMove[], place: number}} The moves that fit the cell pointed at, and which is shown. */
  choice = null;

  #look;
  #host;
  /** @type {Promise<unknown> | null} The selector's answer, while it is awaited. */
  #asking = null;

  /**
   * @param {Frame} frame
   * @param {Look} look
   * @param {{selector: () => ?Selector, play: (move: LegalMove) => void, changed: () => void}} host
   */
  constructor(frame, look, host) {
    this.frame = frame;
    this.#look = look;
    this.#host = host;
    this.moves = frame.legal_moves.filter(({ cells }) => cells.length > 0);
    this.isSteered = frame.legal_moves.some(({ notation }) => Object.hasOwn(DIRECTIONS, notation));
    this.movesPieces = this.moves.some(({ cells }) => cells.length > 1 && this.isOwnPiece(cells[0]));
  }

  /** The move that a pick would play now. */
  get shown() {
    return this.choice?.moves[this.choice.place] ?? null;
  }

  /** @param {Point} cell */
  isOwnPiece(cell) {
    return ownerOf(kindAt(this.frame.board, cell)) === this.frame.to_move;
  }

  /**
   * For a guarded player, the best move that each cell offers. So a piece is certified if any of its moves is.
   * @returns {{cell: Point, move: LegalMove}[]}
   */
  certificates() {
    const marked = new Map();
    // Shapes overlap, so only the one that is shown is marked.
    const offered = this.#look === "well" ? [this.shown ?? []].flat() : (this.selection?.moves ?? this.moves);
    for (const move of offered) {
      const cell = this.movesPieces && !this.selection ? move.cells[0] : targetOf(move);
      if (move.certified !== null && !marked.get(keyOf(cell))?.move.certified) marked.set(keyOf(cell), { cell, move });
    }
    return [...marked.values()];
  }

  /** @param {?Point} cell Where the pointer or the cursor is. */
  point(cell) {
    if (isSame(cell, this.choice?.cell)) return;
    const moves = cell ? this.#fitting(cell) : [];
    this.choice = cell && moves.length > 0 ? { cell, moves, place: 0 } : null;
    this.#host.changed();
  }

  /** @param {Point} cell */
  pick(cell) {
    if (this.#asking) return void this.#asking.then(() => this.selection && this.pick(cell));
    // A flag is there to stop a slip of the hand.
    if (kindAt(this.frame.board, cell) === "flag") return this.pickSecond(cell);
    this.point(cell);
    if (this.shown) this.#play(this.shown);
    else if (this.movesPieces && this.isOwnPiece(cell) && !isSame(cell, this.selection?.piece)) this.#select(cell);
    // A landing on the way of a longer move is no reason to let go.
    else if (!this.selection?.moves.some((move) => covers(move, cell)) || isSame(cell, this.selection.piece))
      this.release();
  }

  /**
   * Flags a cover, or shows the next of the moves that fit.
   * @param {Point} cell
   */
  pickSecond(cell) {
    this.point(cell);
    if (!this.choice) return;
    const { moves, place } = this.choice;
    const kind = kindAt(this.frame.board, cell);
    if (this.#look === "field" && kind !== "revealed") {
      // Flags are always legal, but never listed.
      const { notation } = moves[0];
      const description = `${kind === "flag" ? "unflag" : "flag"} ${notation}`;
      return this.#play({ notation: `f ${notation}`, description, cells: [cell], certified: null });
    }
    this.choice.place = (place + 1) % moves.length;
    this.#host.changed();
  }

  /** @param {?string} direction Null for the move that goes in none. */
  steer(direction) {
    const move = this.frame.legal_moves.find(({ notation }) =>
      direction ? notation === direction : !Object.hasOwn(DIRECTIONS, notation),
    );
    if (move) this.#play(move);
  }

  release() {
    [this.selection, this.choice, this.#asking] = [null, null, null];
    this.#host.changed();
  }

  /** @param {LegalMove} move */
  #play(move) {
    this.release();
    this.#host.play(move);
  }

  /** @param {Point} cell */
  #fitting(cell) {
    if (this.movesPieces) return this.selection?.moves.filter((move) => isSame(targetOf(move), cell)) ?? [];
    const covering = this.moves.filter((move) => covers(move, cell));
    // A roster's row is uncovered as a whole.
    if (this.#look === "roster" && kindAt(this.frame.board, cell) === "covered") {
      return this.moves.filter(({ cells }) => cells[0].row === cell.row);
    }
    const isDropped = this.#look === "rack" || this.#look === "well";
    return covering.length > 0 || !isDropped
      ? covering
      : this.moves.filter(({ cells }) => cells.some(({ column }) => column === cell.column));
  }

  /** @param {Point} piece */
  #select(piece) {
    const moves = this.moves.filter(({ cells }) => isSame(cells[0], piece));
    /** @type {Mark[]} */
    const targets = moves.map(targetOf).map((cell) => {
      const isNear = Math.max(Math.abs(cell.row - piece.row), Math.abs(cell.column - piece.column)) < 2;
      return { ...cell, overlay: isNear ? "target_near" : "target_far" };
    });
    /** @type {NonNullable<Picker["selection"]>} */
    const listed = { piece, moves, overlays: [{ ...piece, overlay: "selected" }, ...targets] };
    [this.selection, this.choice] = [listed, null];
    // If the selector refuses or fails, the listed moves are still right.
    this.#asking =
      this.#host
        .selector()?.(piece)
        .catch(() => listed)
        .then((selection) => {
          if (this.selection !== listed) return;
          [this.selection, this.choice, this.#asking] = [selection, null, null];
          this.#host.changed();
        }) ?? null;
    this.#host.changed();
  }
}
