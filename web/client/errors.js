/** @import { ErrorCode } from "./protocol.js" */

/** A refusal by the server, or with the code `connection` a failure to reach it. */
export class ProtocolError extends Error {
  name = "ProtocolError";

  /** @param {{code: ErrorCode | "connection", message: string, reason?: string, path?: ?string}} error */
  constructor({ code, message, reason = "", path = null }) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.path = path;
  }
}

/**
 * @param {"unreachable" | "lost" | "closed"} reason
 * @param {string} message
 */
export const connectionError = (reason, message) => new ProtocolError({ code: "connection", reason, message });

/**
 * @param {unknown} error
 * @param {string} reason
 */
export const hasReason = (error, reason) => error instanceof ProtocolError && error.reason === reason;
