// Draws a stack and its pieces, and names them.

import { checkLists } from "../board/reading.js";
import { element } from "./element.js";

/**
 * @import { Piece, SessionInfo, Stack, Table } from "../protocol.js"
 * @typedef {{table: Table, info: ?SessionInfo, isVeiled: boolean}} Context
 */

/** Of a pile, only the top pieces can be seen. */
const DRAWN_OF_PILE = 4;
const MOST_STACKS = 4096;
/** One box-drawing character is stretched to its tile's edges, so that roads meet. */
const LINES = /^[\u2500-\u257f]$/;
export const FACINGS = { face: "face up", back: "face down", standing: "standing", tap: "tapped" };

/**
 * A frame may come from anyone's file.
 * @param {Table} table
 */
export function checkTable(table) {
  checkLists(table, ["stacks", "claims", "agreed"]);
  if (table.stacks.length > MOST_STACKS) throw new TypeError(`a table has at most ${MOST_STACKS} stacks`);
  for (const stack of table.stacks) {
    checkLists(stack, ["pieces"]);
    stack.pieces.forEach((piece) => checkLists(piece, ["facings", "granted"]));
  }
}

/** @type {(seat: number, info: ?SessionInfo) => string} */
export const seatName = (seat, info) => info?.seats[seat]?.player ?? `Seat ${seat}`;

/** @type {(stack: Stack, table: Table) => boolean} */
export const mayHandle = ({ owner }, { viewer }) => owner === null || owner === viewer;

/** @type {(stack: Stack, piece: Piece) => boolean} */
export const isSecret = ({ owner }, { facing }) => owner !== null || facing === "back";

/** @type {(piece: Piece) => string} */
export const pieceName = ({ part, type }) => (part ? `${type} ${part.label}` : `hidden ${type}`);

/**
 * All that the viewer knows of a piece besides what it is.
 * @param {Piece} piece
 * @param {Context} context
 */
export function pieceNotes(piece, { table, info }) {
  const { facing, granted, conversion, part } = piece;
  const properties = Object.entries(conversion?.properties ?? part?.properties ?? {});
  return [
    FACINGS[facing],
    conversion && `converted to ${conversion.mode}`,
    ...properties.map(([name, value]) => `${name} ${value}`),
    granted.length > 0 && `seen by ${granted.map((seat) => seatName(seat, info)).join(" and ")}`,
    ...claimsOn(piece, table).map(({ speaker, value }) => `${seatName(speaker, info)} claims ${value}`),
  ].filter(Boolean);
}

/**
 * A picture of what a piece's name already says, so it is no part of the piece's text.
 * @param {string} className
 * @param {string} text
 */
function sticker(className, text) {
  const made = element("span", { className });
  made.dataset.text = text;
  return made;
}

/** @type {(piece: Piece, table: Table) => Table["claims"]} */
const claimsOn = ({ object }, { claims }) => claims.filter(({ fact }) => fact === object);

/**
 * @param {Stack} stack
 * @param {Context} context
 */
export function drawStack(stack, context) {
  const { path, zone, owner, free, score, pieces } = stack;
  const isMine = owner !== null && owner === context.table.viewer;
  const isCell = zone !== path;
  const whose = owner === null ? score && "★" : isMine ? "yours" : seatName(owner, context.info);
  const caption = [path, whose].filter(Boolean).join(" · ");
  const ariaLabel = `${caption}, ${pieces.length} ${pieces.length === 1 ? "piece" : "pieces"}`;
  const first = free ? 0 : Math.max(0, pieces.length - DRAWN_OF_PILE);
  const spots = free ? spread(stack) : piled(stack, first);
  const drawn = pieces.slice(first).map((_, place) => drawPiece(stack, first + place, spots[place], context));
  const isCounted = !free && pieces.length > (isCell ? 2 : 1);
  const node = element(
    "div",
    { className: `stack ${isCell ? "cell" : ""} ${isMine ? "mine" : ""}`, ...box(stack) },
    element("button", { className: "place", tabIndex: -1, ariaLabel, title: caption }),
    ...drawn,
    !isCell &&
      element(
        "span",
        { className: "name", ariaHidden: "true" },
        caption,
        free && pieces.length > 1 && ` (${pieces.length})`,
      ),
    isCounted && element("span", { className: "count", ariaHidden: "true" }, String(pieces.length)),
  );
  node.dataset.path = path;
  return node;
}

