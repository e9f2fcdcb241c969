// Numbers, names and results as people read them.

/** @import { Frame, Outcome, Scalar } from "../client/protocol.js" */

const NUMBER = new Intl.NumberFormat("en", {
  maximumFractionDigits: 0,
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
});
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

/** @param {Scalar} value */
export const figure = (value) => (typeof value === "number" ? NUMBER.format(value) : String(value));

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + figure(value);

/** @param {number} share */
export const percent = (share) => PERCENT.format(share);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name A name from the protocol, such as `no_forced_loss`. */
export const spoken = (name) => capital(name.replaceAll("_", " "));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * What to say of a position that repeats, while the game goes on.
 * @param {Frame} frame
 */
export function loopNote({ loop, to_move, legal_moves }) {
  if (!loop || to_move === null) return "";
  if (loop.kind === "optional") return "This position has occurred before. Other moves would leave the loop.";
  const needsCount = legal_moves.some(({ notation }) => notation === "loop 0");
  const advice = needsCount ? " To end it in a draw, say how often it runs, as in: loop 3" : "";
  return `This position has occurred before, and nobody can leave the loop.${advice}`;
}

/**
 * @param {Outcome} outcome
 * @param {string[]} names By seat.
 */
export function result({ cut_off, winner, reason }, names) {
  if (cut_off) return "Stopped at the limit of moves";
  if (names.length === 1) return `${winner === null ? "Game over" : "Won"}: ${reason}`;
  return `${winner === null ? "No winner" : `${names[winner]} wins`}: ${reason}`;
}
