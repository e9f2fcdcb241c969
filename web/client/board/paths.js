// A path, drawn as a snake.

import { INK, WHITE, along, at, box, circle, fill, stroke, tone } from "./paint.js";
import { BRIGHT } from "./pieces.js";
import { DIRECTIONS, noteAt } from "./reading.js";

/**
 * @import { BoardPath, Point } from "../protocol.js"
 * @import { Scene } from "./scene.js"
 */

/** A body is stroked in at most this many stretches, each of one colour and width. */
const STRETCHES = 32;
/** In CSS pixels. */
const SMALLEST_DETAILED_CELL = 12;

/**
 * A line along the cells in sight, with corners only where it turns.
 * @type {(scene: Scene, cells: Point[], from: number, to: number) => Path2D}
 */
function stretch({ sight: { left, top, right, bottom } }, cells, from, to) {
  const path = new Path2D();
  let isDrawing = false;
  for (let place = from; place <= to; place += 1) {
    const { row, column } = cells[place];
    const [before, after] = [cells[place - 1], cells[place + 1]];
    const isInSight = column > left - 3 && column < right + 2 && row > top - 3 && row < bottom + 2;
    const isStraight =
      place < to && before && before.row + after.row === 2 * row && before.column + after.column === 2 * column;
    if (isInSight && !isDrawing) path.moveTo(column + 0.5, row + 0.5);
    if (isDrawing && (!isStraight || !isInSight)) path.lineTo(column + 0.5, row + 0.5);
    isDrawing = isInSight;
  }
  return path;
}

/** @type {(scene: Scene, path: BoardPath) => void} */
function head({ pen, board, theme }, { cells: [first, second = first], heading }) {
  const named = DIRECTIONS[noteAt(board, first)?.heading ?? heading ?? ""];
  const facing = named ?? { row: first.row - second.row, column: first.column - second.column };
  const skull = box(-0.44, -0.44, 0.94, 0.88, [0.34, 0.44, 0.44, 0.34]);
  at(pen, { x: first.column + 0.5, y: first.row + 0.5 }, () => {
    pen.rotate(Math.atan2(facing.row, facing.column));
    stroke(pen, new Path2D("M.45 0H.62L.72-.08M.62 0 .72.08"), theme.cells.apple, 0.05);
    fill(pen, skull, BRIGHT.cells.snake_head);
    stroke(pen, skull, tone(theme.cells.snake_head, -0.3), 0.05);
    for (const side of [-0.2, 0.2]) {
      fill(pen, circle(0.16, 0.1, side), WHITE);
      fill(pen, circle(0.085, 0.15, side), INK);
    }
  });
}

/** @type {(scene: Scene, path: BoardPath) => void} */
export function paintPath(scene, path) {
  const [{ pen, theme }, { cells }] = [scene, path];
  if (cells.length === 0) return;
  const count = Math.min(STRETCHES, cells.length - 1);
  const boundary = (/** @type {number} */ place) => Math.round((place * (cells.length - 1)) / count);
  const stretches = Array.from({ length: count }, (_, place) => {
    const order = (place + 0.5) / count;
    return { order, width: 0.74 - 0.2 * order ** 2, line: stretch(scene, cells, boundary(place), boundary(place + 1)) };
  }).reverse();
  // Among small cells an outline and a sheen would triple the pixels to fill, and not be seen.
  /** @type {[colours: string[], lightness: number, breadth: number][]} */
  const coats =
    scene.pixel > 1 / SMALLEST_DETAILED_CELL
      ? [[theme.gradients.snake_body, 0, 1]]
      : [
          [theme.gradients.snake_body, -0.3, 1.15],
          [BRIGHT.gradients.snake_body, 0, 1],
          [BRIGHT.gradients.snake_body, 0.3, 0.25],
        ];
  for (const [colours, lightness, breadth] of coats) {
    for (const { line, order, width } of stretches)
      stroke(pen, line, tone(along(colours, order), lightness), breadth * width);
  }
  head(scene, path);
}
