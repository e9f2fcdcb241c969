// The package's entry: see docs/javascript.md.

import { Emitter, iterate } from "./events.js";
import { Link } from "./link.js";
import { Session } from "./session.js";

export { ProtocolError } from "./errors.js";
export { Session };

/** @typedef {import("./lobby.js").Lobby} Lobby */
/**
 * @template {View} [V="delta"]
 * @typedef {import("./room.js").Room<V>} Room
 */

/**
 * @import { SocketClass } from "./connection.js"
 * @import { Status } from "./link.js"
 * @import { LobbyFilter } from "./lobby.js"
 * @import { Rooms } from "./rooms.js"
 * @import { Catalogue, LeaderboardRow, Player, Reply, Request, RoomOptions, SessionSpec, View } from "./protocol.js"
 */

/**
 * The replies that are not named after their requests.
 * @typedef {{
 *   hello: "welcome", open: "frames" | "turns", undo: "frames" | "turns", frame: "frames",
 *   step: "frames" | "deltas" | "turns", submit: "frames" | "deltas" | "turns", select: "selection",
 *   analyse: "analysis", compare: "comparison", learn: "learned", runtime: "decisions", monitor: "monitored",
 *   import: "imported", export: "exported", cancel: "cancelled", ping: "pong", create: "room", join: "room",
 *   watch: "room", move: "update", act: "update", say: "update", leave: "done", input: "done", seek: "done",
 *   unseek: "done"
 * }} Answers
 */

/**
 * @template {Request["type"]} Type
 * @typedef {Extract<Reply, {type: Type extends keyof Answers ? Answers[Type] : Type}>} ReplyTo
 */

/** Slots below this are left to those who call `request` themselves. */
const FIRST_SLOT = 1_000_000;

/**
 * @template {View} [V="delta"]
 * @param {string | URL} url
 * @param {{view?: V, name?: string, token?: ?string | (() => ?string | undefined), bot?: boolean, heartbeatMs?: number, WebSocket?: SocketClass}} [options]
 * @returns {Promise<Client<V>>}
 */
export async function connect(url, { view, name, token, bot, heartbeatMs = 10_000, WebSocket } = {}) {
  const address = URL.canParse(url, globalThis.location?.href) ? new URL(url, globalThis.location?.href) : null;
  if (!address || !/^(ws|http)s?:$/.test(address.protocol)) {
    throw new TypeError(`"${url}" is no address of a socket, such as ws://127.0.0.1:8787/ws`);
  }
  [address.protocol, address.hash] = [address.protocol.replace("http", "ws"), ""];
  const Socket = WebSocket ?? globalThis.WebSocket ?? (await import("ws")).WebSocket;
  const [freshToken, fixedToken] = typeof token === "function" ? [token] : [undefined, token];
  /** @type {import("./link.js").Greeting} */
  const greeting = { view: view ?? "delta", name, token: fixedToken, bot };
  const link = new Link({ url: address.href, Socket, heartbeatMs, freshToken }, greeting);
  await link.open();
  return new Client(link);
}

/** @typedef {{status: Status, player: Player}} ClientEvents */

/**
 * @template {View} [V="delta"]
 * @extends {Emitter<ClientEvents>}
 */
export class Client extends Emitter {
  #link;
  /** @type {?Rooms<V>} */
  #rooms = null;
  /** @type {?Lobby} */
  #lobby = null;
  /** @type {Set<number>} */
  #slots = new Set();

  /** @param {Link} link */
  constructor(link) {
    super();
    this.#link = link;
    link.addEventListener("status", ({ detail }) => this.emit("status", detail));
    link.addEventListener("player", () => this.emit("player", this.player));
  }

  get status() {
    return this.#link.status;
  }

  /** Why the server turned this client away for good, if it has. */
  get refusal() {
    return this.#link.refusal;
  }

  get player() {
    return this.#link.welcome.player;
  }

