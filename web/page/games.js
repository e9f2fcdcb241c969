// What the page adds to the catalogue: a line and a picture for each game, and a good first match.

import { withinLevel } from "./server.js";

/** @import { GameInfo, SessionSpec } from "../client/protocol.js" */

/**
 * @typedef {object} Showing
 * @property {string} [blurb]
 * @property {string} [how] To play it.
 * @property {number} moves How far into a game its picture is taken.
 * @property {Partial<SessionSpec>} [poster] The settings of that game.
 * @property {boolean} [hasHomes] Whether each side starts at an edge of its own.
 * @property {boolean} [isForPeople] Whether its rules are unknown to agents.
 * @property {number} rate Moves a second that are pleasant to watch.
 */

/** @type {Record<string, Showing | undefined>} */
const SHOWINGS = {
  tictactoe: {
    blurb: "Behind the gate, you cannot lose.",
    how: "Pick a cell. Three in a row win.",
    moves: 5,
    rate: 1,
  },
  connect4: {
    blurb: "The gate sees a forced loss coming.",
    how: "Pick a column. Four in a row win.",
    moves: 18,
    poster: { agents: ["gated:1"] },
    rate: 1,
  },
  checkers: {
    blurb: "The gate spots a piece about to be lost.",
    how: "Pick a piece and then its target, or drag it. You must capture when you can.",
    moves: 12,
    hasHomes: true,
    rate: 1,
  },
  go: {
    blurb: "The gate reads ladders and saves eyes.",
    how: "Pick a point. Two passes end the game with the stones as they stand, so capture dead ones first.",
    moves: 34,
    rate: 2,
  },
  hexxagon: {
    blurb: "Clone and jump, but mind the wipe-out.",
    how: "Pick a piece, then a neighbouring cell to clone it or one further to jump. Rivals beside it change sides.",
    moves: 24,
    rate: 1,
  },
  chinese_checkers: {
    blurb: "Two to six race across the star.",
    how: "Pick a marble and then its target, by a step or a chain of hops. Fill the opposite arm.",
    moves: 24,
    poster: { players: 6 },
    hasHomes: true,
    rate: 2,
  },
  snake: {
    blurb: "A proof that it can still fill the board.",
    how: "Steer to the apples with the arrow keys, the buttons or swipes.",
    moves: 230,
    poster: { size: "10x10" },
    rate: 15,
  },
  tetris: {
    blurb: "The gate keeps a way through the previews.",
    how: "Fill rows to clear them. In real time, use the keys under the board. Otherwise point at a place; a right click, a long press or F tries another placement there.",
    moves: 22,
    poster: { agents: ["greedy"] },
    rate: 2,
  },
  minesweeper: {
    blurb: "A cell is proved safe, or its risk is told.",
    how: "Open every cell that has no mine. A right click, a long press or F plants a flag.",
    moves: 9,
    rate: 2,
  },
  2048: {
    blurb: "The gate plans for the worst tiles.",
    how: "Slide the tiles with the arrow keys, the buttons or swipes. Equal tiles merge.",
    moves: 180,
    rate: 5,
  },
  breakout: {
    blurb: "The gate tries every spin of the ball.",
    how: "Hold the left and right arrow keys, or their buttons, to move the paddle.",
    moves: 330,
    rate: 60,
  },
  game42: {
    blurb: "Fill 42 slots together, and seal the board.",
    how: "Ignite an axis. Then propose, start, verify and seal each of its slots, from left to right.",
    moves: 70,
    rate: 4,
  },
  tabletop: {
    blurb: "Your own card or tile game, with secret hands.",
    how: "Drag a piece, or pick it and then a place. Picking one also offers to deal, turn, shuffle, peek, show and claim. The rules are yours to keep. Pass ends your turn, and the game is over when everyone picks End.",
    moves: 0,
    poster: { agents: ["you"], moves: ["move /draw /hand/0 5", "move /draw /hand/1 5", "move /draw /discard"] },
    isForPeople: true,
    rate: 1,
  },
};

/**
 * @param {string} game
 * @returns {Showing}
 */
export const showing = (game) => SHOWINGS[game] ?? { moves: 2, rate: 1 };

/** @param {GameInfo} game */
export const blurbOf = ({ name, guide }) => showing(name).blurb ?? guide.split(/(?<=\.) /)[0];

/** An opponent that a newcomer can beat, and whose moves come with evidence. */
export const firstOpponent = () => withinLevel("grounded:2");

/**
 * The game as people know it, with a person in the first seat.
 * @param {GameInfo} game
 * @returns {SessionSpec}
 */
export function quickSpec(game) {
  const agents = game.players.map((_, seat) =>
    seat === 0 || showing(game.name).isForPeople ? "you" : firstOpponent(),
  );
  const hasRealTime = game.rules.some((rule) => rule.name === "mode" && rule.choices.includes("realtime"));
  return { game: game.name, agents, rules: hasRealTime ? { mode: "realtime" } : {} };
}

/**
 * A careless agent behind the gate, which gives the gate the most to do.
 * @param {GameInfo} game
 * @returns {SessionSpec}
 */
export function watchSpec(game) {
  return { game: game.name, agents: game.players.map((_, seat) => withinLevel(seat === 0 ? "gated:3" : "search:2")) };
}
