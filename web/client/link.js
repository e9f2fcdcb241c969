// A chain of connections that passes for one: signs in, reconnects, and repeats what is safe to repeat.

import { Connection } from "./connection.js";
import { connectionError, hasReason } from "./errors.js";
import { Emitter } from "./events.js";

/**
 * @import { CallOptions, SocketClass } from "./connection.js"
 * @import { ProtocolError } from "./errors.js"
 * @import { Reply, View, WelcomeReply } from "./protocol.js"
 * @typedef {"open" | "reconnecting" | "closed"} Status
 * @typedef {{status: Status, player: null, push: Reply}} LinkEvents
 * @typedef {{view: View, name?: string, token?: ?string, bot?: boolean}} Greeting
 * @typedef {{url: string, Socket: SocketClass, heartbeatMs: number, freshToken?: () => ?string | undefined}} Settings
 */

/** The server compares only the major version. */
const PROTOCOL_VERSION = "1";
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
/** Refusals that another try would only meet again. */
const FINAL_REASONS = ["bad_version", "bad_token", "no_guests", "banned"];

/**
 * Partly random, so that a restarted server is not met by all of its clients at once.
 * @param {number} failures
 */
const backOff = (failures) => Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (1 - Math.random() / 2);

/** @param {unknown} error */
const isFinal = (error) => FINAL_REASONS.some((reason) => hasReason(error, reason));

/**
 * Whether a server made this token for a guest. Unlike a site's, such a token never expires.
 * @param {?string} [token]
 */
function isGuests(token) {
  try {
    const { sub, exp } = JSON.parse(atob(String(token).split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
    return sub.startsWith("g:") && exp === undefined;
  } catch {
    return false;
  }
}

/** @extends {Emitter<LinkEvents>} */
export class Link extends Emitter {
  /** @type {Status} */
  status = "reconnecting";
  /** @type {?ProtocolError} The refusal that closed it. */
  refusal = null;
  /** Both are set by `open`, before anything else can see the link. */
  welcome = /** @type {WelcomeReply} */ ({});
  connection = /** @type {Connection} */ ({});

  #settings;
  #greeting;
  /** @type {Set<() => void>} */
  #sleepers = new Set();

  /**
   * @param {Settings} settings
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
      onEnd: () => {
        if (this.status !== "open") return;
        if (isFinal(connection.failure)) this.close(connection.failure);
        else this.#reconnect();
      },
    });
    this.connection = connection;
    try {
      const token = this.#token();
      await this.#greet({ token }).catch((error) => {
        if (!hasReason(error, "bad_token") || !isGuests(token)) throw error;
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
    return this.attempt(() => this.#greet({ name, token: this.#token() }), { isRepeatable: true });
  }

  /** @param {?ProtocolError} [refusal] */
  close(refusal = null) {
    if (this.status === "closed") return;
    this.refusal = refusal;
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
      if (this.status === "closed") throw this.refusal ?? connectionError("closed", "the client was closed");
      try {
        return await work(this.connection);
      } catch (error) {
        if (hasReason(error, "retry")) await this.#pause({ ms: backOff(failures++), signal });
        else if (!isRepeatable || !hasReason(error, "lost")) throw error;
      }
    }
  }

  #token() {
    return this.#settings.freshToken?.() ?? this.#greeting.token;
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
      await this.open().catch((error) => isFinal(error) && this.close(error));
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
