// What the page adds to the catalogue: a line and a picture for each game, and a good first match.

/** @import { GameInfo, SessionSpec } from "../client/protocol.js" */

/**
 * @typedef {object} Showing
 * @property {string} blurb
 * @property {number} moves How far into a game its picture is taken.
 * @property {Partial<SessionSpec>} [poster] The settings of that game.
 * @property {number} [rate] Moves a second that are pleasant to watch.
 */

/** @type {Record<string, Showing | undefined>} */
const SHOWINGS = {
  tictactoe: { blurb: "Behind the gate, you cannot lose.", moves: 5, rate: 1 },
  connect4: { blurb: "The gate sees a forced loss coming.", moves: 18, poster: { agents: ["gated:1"] }, rate: 1 },
  checkers: { blurb: "The gate spots a piece about to be lost.", moves: 12, rate: 1 },
  go: { blurb: "The gate reads ladders and saves eyes.", moves: 34, rate: 2 },
  hexxagon: { blurb: "Clone and jump, but mind the wipe-out.", moves: 24, rate: 1 },
  chinese_checkers: { blurb: "Two to six race across the star.", moves: 24, poster: { players: 6 }, rate: 2 },
  snake: { blurb: "A proof that it can still fill the board.", moves: 230, poster: { size: "10x10" }, rate: 15 },
  tetris: { blurb: "The gate keeps a way through the previews.", moves: 22, poster: { agents: ["greedy"] }, rate: 2 },
  minesweeper: { blurb: "A cell is proved safe, or its risk is told.", moves: 9, rate: 2 },
  2048: { blurb: "The gate plans for the worst tiles.", moves: 180, rate: 5 },
  breakout: { blurb: "The gate tries every spin of the ball.", moves: 330, rate: 60 },
};

/**
 * @param {string} game
 * @returns {Showing & {rate: number}}
 */
export const showing = (game) => ({ blurb: "", moves: 10, rate: 2, ...SHOWINGS[game] });

/** An opponent that a newcomer can beat, and whose moves come with evidence. */
export const FIRST_OPPONENT = "grounded:2";

/**
 * The game as people know it, with a person in the first seat.
 * @param {GameInfo} game
 * @returns {SessionSpec}
 */
export function quickSpec(game) {
  const agents = game.players.map((_, seat) => (seat === 0 ? "you" : FIRST_OPPONENT));
  const hasRealTime = game.rules.some((rule) => rule.name === "mode" && rule.choices.includes("realtime"));
  return { game: game.name, agents, rules: hasRealTime ? { mode: "realtime" } : {} };
}

/**
 * A careless agent behind the gate, which gives the gate the most to do.
 * @param {GameInfo} game
 * @returns {SessionSpec}
 */
export function watchSpec(game) {
  return { game: game.name, agents: game.players.map((_, seat) => (seat === 0 ? "gated:3" : "search:2")) };
}