  /** Signs this player in again, through `connect`. It is a secret. */
  get token() {
    return this.#link.welcome.token;
  }

  get limits() {
    return this.#link.welcome.limits;
  }

  /**
   * @template {Request["type"]} Type
   * @param {Request & {type: Type}} message
   * @param {{signal?: AbortSignal}} [options] Aborting sends `cancel`; the reply has what was finished.
   * @returns {Promise<ReplyTo<Type>>}
   */
  request(message, { signal } = {}) {
    return this.#link.call(message, { signal });
  }

  /**
   * @template {"step" | "compare" | "audit"} Type
   * @param {Request & {type: Type}} message
   * @param {{signal?: AbortSignal}} [options]
   * @returns {AsyncIterable<ReplyTo<Type>>}
   */
  stream(message, { signal } = {}) {
    return iterate((onReply, signal) => this.#link.call({ ...message, stream: true }, { signal, onReply }), signal);
  }

  /** @returns {Promise<Catalogue>} */
  async describe() {
    return (await this.#link.call({ type: "describe" }, { isRepeatable: true })).catalogue;
  }

  /**
   * @param {string} game
   * @param {{limit?: number}} [options]
   * @returns {Promise<LeaderboardRow[]>}
   */
  async leaderboard(game, { limit } = {}) {
    return (await this.#link.call({ type: "leaderboard", game, limit }, { isRepeatable: true })).rows;
  }

  /**
   * @param {SessionSpec} spec
   * @returns {Promise<Session<V>>}
   */
  open(spec) {
    let slot = FIRST_SLOT;
    while (this.#slots.has(slot)) slot += 1;
    this.#slots.add(slot);
    return Session.open(this.#link, spec, { slot, release: () => this.#slots.delete(slot) });
  }

  /**
   * Makes a room and enters it, without taking a seat.
   * @param {SessionSpec} spec
   * @param {Partial<RoomOptions>} [options]
   */
  async create(spec, options) {
    return (await this.#loadRooms()).enter({ type: "create", spec, options });
  }

  /**
   * @param {string} id
   * @param {{seat?: ?number, invite?: ?string}} [options]
   */
  async join(id, { seat, invite } = {}) {
    return (await this.#loadRooms()).enter({ type: "join", room: id, seat, invite });
  }

  /**
   * @param {string} id
   * @param {{invite?: ?string}} [options]
   */
  async watch(id, { invite } = {}) {
    return (await this.#loadRooms()).enter({ type: "watch", room: id, invite });
  }

  /**
   * Waits for players who want the same game, in place of any earlier seek.
   * @param {SessionSpec} spec
   * @param {Partial<RoomOptions>} [options]
   * @param {{signal?: AbortSignal}} [control]
   */
  async seek(spec, options, { signal } = {}) {
    return (await this.#loadRooms(signal)).seek({ type: "seek", spec, options }, signal);
  }

  /**
   * Lists rooms and follows them. A connection follows one list, so this closes any earlier one.
   * @param {LobbyFilter} [filter]
   */
  async lobby(filter = {}) {
    const { Lobby } = await this.#link.attempt(() => import("./lobby.js"));
    this.#lobby?.close();
    const lobby = (this.#lobby = new Lobby(this.#link, filter));
    await lobby.refresh().catch((error) => {
      lobby.close();
      throw error;
    });
    return lobby;
  }

  /** @param {string} name */
  rename(name) {
    return this.#link.rename(name);
  }

  close() {
    this.#link.close();
  }

  /**
   * A page that never enters a room need not load them. The load waits for a connection, since the
   * same server may be serving the module, and a browser never repeats an import that failed.
   * @param {AbortSignal} [signal]
   */
  async #loadRooms(signal) {
    const { Rooms } = await this.#link.attempt(() => import("./rooms.js"), { signal });
    return (this.#rooms ??= new Rooms(this.#link));
  }
}
