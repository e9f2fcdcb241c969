// Whatever a cell holds: covers, clues, tiles, blocks, bricks and so on.

import {
  INK,
  ORIGIN,
  WHITE,
  along,
  at,
  box,
  circle,
  downwards,
  faded,
  fill,
  line,
  lit,
  mix,
  polygon,
  square,
  stroke,
  tone,
  write,
} from "./paint.js";
import { BRIGHT, paintPiece, sphere } from "./pieces.js";
import { DIRECTIONS, kindAt, noteAt, ownerOf } from "./reading.js";

/**
 * @import { Board, CellKind, CellNote, Point } from "../protocol.js"
 * @import { Pen, Spot } from "./paint.js"
 * @import { Scene } from "./scene.js"
 * @typedef {{kind: CellKind, note?: CellNote}} Thing
 * @typedef {(pen: Pen, scene: Scene, thing: Thing) => void} ThingPainter
 */

const UNSEEN = new Set(["void", "empty", "dark"]);

/** @type {(colours: Record<string, string>, kind: string) => string} */
export const colourOf = (colours, kind) => (Object.hasOwn(colours, kind) ? colours[kind] : colours.wall);

/** @type {(pen: Pen, colour: string, depth: number, contrast?: number) => void} */
function bevel(pen, colour, depth, contrast = 0.35) {
  const [outer, inner] = [0.485, 0.485 - depth];
  fill(pen, square(outer), tone(colour, -contrast));
  fill(pen, polygon(-outer, outer, -outer, -outer, outer, -outer), tone(colour, contrast));
  fill(pen, square(inner), downwards(pen, -inner, inner, tone(colour, 0.08), tone(colour, -0.05)));
}

/** @type {ThingPainter} */
function block(pen, { theme }, { kind }) {
  bevel(pen, colourOf(BRIGHT.cells, kind), 0.14);
  stroke(pen, square(0.48), tone(colourOf(theme.cells, kind), -0.3), 0.04);
}

/** @type {ThingPainter} */
function cover(pen, { look, theme }) {
  if (look === "roster") fill(pen, square(0.455, 0.09), mix(theme.materials.covered, theme.board, 0.4));
  else bevel(pen, theme.materials.covered, 0.1, 0.3);
}

/** @type {ThingPainter} */
function segment(pen, _, { note }) {
  const colour = along(BRIGHT.gradients.snake_body, note?.order ?? 0);
  fill(pen, circle(0.38), colour);
  for (const [name, { row, column }] of Object.entries(DIRECTIONS)) {
    if (note?.connections.includes(name)) stroke(pen, line(0, 0, column / 2, row / 2), colour, 0.76);
  }
}