/** @param {{x: number, y: number, width: number, height: number}} area */
const box = ({ x, y, width, height }) => ({ "--x": x, "--y": y, "--w": width, "--h": height });

/** @param {Piece} piece */
const footprint = ({ facing, width, height }) => (facing === "tap" ? [height, width] : [width, height]);

/**
 * The centres of a pile's top pieces. Like pieces are offset a little, so that the pile has depth.
 * @param {Stack} stack
 * @param {number} first
 */
function piled({ width, height, pieces, zone, path }, first) {
  const rise = zone === path ? Math.min(width, height) / 70 : 0;
  return pieces.slice(first).map((_, place) => ({ x: width / 2 - rise * place, y: height / 2 - rise * place }));
}

/**
 * The centres of a heap's pieces: in as many rows as fit, overlapping where they must.
 * @param {Stack} stack
 */
function spread({ width, height, pieces }) {
  const [wide, high] = [0, 1].map((side) => pieces.reduce((most, piece) => Math.max(most, footprint(piece)[side]), 0));
  const fitting = (/** @type {number} */ room, /** @type {number} */ size) => Math.max(1, Math.floor(room / size));
  const rows = Math.min(fitting(height, high), Math.ceil(pieces.length / fitting(width, wide)));
  const columns = Math.ceil(pieces.length / rows);
  /** @type {(place: number, count: number, room: number, size: number) => number} */
  const along = (place, count, room, size) => {
    const step = Math.min(size * 1.08, Math.max(size / 2, room - size) / Math.max(1, count - 1));
    return room / 2 + (place - (count - 1) / 2) * step;
  };
  return pieces.map((_, index) => ({
    x: along(index % columns, columns, width, wide),
    y: along(Math.floor(index / columns), rows, height, high),
  }));
}

/**
 * @param {Stack} stack
 * @param {number} index
 * @param {{x: number, y: number}} centre
 * @param {Context} context
 */
function drawPiece(stack, index, centre, context) {
  const known = stack.pieces[index];
  const piece = context.isVeiled && isSecret(stack, known) ? { ...known, part: null } : known;
  const { part, facing, width, height, granted, conversion } = piece;
  const description = [pieceName(piece), ...pieceNotes(piece, context)].join(", ");
  const claim = claimsOn(piece, context.table).at(-1);
  const isGlimpsed = part && (stack.owner === null ? facing === "back" : !mayHandle(stack, context.table));
  const shape = height > width * 1.2 ? "tall" : "squat";
  const isBuried = !stack.free && index < stack.pieces.length - 1;
  const node = element(
    "button",
    {
      className: `piece ${facing} ${shape} ${part ? "known" : "unknown"} ${isGlimpsed ? "glimpsed" : ""}`,
      tabIndex: -1,
      inert: isBuried,
      ariaLabel: `${stack.path}: ${description}`,
      title: description,
      ...box({ x: centre.x - width / 2, y: centre.y - height / 2, width, height }),
      "--ink": /^#[\da-f]{6}$/i.test(part?.color ?? "") ? part?.color : null,
      "--letters": part && [...String(part.label)].length,
    },
    part && shape === "tall" && sticker("corner", part.label),
    part && element("span", { className: LINES.test(part.label) ? "label lines" : "label" }, part.label),
    granted.length > 0 && sticker("tag seen", "seen"),
    conversion && sticker("tag converted", conversion.mode),
    claim && sticker("tag claim", `claim: ${claim.value}`),
  );
  node.dataset.index = String(index);
  return node;
}
