// The library's board, for looking at.

import { GroundedBoard } from "../../client/board.js";

/** @import { Frame, SessionInfo } from "../../client/protocol.js" */

/** A board that only illustrates the text beside it, and always fits its box. */
export function pictureBoard() {
  const board = Object.assign(new GroundedBoard(), { inert: true });
  board.toggleAttribute("whole");
  return board;
}

/**
 * @param {Frame} frame
 * @param {SessionInfo} info
 */
export function picture(frame, info) {
  const board = pictureBoard();
  board.show(frame, { info });
  return board;
}
