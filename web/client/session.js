import { connectionError } from "./errors.js";
import { iterate } from "./events.js";
import { Game } from "./game.js";

/**
 * @import { CallOptions, Connection } from "./connection.js"
 * @import { Position } from "./game.js"
 * @import { Link } from "./link.js"
 * @import { SessionSpec, View } from "./protocol.js"
 */

/**
 * A game that lives on this client's connection. Its calls run one at a time, in order.
 * @template {View} [V="delta"]
 * @extends {Game<V, unknown>}
 */
export class Session extends Game {
  /** @type {?string} The latest position's text; null after deltas, until `frameAt()`. */
  position = null;

  #link;
  #spec;
  #slot;
  /** @type {(() => void) | null} Null once it is closed. */
  #release;
  /** @type {string[]} */
  #moves;
  /** @type {?Connection} The one on which it is open. */
  #home = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Link} link
   * @param {SessionSpec} spec
   * @param {{slot: number, release: () => void}} lease
   */
  constructor(link, spec, { slot, release }) {
    super();
    this.#link = link;
    this.#spec = structuredClone(spec);
    this.#moves = this.#spec?.moves ?? [];
    this.#slot = slot;
    this.#release = release;
  }

  /**
   * @template {View} W
   * @param {ConstructorParameters<typeof Session>} parts
   * @returns {Promise<Session<W>>}
   */
  static async open(...parts) {
    /** @type {Session<W>} */
    const session = new Session(...parts);
    await session
      .#run(async () => {})
      .catch((error) => {
        session.close();
        throw error;
      });
    return session;
  }

  /** Every move so far in notation, those of the spec included. */
  get moves() {
    return [...this.#moves];
  }

  /**
   * Plays a person's move and, with `respond`, the agents' answers.
   * @param {string} move
   * @param {{respond?: boolean}} [options]
   */
  async submit(move, { respond = false } = {}) {
    /** @type {Position<V>[]} */
    const reached = [];
    const onReply = (/** @type {any} */ reply) => this.#take(reply, (position) => reached.push(position));
    await this.ask({ type: "submit", move, respond }, { onReply });
    return reached;
  }

  /**
   * Lets agents play until `count` moves are made, a person is to move or the game is over.
   * @returns {Promise<Position<V>[]>}
   */
  async step(count = 1) {
    const reached = [];
    for await (const position of this.stream(count)) reached.push(position);
    return /** @type {Position<V>[]} */ (reached);
  }

  /**
   * As `step`, but gives each position as it is made. Play runs ahead of the loop, so the session
   * may be further on than the last position that it gave.
   * @param {number} [count]
   * @param {{signal?: AbortSignal}} [options]
   * @returns {AsyncIterable<Position<V>>}
   */
  stream(count = 10_000, { signal } = {}) {
    return iterate((push, signal) => {
      let made = 0;
      const onReply = (/** @type {any} */ reply) => (made += this.#take(reply, push));
      return this.#run(async (connection) => {
        if (made > 0 && made === count) return;
        const step = { type: "step", count: count - made, stream: count > 1, slot: this.#slot };
        await connection.call(step, { signal, onReply });
      }, signal);
    }, signal);
  }

  /**
   * Takes moves back, whoever played them.
   * @returns {Promise<Position<V>>}
   */
  async undo(count = 1) {
    const onReply = (/** @type {any} */ reply) => this.#restart(reply);
    const { frames, turns } = await this.ask({ type: "undo", count }, { onReply });
    return (frames ?? turns)[0];
  }

  /** @param {number} [index] By default the latest. */
  async frameAt(index) {
    const onReply = (/** @type {any} */ { frames, position }) => {
      if (frames[0].index === this.#moves.length) this.position = position;
    };
    /** @type {import("./protocol.js").FramesReply} */
    const reply = await this.ask({ type: "frame", index }, { onReply });
    return reply.frames[0];
  }

  /** Calls that were made before still run. */
  close() {
    if (this.#release) this.#queue.then(this.#release);
    this.#release = null;
  }

  /**
   * @protected
   * @param {object} message
   * @param {CallOptions} [options]
   */
  ask(message, options) {
    const request = { ...message, slot: this.#slot };
    return this.#run((connection) => connection.call(request, options), options?.signal);
  }

  /**
   * Whatever a lost connection had done is lost with it, so all work is safe to repeat.
   * @template T
   * @param {(connection: Connection) => Promise<T>} work
   * @param {AbortSignal} [signal]
   */
  async #run(work, signal) {
    if (!this.#release) throw connectionError("closed", "the session was closed");
    const atHome = async (/** @type {Connection} */ connection) => {
      if (connection !== this.#home) {
        const spec = { ...this.#spec, moves: this.#moves };
        this.#restart(await connection.call({ type: "open", spec, slot: this.#slot }));
        this.#home = connection;
      }
      signal?.throwIfAborted();
      return work(connection);
    };
    const result = this.#queue.then(() => this.#link.attempt(atHome, { isRepeatable: true, signal }));
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @param {any} reply To `open` or `undo`. */
  #restart({ session, frames, turns, position }) {
    this.info = session ?? this.info;
    this.position = position ?? turns[0].position;
    this.#moves.length = this.reach({ frame: frames?.[0], turn: turns?.[0] }).index;
  }

  /**
   * @param {any} reply To `submit` or `step`.
   * @param {(position: Position<V>) => void} give
   * @returns {number} How many moves it told of.
   */
  #take(reply, give) {
    const list = reply[reply.type];
    for (const item of list) {
      // The lists `frames`, `deltas` and `turns` hold what an update calls `frame`, `delta` and `turn`.
      const { position, notation } = this.reach({ [reply.type.slice(0, -1)]: item });
      this.#moves.push(notation);
      this.position = reply.position ?? item.position ?? null;
      give(position);
    }
    return list.length;
  }
}
