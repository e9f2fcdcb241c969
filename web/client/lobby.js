import { Emitter } from "./events.js";

/**
 * @import { Link } from "./link.js"
 * @import { OpenSeek, Reply, RoomState, RoomStatus, RoomsReply } from "./protocol.js"
 * @typedef {{game?: ?string, status?: ?RoomStatus, mine?: boolean, limit?: number}} LobbyFilter
 */

/**
 * A list of rooms that keeps itself up to date.
 * @extends {Emitter<Record<"change", null>>}
 */
export class Lobby extends Emitter {
  /** @type {RoomState[]} Newest first. */
  rooms = [];
  /** @type {OpenSeek[]} As of the last request. */
  seeks = [];

  #link;
  #filter;
  /** @type {?string} */
  #next = null;
  #closed = new AbortController();

  /**
   * @param {Link} link
   * @param {LobbyFilter} filter
   */
  constructor(link, filter) {
    super();
    this.#link = link;
    this.#filter = filter;
    const { signal } = this.#closed;
    link.addEventListener("push", ({ detail }) => this.#hear(detail), { signal });
    // Only closing, or another lost connection, can fail a filter that has worked before.
    link.addEventListener("status", ({ detail }) => detail === "open" && this.refresh().catch(() => {}), { signal });
  }

  get hasMore() {
    return this.#next !== null;
  }

  /** Starts again from the newest rooms. */
  refresh() {
    return this.#list({ follow: true }, (list) => this.#show(list.rooms, list));
  }

  /** The server pushes no news of seeks, so they have to be asked for. This keeps the pages of rooms. */
  refreshSeeks() {
    return this.#list({}, ({ seeks }) => this.#show(this.rooms, { seeks, next: this.#next }));
  }

  /** Adds the next page of older rooms. */
  async more() {
    const after = this.#next;
    if (after === null) return;
    await this.#list({ after }, (list) => {
      const shown = new Set(this.rooms.map(({ id }) => id));
      if (after === this.#next) this.#show([...this.rooms, ...list.rooms.filter(({ id }) => !shown.has(id))], list);
    });
  }

  close() {
    if (this.#closed.signal.aborted) return;
    this.#closed.abort();
    // A connection that fails has stopped following too.
    if (this.#link.status === "open") this.#link.call({ type: "leave", room: "lobby" }).catch(() => {});
  }

  /**
   * @param {object} fields
   * @param {(list: RoomsReply) => void} onReply
   */
  async #list(fields, onReply) {
    const message = { type: "rooms", ...this.#filter, ...fields };
    await this.#link.attempt(
      async (connection) => this.#closed.signal.aborted || connection.call(message, { onReply }),
      { isRepeatable: true },
    );
  }

  /** @param {Reply} message */
  #hear(message) {
    if (message.type === "rooms") this.#show(message.rooms, message);
    if (message.type !== "lobby") return;
    const [{ room }, { status }] = [message, this.#filter];
    const others = this.rooms.filter(({ id }) => id !== room.id);
    const isOnLaterPage = this.hasMore && room.created_at < (this.rooms.at(-1)?.created_at ?? 0);
    const belongs = !isOnLaterPage && (!status || status === room.status);
    const isListed = others.length < this.rooms.length;
    const merged = isListed ? this.rooms.map((old) => (old.id === room.id ? room : old)) : [room, ...others];
    this.rooms = belongs ? merged.sort((a, b) => b.created_at - a.created_at) : others;
    this.emit("change", null);
  }

  /**
   * @param {RoomState[]} rooms
   * @param {Pick<RoomsReply, "seeks" | "next">} list
   */
  #show(rooms, { seeks, next }) {
    [this.rooms, this.seeks, this.#next] = [rooms, seeks, next];
    this.emit("change", null);
  }
}
