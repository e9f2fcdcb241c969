// The rooms that a client is in: hands them their pushes, and enters them again after a reconnection.

import { ProtocolError, connectionError, hasReason } from "./errors.js";
import { HEAR, PASS, Room, TELL } from "./room.js";

/**
 * @import { Link } from "./link.js"
 * @import { Reply, RoomReply, View } from "./protocol.js"
 */

/** @template {View} V */
export class Rooms {
  #link;
  /** @type {Map<string, {room: Room<V>, awaitsRematch: boolean}>} */
  #entered = new Map();
  /** @type {Set<string>} Rooms that have been left, but may still be heard from. */
  #leaving = new Set();
  /** @type {?{send: () => void, resolve: (room: Room<V>) => void, reject: (error: unknown) => void}} */
  #seek = null;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    link.addEventListener("push", ({ detail }) => this.#hear(detail));
    link.addEventListener("status", ({ detail: status }) => {
      if (status === "closed") this.#seek?.reject(connectionError("closed", "the client was closed"));
      if (status !== "open") return;
      this.#entered.forEach(({ room }) => this.#resume(room));
      this.#seek?.send();
    });
  }

  /**
   * @param {{type: "create" | "join" | "watch", invite?: ?string, [field: string]: unknown}} message
   * @returns {Promise<Room<V>>}
   */
  enter(message) {
    return new Promise((resolve, reject) => {
      const onReply = (/** @type {RoomReply} */ snapshot) => resolve(this.#admit(snapshot, message.invite));
      this.#link.call(message, { isRepeatable: message.type !== "create", onReply }).catch(reject);
    });
  }

  /**
   * @param {object} message
   * @param {AbortSignal} [signal]
   * @returns {Promise<Room<V>>}
   */
  async seek(message, signal) {
    signal?.throwIfAborted();
    if (this.#link.status === "closed") throw connectionError("closed", "the client was closed");
    this.#seek?.reject(
      new ProtocolError({ code: "session", reason: "cancelled", message: "another seek took its place" }),
    );
    const ended = new AbortController();
    return new Promise((resolve, reject) => {
      /** @type {<T>(settle: (value: T) => void) => (value: T) => void} */
      const ending = (settle) => (value) => {
        if (this.#seek === seek) this.#seek = null;
        ended.abort();
        settle(value);
      };
      // Each connection sends it anew, so a lost one need not.
      const send = () =>
        this.#link
          .call(message, { signal: ended.signal })
          .catch((error) => hasReason(error, "lost") || seek.reject(error));
      const seek = { send, resolve: ending(resolve), reject: ending(reject) };
      const withdraw = () => {
        seek.reject(signal?.reason);
        if (this.#link.status === "open") this.#link.call({ type: "unseek" }).catch(() => {});
      };
      signal?.addEventListener("abort", withdraw, { signal: ended.signal });
      this.#seek = seek;
      if (this.#link.status === "open") send();
    });
  }

  /** @param {Reply} message */
  #hear(message) {
    if (message.type === "error") {
      // Only its wording tells which room has failed.
      this.#entered.forEach(({ room }) => this.#resume(room));
    } else if (message.type === "update" || message.type === "room") {
      const known = this.#entered.get(message.room);
      if (known) known.room[HEAR](message);
      else if (message.type === "room" && !this.#leaving.has(message.room)) this.#hearOfNewRoom(message);
    }
  }

  /** @param {RoomReply} snapshot */
  #hearOfNewRoom(snapshot) {
    const before = [...this.#entered.values()].find(({ room }) => room.state.next_room === snapshot.room);
    if (before) {
      this.#entered.delete(before.room.id);
      before.room[TELL]("rematch", this.#admit(snapshot, before.room[PASS]));
    } else if (snapshot.seat !== null) {
      this.#seek?.resolve(this.#admit(snapshot));
    }
  }

  /**
   * @param {RoomReply} snapshot
   * @param {?string} [invite]
   */
  #admit(snapshot, invite) {
    const known = this.#entered.get(snapshot.room);
    /** @type {Room<V>} */
    const room = known?.room ?? new Room(this.#link, () => this.#leave(room));
    room[PASS] = invite ?? room[PASS];
    const awaitsRematch = known?.awaitsRematch ?? snapshot.state.next_room === null;
    this.#entered.set(snapshot.room, { room, awaitsRematch });
    room[HEAR](snapshot);
    return room;
  }

  /** @param {Room<V>} room */
  #entryOf(room) {
    const entry = this.#entered.get(room.id);
    return entry?.room === room ? entry : undefined;
  }

  /** @param {Room<V>} room */
  async #leave(room) {
    if (!this.#entryOf(room)) return;
    this.#entered.delete(room.id);
    if (this.#link.status === "closed") return;
    this.#leaving.add(room.id);
    await this.#link
      .call({ type: "leave", room: room.id }, { isRepeatable: true })
      .catch((error) => hasReason(error, "closed") || hasReason(error, "no_room") || Promise.reject(error))
      .finally(() => this.#leaving.delete(room.id));
  }

  /**
   * `watch` also returns a player to their seat, and unlike `join` it never takes another.
   * @param {Room<V>} room
   */
  async #resume(room) {
    const watch = (/** @type {string} */ id) =>
      this.#link.call(
        { type: "watch", room: id, invite: room.invite ?? room[PASS] },
        { onReply: (snapshot) => this.#entryOf(room) && this.#hear(snapshot) },
      );
    try {
      await watch(room.id);
      if (room.state.next_room && this.#entryOf(room)?.awaitsRematch) await watch(room.state.next_room);
    } catch (error) {
      if (hasReason(error, "lost") || hasReason(error, "closed") || !this.#entryOf(room)) return;
      this.#entered.delete(room.id);
      room[TELL]("lost", error);
    }
  }
}
