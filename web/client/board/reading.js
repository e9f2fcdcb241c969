// What a board's contents say: whether it can be drawn, its look, and whose pieces it holds.

/**
 * @import { Board, CellKind, CellNote, Frame, Point } from "../protocol.js"
 * @typedef {"star" | "honeycomb" | "chequer" | "lawn" | "arcade" | "tray" | "well" | "field" | "wood" | "rack" | "paper" | "roster"} Look
 */

const LONGEST_SIDE = 1024;

/**
 * The first look with a sign on the board is taken. A well's hidden previews are covered cells.
 * @type {[Look, RegExp][]}
 */
const SIGNS = [
  ["lawn", /snake|apple/],
  ["arcade", /paddle|ball/],
  ["tray", /tile/],
  ["chequer", /dark|king/],
  ["well", /block|ghost|wall|brick/],
  ["field", /covered|revealed|flag|mine/],
];

/** @type {<T>(owner: T, names: readonly (keyof T & string)[]) => void} */
export function checkLists(owner, names) {
  for (const name of names) {
    const list = owner?.[name];
    if (!Array.isArray(list) || list.includes(null))
      throw new TypeError(`a frame's ${name} must be a list with no null in it`);
  }
}

/**
 * A frame may come from anyone's file.
 * @param {Frame} frame
 */
export function checkFrame(frame) {
  checkBoard(frame?.board);
  checkLists(frame, ["transition", "arrows", "legal_moves"]);
  frame.transition.forEach(({ board }) => checkBoard(board));
  [...frame.arrows, ...frame.legal_moves].forEach((route) => checkLists(route, ["cells"]));
}

/** @param {Board} board */
function checkBoard(board) {
  const isSide = (/** @type {number} */ side) => Number.isInteger(side) && side > 0 && side <= LONGEST_SIDE;
  const hasLength = (/** @type {unknown} */ list, /** @type {number} */ length) =>
    Array.isArray(list) && list.length === length;
  if (!isSide(board?.rows) || !isSide(board.columns)) {
    throw new TypeError(`a frame's board needs from 1 to ${LONGEST_SIDE} rows and columns`);
  }
  if (!hasLength(board.cells, board.rows) || !board.cells.every((row) => hasLength(row, board.columns))) {
    throw new TypeError(`the board's cells are not ${board.rows} rows of ${board.columns}`);
  }
  checkLists(board, ["offsets", "details", "overlays", "labels", "row_labels", "column_labels", "paths"]);
  board.paths.forEach((path) => checkLists(path, ["cells"]));
}

/**
 * @param {Board} board
 * @returns {Look}
 */
export function lookOf(board) {
  if (board.layout !== "square") return board.details.some(({ tint }) => tint !== null) ? "star" : "honeycomb";
  if (board.paths.length > 0) return "lawn";
  if (board.row_labels.some((label) => /\p{L}{4}/u.test(label))) return "roster";
  const kinds = [...new Set(board.cells.flat())].join();
  const signed = SIGNS.find(([, sign]) => sign.test(kinds));
  if (signed) return signed[0];
  if (board.column_labels.length === 0) return "paper";
  return board.row_labels.length > 0 ? "wood" : "rack";
}

/**
 * The seat whose piece this is.
 * @param {CellKind} [kind]
 */
export const ownerOf = (kind) => (/^(piece|king)_\d$/.test(kind ?? "") ? Number(kind?.at(-1)) : null);

/** @type {(board: Board, point: Point) => CellKind | undefined} */
export const kindAt = (board, { row, column }) => board.cells[row]?.[column];

/** @type {(one?: ?Point, other?: ?Point) => boolean} */
export const isSame = (one, other) => !!one && !!other && one.row === other.row && one.column === other.column;

/** @param {{cells: Point[]}} move */
export const targetOf = ({ cells }) => cells[cells.length - 1];

/** @param {Point} point */
export const keyOf = ({ row, column }) => row * LONGEST_SIDE + column;

/** @type {WeakMap<CellNote[], Map<number, CellNote>>} */
const indexed = new WeakMap();

/** @type {(board: Board, point: Point) => CellNote | undefined} */
export function noteAt({ details }, point) {
  let notes = indexed.get(details);
  if (!notes) indexed.set(details, (notes = new Map(details.map((note) => [keyOf(note), note]))));
  return notes.get(keyOf(point));
}

/**
 * Every place on a board, in reading order.
 * @param {Board} board
 */
export const pointsOf = ({ cells }) => cells.flatMap((line, row) => line.map((_, column) => ({ row, column })));

/** @type {Record<string, Point>} */
export const DIRECTIONS = {
  up: { row: -1, column: 0 },
  down: { row: 1, column: 0 },
  left: { row: 0, column: -1 },
  right: { row: 0, column: 1 },
};
