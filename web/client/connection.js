// One socket, from its opening to its loss: matches replies to requests, and notices silence.

import { ProtocolError, connectionError } from "./errors.js";

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Sends `cancel`, after which the request still gets its reply.
 * @property {(reply: any) => void} [onReply] Hears each reply, partial ones too, in its place among the pushes.
 *
 * @typedef {{resolve: (reply: any) => void, reject: (error: unknown) => void, onReply?: (reply: any) => void}} Pending
 * @typedef {new (url: string) => any} SocketClass
 */

/**
 * Half of a surrogate pair, as text cut short may end in, is no JSON to the server. It could not
 * even tell which request it was refusing.
 * @param {string} _
 * @param {unknown} value
 */
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** The close code with which the server sends a banned player away. */
const POLICY_VIOLATION = 1008;

export class Connection {
  /** The most bytes in a request. A longer one would cost the socket. */
  requestBytes = Infinity;
  /** @type {?ProtocolError} Why it ended, once it has. */
  failure = null;

  #socket;
  #listener;
  #heartbeat;
  #silentBeats = 0;
  #lastId = 0;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  /** @type {?string[]} What waits for the socket to open. */
  #unsent = [];

  /**
   * @param {WebSocket} socket
   * @param {number} heartbeatMs
   * @param {{onPush: (message: any) => void, onEnd: () => void}} listener
   */
  constructor(socket, heartbeatMs, listener) {
    this.#socket = socket;
    this.#listener = listener;
    this.#heartbeat = setInterval(() => this.#beat(), heartbeatMs);
    socket.onopen = () => {
      this.#unsent?.forEach((text) => socket.send(text));
      this.#unsent = null;
    };
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onerror = () => this.#lose();
    socket.onclose = ({ code }) => {
      if (code !== POLICY_VIOLATION) return this.#lose();
      this.end(new ProtocolError({ code: "denied", reason: "banned", message: "the server has banned this player" }));
    };
  }

  /**
   * @param {object} message
   * @param {CallOptions} [options]
   * @returns {Promise<any>} The final reply.
   */
  call(message, { signal, onReply } = {}) {
    const id = ++this.#lastId;
    const cancel = () => this.#tell({ type: "cancel", target: id });
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.#send({ ...message, id });
      this.#pending.set(id, { resolve, reject, onReply });
      signal?.addEventListener("abort", cancel);
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  /** @param {ProtocolError} failure For the requests that have no reply yet. */
  end(failure) {
    if (this.failure) return;
    this.failure = failure;
    clearInterval(this.#heartbeat);
    this.#socket.onmessage = null;
    // On a dead link, `ws` would wait half a minute for the close to be answered.
    const socket = /** @type {{close(): void, terminate?(): void}} */ (this.#socket);
    if (socket.terminate && failure.reason !== "closed") socket.terminate();
    else socket.close();
    this.#pending.forEach(({ reject }) => reject(failure));
    this.#pending.clear();
    this.#listener.onEnd();
  }

  /** @param {object} message */
  #send(message) {
    const text = JSON.stringify(message, wellFormed);
    if (3 * text.length > this.requestBytes && new Blob([text]).size > this.requestBytes) {
      const message = `the request is too long (the limit request_bytes is ${this.requestBytes})`;
      throw new ProtocolError({ code: "limit", reason: "request_bytes", message });
    }
    if (this.#unsent) this.#unsent.push(text);
    else this.#socket.send(text);
  }

  /** @param {object} message One whose reply is of no interest. */
  #tell(message) {
    if (!this.failure) this.#send({ ...message, id: ++this.#lastId });
  }

  /** @param {string} text */
  #hear(text) {
    this.#silentBeats = 0;
    let message;
    try {
      message = JSON.parse(text);
    } catch {
      return this.end(connectionError("unreachable", `${this.#socket.url} does not speak this protocol`));
    }
    if (typeof message?.id !== "number") return this.#hearUnasked(message);
    const pending = this.#pending.get(message.id);
    if (!pending) return;
    try {
      if (message.type === "error") throw new ProtocolError(message);
      pending.onReply?.(message);
      if (message.partial) return;
      pending.resolve(message);
    } catch (error) {
      pending.reject(error);
    }
    this.#pending.delete(message.id);
  }

  /** @param {any} message */
  #hearUnasked(message) {
    // Some request will never get a reply with its id, or the server is about to hang up.
    if (message?.type === "error" && message.reason !== "room_lost") this.end(new ProtocolError(message));
    else if (message) this.#listener.onPush(message);
  }

  /** Counts beats and not time, so that a page which was asleep gives the server its chance. */
  #beat() {
    this.#silentBeats += 1;
    if (this.#silentBeats === 2) this.#tell({ type: "ping" });
    if (this.#silentBeats === 3) this.#lose();
  }

  #lose() {
    this.end(
      this.#unsent
        ? connectionError("unreachable", `cannot connect to ${this.#socket.url}`)
        : connectionError("lost", "the connection was lost before the reply came"),
    );
  }
}