/** @type {Partial<Record<CellKind, ThingPainter>>} */
const THINGS = {
  covered: cover,
  snake_body: segment,
  snake_head: segment,

  wall(pen, { look, theme }) {
    if (look === "honeycomb") stroke(pen, circle(0.1), faded(theme.cells.wall, 0.5), 0.03);
    else bevel(pen, theme.materials.covered, 0.07, 0.18);
  },

  ghost(pen, { theme }) {
    fill(pen, square(0.42, 0.08), faded(theme.cells.ghost, 0.2));
    stroke(pen, square(0.42, 0.08), theme.cells.ghost, 0.08);
  },

  flag(pen, scene, thing) {
    const [pennant, ink] = [polygon(0.1, -0.32, -0.3, -0.12, 0.1, 0.08), scene.strongInk];
    cover(pen, scene, thing);
    stroke(pen, line(0.1, -0.3, 0.1, 0.28, -0.12, 0.28, 0.26, 0.28), ink, 0.07);
    fill(pen, pennant, mix(BRIGHT.cells.flag, BRIGHT.cells.mine, 0.6));
    stroke(pen, pennant, faded(INK, 0.7), 0.025);
  },

  mine(pen, { theme }) {
    fill(pen, square(0.48), faded(theme.cells.mine, 0.85));
    stroke(pen, new Path2D("M-.36 0H.36M0-.36V.36M-.26-.26.26.26M.26-.26-.26.26"), INK, 0.07);
    fill(pen, circle(0.26), lit(pen, 0.26, tone(INK, 0.6), INK, INK));
  },

  revealed(pen, { theme, isDark }, { note }) {
    const colour = theme.clues[Number(note?.label) - 1] ?? theme.cells.revealed;
    if (note?.label) write(pen, note.label, ORIGIN, 0.66, tone(colour, isDark ? 0 : -0.25), 800);
  },

  tile(pen, { look, theme }, { note }) {
    const [order, text] = [note?.order ?? 0, String(note?.label ?? "")];
    const [colour, face] = [along(BRIGHT.gradients.tile, order), square(0.455, 0.09)];
    fill(pen, face, downwards(pen, -0.45, 0.45, tone(colour, 0.16), colour));
    stroke(pen, face, faded(along(theme.gradients.tile, order), 0.7), 0.012);
    write(pen, text, ORIGIN, Math.min(look === "roster" ? 0.26 : 0.44, 1.1 / text.length), INK, 800);
  },

  brick(pen, scene, { note }) {
    if (!note) return block(pen, scene, { kind: "wall" });
    const [left, right] = ["left", "right"].map((side) => (note.connections.includes(side) ? 0.8 : 0.46));
    const [colour, face] = [
      along(BRIGHT.gradients.brick, note.order ?? 0),
      box(-left, -0.44, left + right, 0.88, 0.14),
    ];
    pen.clip(box(-0.5, -0.5, 1, 1));
    fill(pen, face, downwards(pen, -0.44, 0.44, tone(colour, 0.4), colour, colour, tone(colour, -0.22)));
    stroke(pen, face, tone(along(scene.theme.gradients.brick, note.order ?? 0), -0.15), 0.04);
  },

  apple(pen) {
    at(pen, { x: 0, y: 0.05 }, () => sphere(pen, 0.38, tone(BRIGHT.cells.apple, -0.08), 0.55));
    stroke(pen, line(0, -0.24, -0.04, -0.44), BRIGHT.materials.square_dark, 0.07);
    fill(pen, new Path2D("M0-.33Q.08-.56.32-.46Q.22-.24 0-.33"), tone(BRIGHT.cells.snake_body, -0.15));
  },
};

/** @type {(board: Board, point: Point) => ?Thing} */
export function thingAt(board, point) {
  const kind = kindAt(board, point);
  return kind === undefined || UNSEEN.has(kind) ? null : { kind, note: noteAt(board, point) };
}

/** @type {(scene: Scene, thing: Thing, spot: Spot) => void} */
export function paintThing(scene, thing, spot) {
  const { kind, note } = thing;
  const seat = ownerOf(kind);
  const key = note && seat === null ? `${kind} ${note.order} ${note.label} ${note.connections}` : kind;
  scene.sprites.stamp(scene.pen, key, spot, (pen) => {
    if (seat !== null) paintPiece(pen, scene, seat, kind.startsWith("king"));
    else ((Object.hasOwn(THINGS, kind) && THINGS[kind]) || block)(pen, scene, thing);
    if (note?.label && kind !== "tile" && kind !== "revealed") write(pen, note.label, ORIGIN, 0.4, INK);
  });
}

/**
 * Things that fill only parts of their cells, such as a ball. Parts that share an edge are one thing.
 * @param {Board} board
 */
function bodies(board) {
  /** @type {{kind?: CellKind, sides: number[]}[]} */
  const found = [];
  for (const note of board.details) {
    if (!note.extent) continue;
    // Where two things share a cell, it has the kind of the later one.
    const kind = noteAt(board, note) === note ? kindAt(board, note) : undefined;
    const body = { kind, sides: note.extent.map((share, side) => share + (side % 2 ? note.row : note.column)) };
    for (let last; (last = found.at(-1)); found.pop()) {
      const [own, other] = [body.sides, last.sides];
      const joins = [0, 1].some(
        (axis) =>
          other[axis + 2] === own[axis] && other[1 - axis] === own[1 - axis] && other[3 - axis] === own[3 - axis],
      );
      if (!joins) break;
      [body.kind, body.sides] = [body.kind ?? last.kind, [other[0], other[1], own[2], own[3]]];
    }
    found.push(body);
  }
  return found;
}

/** @param {Scene} scene */
export function paintBodies({ pen, board, theme, strongInk }) {
  for (const { kind = "paddle", sides } of bodies(board)) {
    const [left, top, right, bottom] = sides;
    const colour = kind === "ball" ? strongInk : colourOf(theme.cells, kind);
    const shape = box(left, top, right - left, bottom - top, Math.abs(bottom - top) / 2);
    stroke(pen, shape, faded(colour, 0.18), 0.22);
    fill(pen, shape, downwards(pen, top, bottom, mix(colour, WHITE, 0.45), colour, tone(colour, -0.2)));
  }
}
