// With its default store, in memory. Undo is off, which keeps the undo stack out of each update.
import { createRequire } from "node:module";
import { play, serveOnFreePort } from "./tictactoe.mjs";

const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

/**
 * @param {{ G: import("./tictactoe.mjs").Board, playerID: string }} context
 * @param {number} cell
 */
const place = ({ G, playerID }, cell) => (play(G, Number(playerID), cell) ? undefined : INVALID_MOVE);

const game = {
  name: "tictactoe",
  disableUndo: true,
  setup: () => ({ cells: Array(9).fill(0), over: false }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { place: { move: place, client: false } },
};

const server = Server({ games: [game], origins: [Origins.LOCALHOST] });
// `port` goes to Node's own `listen`, so an object there binds loopback alone.
await serveOnFreePort((port) => server.run({ port: /** @type {any} */ ({ port, host: "127.0.0.1" }) }));
