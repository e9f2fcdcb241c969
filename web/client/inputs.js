/** @import { Frame, RealtimeControls } from "./protocol.js" */

const MOST_WAITING = 3;

/** A person's keys in a real-time session, between one tick and the next. Rooms follow the same rules. */
export class Inputs {
  #controls;
  /** @type {string[]} */
  #waiting = [];

  /** @param {RealtimeControls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /** @param {string} key As in `KeyboardEvent.key`. Caps Lock makes no difference. */
  moveFor(key) {
    return this.#controls.keys.find((binding) => binding.key.toLowerCase() === key.toLowerCase())?.move;
  }

  /**
   * @param {string} key
   * @param {Frame} frame The latest.
   * @returns {boolean} Whether it is one of the game's keys.
   */
  press(key, frame) {
    const move = this.moveFor(key);
    if (move !== undefined) this.push(move, frame);
    return move !== undefined;
  }

  /**
   * Queues a move, unless three are waiting. Whether it is legal is decided at its tick.
   * @param {string} notation
   * @param {Frame} frame The latest.
   */
  push(notation, frame) {
    // A held key repeats, and its repeats must not keep a turn waiting.
    const isRepeat = this.#controls.repeat_last && notation === (this.#waiting.at(-1) ?? frame.decision?.notation);
    if (!isRepeat && this.#waiting.length < MOST_WAITING) this.#waiting.push(notation);
  }

  /**
   * The move for this tick. A queued move that is illegal by now is passed over.
   * @param {Frame} frame The latest, with a person to move.
   */
  take(frame) {
    const legal = frame.legal_moves.map((move) => move.notation);
    for (let move; (move = this.#waiting.shift()) !== undefined;) {
      if (legal.includes(move)) return move;
    }
    const last = this.#controls.repeat_last ? frame.decision?.notation : undefined;
    // The idle move, such as `straight`, need not be listed.
    return legal.find((move) => move === last) ?? this.#controls.idle_move ?? legal[0];
  }
}
