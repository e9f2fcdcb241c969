// Tells TypeScript about the element and its events, which JSDoc has no way to do.

import type { CellEvent, GroundedBoard, MoveEvent } from "./board.js";

export type Tag = "grounded-board";

declare global {
  interface HTMLElementTagNameMap {
    "grounded-board": GroundedBoard;
  }

  // Both bubble, so any element may hear them.
  interface HTMLElementEventMap {
    move: MoveEvent;
    cell: CellEvent;
  }
}
