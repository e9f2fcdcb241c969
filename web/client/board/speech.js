// A board in words, for screen readers.

import { isSame, kindAt, noteAt, ownerOf } from "./reading.js";

/**
 * @import { Board, Frame, LegalMove, Point, SessionInfo } from "../protocol.js"
 * @import { Picker } from "./picker.js"
 */

/** @type {(info: ?SessionInfo, seat: number) => string} */
const playerOf = (info, seat) => info?.seats?.[seat]?.player ?? `seat ${seat + 1}`;

/** @type {(frame: Frame, info: ?SessionInfo) => string} */
const standing = ({ to_move, outcome }, info) =>
  to_move === null ? outcome.reason : `${playerOf(info, to_move)} to move`;

/** @type {(frame: Frame, info: ?SessionInfo) => string} */
export function describeBoard(frame, info) {
  const { rows, columns } = frame.board;
  return `${info?.title ?? "Game"} board, ${columns} by ${rows}, move ${frame.index}: ${standing(frame, info)}`;
}

/** @type {(frame: Frame, info: ?SessionInfo) => string} */
export function describeMove(frame, info) {
  const { decision, event } = frame;
  const played = event?.text ?? (decision && `${decision.player}: ${decision.move}`);
  const refusal = decision?.verdict === "degrade" && `The gate refused ${decision.proposal}`;
  return [refusal, played, standing(frame, info)].filter(Boolean).join(". ");
}

/** @param {LegalMove} move */
const describeOffer = ({ description, certified }) =>
  description + (certified === null ? "" : certified ? ", certified" : ", not certified");

/**
 * Says which of several moves is shown; empty if there is no choice.
 * @param {?Picker} picker
 */
export function describeChoice(picker) {
  const { moves = [], place = 0 } = picker?.choice ?? {};
  return moves.length > 1
    ? `${describeOffer(moves[place])} (${place + 1} of ${moves.length}; F, right click or hold for the next)`
    : "";
}

/** @type {(board: Board, cell: Point, info: ?SessionInfo, picker: ?Picker) => string} */
export function describeCell(board, cell, info, picker) {
  const kind = kindAt(board, cell) ?? "void";
  const seat = ownerOf(kind);
  const owner = seat !== null && (seat < (info?.seats?.length ?? Infinity) ? playerOf(info, seat) : "neutral");
  const content = owner ? `${owner} ${kind.slice(0, -2)}` : kind.replace("dark", "empty");
  const marks = [...board.overlays, ...(picker?.selection?.overlays ?? [])].filter((mark) => isSame(mark, cell));
  const offer = describeChoice(picker) || (picker?.shown && describeOffer(picker.shown));
  const parts = [
    `row ${cell.row + 1}, column ${cell.column + 1}: ${content}`,
    noteAt(board, cell)?.label,
    ...marks.map(({ overlay }) => overlay),
  ];
  return [parts.filter(Boolean).join(", ").replaceAll("_", " "), offer].filter(Boolean).join(". ");
}
