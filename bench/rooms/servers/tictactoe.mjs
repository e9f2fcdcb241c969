// Tic-tac-toe for both peers. The move after a finished game clears the board, so a room never ends.
import { once } from "node:events";
import { createServer } from "node:net";

/** @typedef {{ cells: { [cell: number]: number, includes(mark: number): boolean }, over: boolean }} Board */

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));
/** A draw, a win in five moves and a win in seven. */
const SCRIPT = [..."402635178", ..."03142", ..."0482637"].map(Number);

export const cellAt = (/** @type {number} */ ply) => SCRIPT[ply % SCRIPT.length];

/**
 * Whether the move was legal, and so was played.
 * @param {Board} board
 * @param {number} seat
 * @param {number} cell
 */
export function play(board, seat, cell) {
  const { cells } = board;
  if (!Number.isInteger(cell) || cell < 0 || cell > 8 || (cells[cell] && !board.over)) return false;
  for (let other = 0; other < 9 && board.over; other++) cells[other] = 0;
  cells[cell] = seat + 1;
  board.over = !cells.includes(0) || LINES.some((line) => line.every((at) => cells[at] === seat + 1));
  return true;
}

/** @param {(port: number) => Promise<unknown>} listen */
export async function serveOnFreePort(listen) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  await listen(port);
  console.log(`listening on http://127.0.0.1:${port}`);
}
