// Players' pieces in each look. Seats differ in shape, emblem or lightness, and never in hue alone.

import { themes } from "../tokens.js";
import {
  BLACK,
  ORIGIN,
  WHITE,
  castShadow,
  circle,
  corners,
  downwards,
  faded,
  fill,
  lit,
  polygon,
  square,
  stroke,
  tone,
  write,
} from "./paint.js";

/**
 * @import { Pen } from "./paint.js"
 * @import { Look } from "./reading.js"
 * @import { Scene } from "./scene.js"
 * @typedef {(pen: Pen, scene: Scene, seat: number) => void} PiecePainter
 */

/** Solid things are bright in either theme. Their outlines take the theme's colour, which has the contrast. */
export const BRIGHT = themes.dark;

/** @type {(colours: Record<string, string>, seat: number) => string} */
const ofSeat = (colours, seat) => colours[`piece_${seat}`] ?? colours.wall;

/** @type {(scene: Scene, seat: number) => string} */
export function seatColour({ look, theme }, seat) {
  const isBlackAndWhite = (look === "wood" || look === "chequer") && seat < 2;
  return isBlackAndWhite ? theme.materials[seat === 0 ? "stone_black" : "stone_white"] : ofSeat(BRIGHT.cells, seat);
}

/**
 * A seat's sign: its player's letter if it has one, and else the shape of its glyph in the tokens.
 * @type {(pen: Pen, scene: Scene, seat: number, radius: number, ink: string) => void}
 */
function emblem(pen, { info, look }, seat, radius, ink) {
  const player = info?.seats?.[seat]?.player ?? (look === "star" ? "" : "XO"[seat]);
  const [reach, width] = [0.8 * radius, 0.36 * radius];
  if (player === "X")
    return stroke(
      pen,
      new Path2D(`M${-reach} ${-reach}L${reach} ${reach}M${reach} ${-reach}L${-reach} ${reach}`),
      ink,
      width,
    );
  if (player?.length === 1 && player !== "O") return write(pen, player, ORIGIN, 2.6 * radius, ink);
  if (player === "O" || seat === 1) return stroke(pen, circle(0.92 * radius), ink, width);
  const figures = [
    corners(3, [1.25 * radius]),
    corners(4, [1.2 * radius]),
    corners(4, [1.15 * radius], 1 / 8),
    corners(10, [1.35 * radius, 0.58 * radius]),
  ];
  fill(pen, figures[seat - 2] ? polygon(...figures[seat - 2]) : circle(0.8 * radius), ink);
}

/** @type {(pen: Pen, radius: number, colour: string, gloss?: number) => void} */
export function sphere(pen, radius, colour, gloss = 0.7) {
  castShadow(pen, circle(radius - 0.01));
  fill(pen, circle(radius), lit(pen, radius, tone(colour, gloss), colour, tone(colour, -0.3)));
}

/** @type {PiecePainter} */
function marble(pen, scene, seat) {
  const colour = seatColour(scene, seat);
  sphere(pen, 0.41, colour);
  stroke(pen, circle(0.41), tone(colour, -0.6), 0.03);
  emblem(pen, scene, seat, 0.15, tone(colour, -0.62));
}

/** @type {Partial<Record<Look, PiecePainter>>} */
const PIECES = {
  paper: (pen, scene, seat) => emblem(pen, scene, seat, 0.28, ofSeat(scene.theme.cells, seat)),

  wood: (pen, scene, seat) =>
    sphere(pen, 0.475, tone(seatColour(scene, seat), seat === 1 ? -0.04 : 0), seat === 0 ? 0.36 : 1),

  rack(pen, scene, seat) {
    const colour = seatColour(scene, seat);
    fill(pen, circle(0.45), downwards(pen, -0.45, 0.45, tone(colour, 0.18), tone(colour, -0.14)));
    fill(pen, circle(0.3), downwards(pen, -0.3, 0.3, tone(colour, -0.16), tone(colour, 0.14)));
    emblem(pen, scene, seat, 0.14, tone(colour, -0.55));
  },

  chequer(pen, scene, seat) {
    const colour = tone(seatColour(scene, seat), seat === 0 ? 0.08 : -0.04);
    const ridge = tone(colour, seat === 0 ? 0.3 : -0.25);
    castShadow(pen, circle(0.39, 0, 0.04));
    fill(pen, circle(0.4, 0, 0.04), tone(colour, -0.4));
    fill(pen, circle(0.4), downwards(pen, -0.4, 0.4, tone(colour, 0.16), tone(colour, -0.08)));
    for (const radius of [0.39, 0.3, 0.21]) stroke(pen, circle(radius), ridge, 0.018);
  },

  honeycomb(pen, scene, seat) {
    const colour = seatColour(scene, seat);
    if (seat > 0) {
      sphere(pen, 0.33, tone(colour, 0.62), 1);
      return stroke(pen, circle(0.33), ofSeat(scene.theme.cells, seat), 0.025);
    }
    const [rim, table] = [0.39, 0.21].map((radius) => corners(8, [radius], 1 / 16));
    castShadow(pen, polygon(...rim));
    for (let side = 0; side < 8; side += 1) {
      const [from, to] = [2 * side, (2 * side + 2) % 16];
      const facet = polygon(
        ...rim.slice(from, from + 2),
        ...rim.slice(to, to + 2),
        ...table.slice(to, to + 2),
        ...table.slice(from, from + 2),
      );
      fill(pen, facet, tone(colour, 0.36 * Math.cos(((side + 2) * Math.PI) / 4) - 0.14));
    }
    fill(pen, polygon(...table), downwards(pen, -0.2, 0.2, tone(colour, 0.25), tone(colour, -0.1)));
    stroke(pen, polygon(...rim), tone(colour, -0.5), 0.02);
  },
};

/** @type {(pen: Pen, scene: Scene, seat: number, isKing: boolean) => void} */
export function paintPiece(pen, scene, seat, isKing) {
  (PIECES[scene.look] ?? marble)(pen, scene, seat);
  if (!isKing) return;
  const gold = BRIGHT.marks.winning;
  const crown = polygon(-0.2, 0.16, -0.26, -0.14, -0.11, -0.01, 0, -0.22, 0.11, -0.01, 0.26, -0.14, 0.2, 0.16);
  stroke(pen, crown, tone(gold, -0.65), 0.06);
  fill(pen, crown, downwards(pen, -0.2, 0.2, tone(gold, 0.4), tone(gold, -0.12)));
}

/**
 * The sign of a seat's ground.
 * @type {(pen: Pen, scene: Scene, seat: number, half?: number) => void}
 */
export function paintClaim(pen, scene, seat, half = 0.16) {
  fill(pen, square(half, 0.03), seatColour(scene, seat));
  stroke(pen, square(half, 0.03), faded(seat === 0 ? WHITE : BLACK, 0.45), 0.025);
}
