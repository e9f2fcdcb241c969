// What a session and a room have in common: a position, and the questions that can be asked about it.

import { Emitter } from "./events.js";
import { applyDelta } from "./patch.js";

/**
 * @import { CallOptions } from "./connection.js"
 * @import { Analysis, Delta, Effort, FileFormat, Frame, PieceSelection, Point, SessionInfo, SupplyReply, Turn, View, ViewReply } from "./protocol.js"
 */

/**
 * @template {View} V
 * @typedef {V extends "lean" ? Turn : Frame} Position
 */

/**
 * @template {View} V
 * @template Events
 * @extends {Emitter<Events>}
 */
export class Game extends Emitter {
  info = /** @type {SessionInfo} */ ({});
  /** The latest position, unless the view is lean. */
  frame = /** @type {V extends "lean" ? undefined : Frame} */ (undefined);
  /** The latest position in the lean view. */
  turn = /** @type {V extends "lean" ? Turn : undefined} */ (undefined);

  /**
   * Where a piece can go.
   * @param {Point} cell
   * @param {number} [index] Which piece of a tabletop's stack, from 0 at the bottom.
   * @returns {Promise<PieceSelection>}
   */
  async select({ row, column }, index) {
    return (await this.ask({ type: "select", cell: { row, column }, index })).selection;
  }

  /**
   * What this client sees on a tabletop and has observed, and what has been claimed.
   * @returns {Promise<ViewReply>}
   */
  view() {
    return this.ask({ type: "view" });
  }

  /**
   * Aborting gives what is known by then.
   * @param {{effort?: Effort, moves?: boolean, signal?: AbortSignal}} [options]
   * @returns {Promise<?Analysis>}
   */
  async analyse({ signal, ...options } = {}) {
    return (await this.ask({ type: "analyse", ...options }, { signal })).analysis;
  }

  /**
   * The odds of the next Tetris pieces.
   * @param {number} depth
   * @returns {Promise<SupplyReply>}
   */
  supply(depth) {
    return this.ask({ type: "supply", depth });
  }

  /**
   * @template {FileFormat} Format
   * @param {Format} format
   * @returns {Promise<Format extends "gdr" ? Uint8Array<ArrayBuffer> : string>}
   */
  async export(format) {
    const { text, base64 } = await this.ask({ type: "export", format });
    return text ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  }

  /**
   * @param {number} [index] By default the latest.
   * @returns {Promise<Frame>}
   */
  async frameAt(index) {
    return (await this.ask({ type: "frame", index })).frames[0];
  }

  /**
   * Sends a request about this game that is safe to repeat.
   * @protected
   * @param {object} message
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  ask(message, options) {
    throw new TypeError("only a session or a room can be asked", { cause: { message, options } });
  }

  /**
   * Moves on to the position that one of these gives.
   * @protected
   * @param {{frame?: ?Frame, delta?: ?Delta, turn?: ?Turn}} told
   * @returns {{position: Position<V>, index: number, notation: string}}
   */
  reach({ frame, delta, turn }) {
    const self = /** @type {{frame: Frame, turn: Turn}} */ (this);
    if (turn) self.turn = turn;
    else self.frame = frame ?? applyDelta(self.frame, /** @type {Delta} */ (delta));
    const position = /** @type {Position<V>} */ (turn ?? self.frame);
    const notation = turn ? turn.move : self.frame.decision?.notation;
    return { position, index: position.index, notation: notation ?? "" };
  }
}
