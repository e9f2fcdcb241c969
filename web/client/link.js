// A chain of connections that passes for one: signs in, reconnects, and repeats what is safe to repeat.

import { Connection } from "./connection.js";
import { connectionError, hasReason } from "./errors.js";
import { Emitter } from "./events.js";

/**
 * @import { CallOptions, SocketClass } from "./connection.js"
 * @import { Reply, View, WelcomeReply } from "./protocol.js"
 * @typedef {"open" | "reconnecting" | "closed"} Status
 * @typedef {{status: Status, player: null, push: Reply}} LinkEvents
 * @typedef {{view: View, name?: string, token?: ?string, bot?: boolean}} Greeting
 */

/** The server compares only the major version. */
const PROTOCOL_VERSION = "1";
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

/**
 * Partly random, so that a restarted server is not met by all of its clients at once.
 * @param {number} failures
 */
const backOff = (failures) => Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (1 - Math.random() / 2);

/** @extends {Emitter<LinkEvents>} */
export class Link extends Emitter {
  /** @type {Status} */
  status = "reconnecting";
  /** Both are set by `open`, before anything else can see the link. */
  welcome = /** @type {WelcomeReply} */ ({});
  connection = /** @type {Connection} */ ({});

  #settings;
  #greeting;
  /** @type {Set<() => void>} */
  #sleepers = new Set();

  /**
   * @param {{url: string, Socket: SocketClass, heartbeatMs: number}} settings
   * @param {Greeting} greeting
   */
  constructor(settings, greeting) {
    super();
    this.#settings = settings;
    this.#greeting = greeting;
  }

  /** Makes one try. */
  async open() {
    const { url, Socket, heartbeatMs } = this.#settings;
    const connection = new Connection(new Socket(url), heartbeatMs, {
      onPush: (message) => this.emit("push", message),
      onEnd: () => this.status === "open" && this.#reconnect(),
    });
    this.connection = connection;
    try {
      await this.#greet({}).catch((error) => {
        if (!hasReason(error, "bad_token")) throw error;
        return this.#greet({ token: null });
      });
      if (connection.failure) throw connection.failure;
    } catch (error) {
      connection.end(connectionError("closed", "the server refused the greeting"));
      throw error;
    }
    this.#become("open");
  }

  /** @param {string} name */
  rename(name) {
    return this.attempt(() => this.#greet({ name }), { isRepeatable: true });
  }

  close() {
    if (this.status === "closed") return;
    this.#become("closed");
    this.connection.end(connectionError("closed", "the client was closed"));
  }

  /**
   * @param {object} message
   * @param {CallOptions & {isRepeatable?: boolean}} [options]
   */
  call(message, options) {
    return this.attempt((connection) => connection.call(message, options), options);
  }

  /**
   * Runs `work` once there is a connection. It runs again after `retry` and, if it `isRepeatable`,
   * after the connection is lost.
   * @template T
   * @param {(connection: Connection) => Promise<T>} work
   * @param {{isRepeatable?: boolean, signal?: AbortSignal}} [options]
   * @returns {Promise<T>}
   */
  async attempt(work, { isRepeatable = false, signal } = {}) {
    for (let failures = 0; ;) {
      while (this.status === "reconnecting" && !signal?.aborted) await this.#pause({ signal });
      signal?.throwIfAborted();
      if (this.status === "closed") throw connectionError("closed", "the client was closed");
      try {
        return await work(this.connection);
      } catch (error) {
        if (hasReason(error, "retry")) await this.#pause({ ms: backOff(failures++), signal });
        else if (!isRepeatable || !hasReason(error, "lost")) throw error;
      }
    }
  }

  /** @param {Partial<Greeting>} changes */
  async #greet(changes) {
    const { connection } = this;
    const hello = { type: "hello", version: PROTOCOL_VERSION, ...this.#greeting, ...changes };
    /** @type {WelcomeReply} */
    const welcome = await connection.call(hello);
    const isNew = welcome.token !== this.welcome.token;
    this.welcome = welcome;
    this.#greeting = { ...this.#greeting, ...changes, token: welcome.token };
    connection.requestBytes = welcome.limits.request_bytes;
    if (isNew) this.emit("player", null);
  }

  async #reconnect() {
    this.#become("reconnecting");
    for (let failures = 0; this.status === "reconnecting"; failures += 1) {
      await this.#pause({ ms: backOff(failures) });
      if (this.status !== "reconnecting") return;
      await this.open().catch((error) => hasReason(error, "bad_version") && this.close());
    }
  }

  /**
   * Until the status changes, `ms` pass or the signal is aborted.
   * @param {{ms?: number, signal?: AbortSignal}} limits
   * @returns {Promise<void>}
   */
  #pause({ ms, signal }) {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        signal?.removeEventListener("abort", wake);
        resolve();
      };
      const timer = ms === undefined ? undefined : setTimeout(wake, ms);
      this.#sleepers.add(wake);
      signal?.addEventListener("abort", wake);
    });
  }

  /** @param {Status} status */
  #become(status) {
    this.status = status;
    this.#sleepers.forEach((wake) => wake());
    this.emit("status", status);
  }
}
