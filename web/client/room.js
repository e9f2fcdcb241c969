import { connectionError } from "./errors.js";
import { Game } from "./game.js";

/**
 * @import { CallOptions } from "./connection.js"
 * @import { ProtocolError } from "./errors.js"
 * @import { Link } from "./link.js"
 * @import { Action, ChatLine, RoomReply, RoomState, UpdateReply, View } from "./protocol.js"
 */

/**
 * @template {View} V
 * @typedef {{update: ?UpdateReply, rematch: Room<V>, lost: ProtocolError}} RoomEvents
 */

/** As many as a snapshot has. */
const MOST_MOVES = 1000;
const MOST_CHAT_LINES = 50;

/** The members that only the client's own `Rooms` uses. */
export const HEAR = Symbol("hear");
export const TELL = Symbol("tell");
export const PASS = Symbol("pass");

/**
 * A match that several connections share.
 * @template {View} [V="delta"]
 * @extends {Game<V, RoomEvents<V>>}
 */
export class Room extends Game {
  id = "";
  /** @type {?number} Null for a spectator. */
  seat = null;
  state = /** @type {RoomState} */ ({});
  version = 0;
  /** @type {string[]} The last 1,000, in notation. */
  moves = [];
  /** @type {ChatLine[]} The last 50 lines. */
  chat = [];
  /** @type {?string} */
  invite = null;
  /** @type {?string} */
  watchInvite = null;
  /** @type {?number} The seat whose clock is running. */
  running = null;
  /** @type {?string} The invite by which the client came in. */
  [PASS] = null;

  #link;
  #exit;
  #seq = 0;
  #index = 0;
  /** @type {?number[]} */
  #clocks = null;
  #clocksToldAt = 0;
  #stateToldAt = 0;

  /**
   * @param {Link} link
   * @param {() => Promise<void>} exit
   */
  constructor(link, exit) {
    super();
    this.#link = link;
    this.#exit = exit;
  }

  /** Each seat's milliseconds as of now; null in a room with no clock. */
  clocks() {
    return this.#clocks?.map((ms, seat) => (seat === this.running ? left(ms, this.#clocksToldAt) : ms)) ?? null;
  }

  /** For each seat that is being counted out, the milliseconds until `on_absence` applies. */
  absences() {
    return this.state.seats.map(({ absent_ms_left: ms }) => (ms === null ? null : left(ms, this.#stateToldAt)));
  }

  /**
   * Takes a seat.
   * @param {{seat?: ?number, invite?: ?string}} [options]
   */
  async join({ seat, invite = this.invite ?? this[PASS] } = {}) {
    await this.#change({ type: "join", seat, invite }, true);
    return this;
  }

  /**
   * Answers the position as it is now. However often it has to be sent, it is played once.
   * @param {string} move
   * @returns {Promise<UpdateReply>}
   */
  move(move) {
    return this.#change({ type: "move", version: this.version, move }, true);
  }

  /**
   * Queues a move for a tick of a real-time game.
   * @param {string} move
   */
  async input(move) {
    if (this.#link.status === "reconnecting") throw connectionError("lost", "the client is reconnecting");
    await this.#link.call({ type: "input", room: this.id, move });
  }

  /**
   * @param {Action} action
   * @param {number} [offer] The one to accept or decline; by default the open one.
   * @returns {Promise<UpdateReply>}
   */
  act(action, offer) {
    const isAnswer = action === "accept" || action === "decline";
    return this.#change({ type: "act", action, offer: isAnswer ? (offer ?? this.state.offer?.id) : undefined }, false);
  }

  /**
   * @param {string} text
   * @returns {Promise<UpdateReply>}
   */
  say(text) {
    return this.#change({ type: "say", text }, false);
  }

  /** Before the start this frees the seat; after it, the player is absent. */
  leave() {
    return this.#exit();
  }

  /**
   * @protected
   * @param {object} message
   * @param {CallOptions} [options]
   */
  ask(message, options) {
    return this.#link.call({ ...message, room: this.id }, { ...options, isRepeatable: true });
  }

  /** @param {RoomReply | UpdateReply} message */
  [HEAR](message) {
    if (message.type === "room") this.#restart(message);
    // A lower one is a repeat, and after a higher one a snapshot is on its way.
    else if (message.seq === this.#seq + 1) this.#update(message);
  }

  /**
   * @param {"rematch" | "lost"} type
   * @param {unknown} detail
   */
  [TELL](type, detail) {
    this.emit(type, /** @type {any} */ (detail));
  }

  /**
   * @param {object} message
   * @param {boolean} isRepeatable
   */
  #change(message, isRepeatable) {
    return this.#link.call({ ...message, room: this.id }, { isRepeatable, onReply: (reply) => this[HEAR](reply) });
  }

  /** @param {RoomReply} snapshot */
  #restart(snapshot) {
    ({ room: this.id, session: this.info, moves: this.moves, chat: this.chat } = snapshot);
    this.invite = snapshot.invite ?? this.invite;
    this.watchInvite = snapshot.watch_invite ?? this.watchInvite;
    this.#index = this.reach(snapshot).index;
    this.#takeShared(snapshot);
    this.emit("update", null);
  }

  /** @param {UpdateReply} update */
  #update(update) {
    if (update.frame || update.delta || update.turn) {
      const { index, notation } = this.reach(update);
      const kept = Math.max(0, this.moves.length - (this.#index - index));
      this.moves = index > this.#index ? [...this.moves, notation].slice(-MOST_MOVES) : this.moves.slice(0, kept);
      this.#index = index;
    }
    if (update.said) this.chat = [...this.chat, update.said].slice(-MOST_CHAT_LINES);
    this.#takeShared(update);
    this.emit("update", update);
  }

  /** @param {RoomReply | UpdateReply} message */
  #takeShared({ seq, version, state, clocks, running }) {
    [this.#seq, this.version] = [seq, version];
    if (clocks) [this.#clocks, this.running, this.#clocksToldAt] = [clocks, running ?? null, performance.now()];
    if (!state) return;
    [this.state, this.#stateToldAt] = [state, performance.now()];
    // The player may have sat down, or got up, on another connection.
    this.seat = state.seats.find(({ player }) => player?.id === this.#link.welcome.player.id)?.seat ?? null;
  }
}

/**
 * @param {number} ms
 * @param {number} toldAt
 */
const left = (ms, toldAt) => Math.max(0, ms - (performance.now() - toldAt));
