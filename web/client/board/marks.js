// What is drawn over a position: overlays, arrows, the gate's certificates and an analysis.
// Each has a shape of its own, so that its colour is never the only sign.

import { INK, ORIGIN, WHITE, at, between, box, circle, corners, faded, fill, line, mix, polygon, square, stroke, write } from "./paint.js";
import { BRIGHT, paintClaim } from "./pieces.js";
import { keyOf, kindAt, ownerOf } from "./reading.js";

/**
 * @import { AnalysedMove, Analysis, Mark, MoveArrow, Overlay, Point } from "../protocol.js"
 * @import { Pen } from "./paint.js"
 * @import { Scene } from "./scene.js"
 */

const ROUND_LOOKS = ["wood", "rack", "star", "honeycomb"];
const MOST_RATED_CELLS = 12;
const MOST_RATED_ROUTES = 3;
const { marks: COLOURS } = BRIGHT;

/**
 * A bright line with a dark edge, which shows on any ground.
 * @type {(pen: Pen, path: Path2D, colour: string, width: number, dashes?: number[]) => void}
 */
function trace(pen, path, colour, width, dashes) {
  stroke(pen, path, faded(INK, 0.7), 1.6 * width, dashes);
  stroke(pen, path, colour, width, dashes);
}

/** @type {(scene: Scene, half?: number) => Path2D} */
const ring = ({ look }, half = 0.44) => (ROUND_LOOKS.includes(look) ? circle(half) : square(half, 0.1));

/** Lines keep their weight on the screen where cells are large. @param {Scene} scene */
const weight = ({ pixel }) => Math.min(0.075, 3.5 * pixel);

/** @type {(pen: Pen, isGood: boolean) => void} */
function seal(pen, isGood) {
  const shape = isGood ? circle(1) : polygon(...corners(4, [1.2]));
  fill(pen, shape, isGood ? COLOURS.chosen : COLOURS.rejected);
  stroke(pen, shape, faded(INK, 0.7), 0.14);
  stroke(pen, isGood ? line(-0.48, 0.04, -0.14, 0.4, 0.48, -0.34) : new Path2D("M0-.52V.08M0 .52V.53"), INK, 0.27);
}

/** @type {(scene: Scene, pen: Pen, isGood: boolean) => void} */
const cornerSeal = ({ pixel }, pen, isGood) => at(pen, { x: 0.28, y: -0.28 }, () => seal(pen, isGood), Math.min(0.19, 11 * pixel));

/** @type {Record<Overlay, (pen: Pen, scene: Scene, colour: string) => void>} */
const OVERLAYS = {
  last_move(pen, scene, colour) {
    const brackets = new Path2D("M-.44-.26V-.44H-.26M.26-.44H.44V-.26M.44.26V.44H.26M-.26.44H-.44V.26");
    trace(pen, ROUND_LOOKS.includes(scene.look) ? circle(scene.look === "wood" ? 0.22 : 0.44) : brackets, colour, 0.8 * weight(scene));
  },
  rejected(pen, scene, colour) {
    trace(pen, ring(scene, 0.4), colour, 0.8 * weight(scene), [0.12, 0.13]);
    trace(pen, new Path2D("M-.15-.15.15.15M.15-.15-.15.15"), colour, 1.2 * weight(scene));
  },
  chosen(pen, scene, colour) {
    trace(pen, ring(scene), colour, weight(scene));
    cornerSeal(scene, pen, true);
  },
  changed(pen, scene, colour) {
    if (scene.look === "field" || scene.look === "tray") stroke(pen, ring(scene, 0.45), faded(colour, 0.6), weight(scene) / 2, [0.02, 0.1]);
    else trace(pen, ring(scene, 0.42), colour, 0.7 * weight(scene), [0.02, 0.15]);
  },
  selected: (pen, scene, colour) => trace(pen, ring(scene, 0.46), colour, 1.3 * weight(scene)),
  target_near: (pen, _, colour) => trace(pen, circle(0.08), colour, 0.17),
  target_far: (pen, scene, colour) => trace(pen, polygon(...corners(4, [0.24])), colour, weight(scene)),
  winning(pen, scene, colour) {
    const star = polygon(...corners(10, [1, 0.45]));
    trace(pen, ring(scene), mix(colour, WHITE, 0.4), weight(scene));
    at(pen, { x: 0.3, y: -0.3 }, () => (stroke(pen, star, INK, 0.3), fill(pen, star, colour)), Math.min(0.18, 12 * scene.pixel));
  },
};

/** @type {(scene: Scene, key: string, point: Point, paint: (pen: Pen) => void) => void} */
const stamp = ({ pen, sprites, geometry }, key, point, paint) => sprites.stamp(pen, key, geometry.centre(point), paint);

/** @type {(scene: Scene, marks: Mark[]) => void} */
export function paintMarks(scene, marks) {
  for (const mark of marks) {
    const { overlay } = mark;
    if (Object.hasOwn(OVERLAYS, overlay)) stamp(scene, overlay, mark, (pen) => OVERLAYS[overlay](pen, scene, COLOURS[overlay]));
  }
}

/** @type {(scene: Scene, point: Point, isCertified: boolean) => void} */
export const paintCertificate = (scene, point, isCertified) =>
  stamp(scene, `seal ${isCertified}`, point, (pen) => cornerSeal(scene, pen, isCertified));

/** @type {(scene: Scene, point: Point) => void} */
export const paintCursor = (scene, point) => stamp(scene, "cursor", point, (pen) => trace(pen, square(0.49, 0.12), WHITE, weight(scene)));

/** @type {(scene: Scene, cells: Point[], colour: string) => void} */
export function paintShape(scene, cells, colour) {
  const paint = (/** @type {Pen} */ pen) => (fill(pen, ring(scene), faded(colour, 0.4)), trace(pen, ring(scene), colour, 0.07));
  for (const cell of cells) stamp(scene, `shape ${colour}`, cell, paint);
}

/** @type {(scene: Scene, cells: Point[], colour: string, dashes?: number[]) => void} */
export function paintRoute({ pen, geometry }, cells, colour, dashes) {
  const spots = cells.map((cell) => geometry.centre(cell));
  const [before, tip] = spots.slice(-2);
  if (!tip) return;
  const neck = between(tip, before, 0.3 / Math.hypot(tip.x - before.x, tip.y - before.y));
  trace(pen, line(...[...spots.slice(0, -1), neck].flatMap(({ x, y }) => [x, y])), colour, 0.09, dashes);
  at(pen, tip, () => {
    const point = polygon(-0.04, 0, -0.36, -0.18, -0.36, 0.18);
    pen.rotate(Math.atan2(tip.y - before.y, tip.x - before.x));
    trace(pen, point, colour, 0.06);
    fill(pen, point, colour);
  });
}

/** @type {(scene: Scene, arrow: MoveArrow) => void} */
export const paintArrow = (scene, { role, cells }) =>
  role === "proposed" ? paintRoute(scene, cells, COLOURS.rejected, [0.1, 0.2]) : paintRoute(scene, cells, COLOURS.last_move);

/** @type {(move: AnalysedMove, seats: number) => string} */
function rating({ value, score, exact }, seats) {
  if (value === null) return score === null ? "" : String(Number(score.toPrecision(3)));
  if (exact && seats > 1 && Number.isInteger(value)) return ["loss", "draw", "win"][value + 1];
  return (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2).replace(/^0/, "");
}

/** @type {(scene: Scene, move: AnalysedMove, point: Point) => void} */
function badge(scene, move, point) {
  const { pen, geometry, pixel } = scene;
  const text = (move.best ? "★" : "") + rating(move, scene.info?.seats.length ?? 2);
  const value = move.value ?? (move.best ? 1 : 0);
  const colour = mix(COLOURS.target_far, value < 0 ? COLOURS.rejected : COLOURS.chosen, Math.min(1, 1.5 * Math.abs(value)));
  const width = 0.68 * text.length + 0.7;
  const draw = () => {
    const pill = box(-width / 2, -0.8, width, 1.6, 0.8);
    fill(pen, pill, colour);
    stroke(pen, pill, INK, move.best ? 0.16 : 0.06);
    write(pen, text, ORIGIN, 1, INK);
  };
  if (text) at(pen, geometry.centre(point), draw, Math.min(15 * pixel, Math.max(0.26, 9 * pixel)));
}

/** @type {(scene: Scene, analysis: Analysis, mover: number) => void} */
function paintHeat(scene, { heat }, mover) {
  const { pen, geometry, look, pixel, strongInk } = scene;
  for (const cell of heat) {
    const size = Math.min(1, Math.abs(cell.value));
    at(pen, geometry.centre(cell), () => {
      if (look !== "field") {
        // Who will own the point. A stone that will stay needs no sign.
        const seat = cell.value > 0 ? mover : 1 - mover;
        if (size > 0.1 && ownerOf(kindAt(scene.board, cell)) !== seat) paintClaim(pen, scene, seat, 0.24 * size);
        return;
      }
      fill(pen, square(0.48), size === 0 ? faded(COLOURS.chosen, 0.5) : faded(COLOURS.rejected, 0.08 + 0.6 * size));
      if (pixel < 1 / 16) write(pen, String(size === 0 ? 0 : Math.max(1, Math.round(100 * size))), ORIGIN, 0.38, strongInk);
    });
  }
}

/** @type {(scene: Scene, analysis: Analysis, mover: number) => void} */
export function paintAnalysis(scene, analysis, mover) {
  paintHeat(scene, analysis, mover);
  const moves = analysis.moves.filter(({ cells }) => cells.length > 0);
  if (moves.length === 0) return;
  if (scene.look === "field" || scene.look === "well") {
    return paintMarks(scene, moves[0].cells.map((cell) => ({ ...cell, overlay: "winning" })));
  }
  const isRoute = moves[0].cells.length > 1;
  const target = (/** @type {AnalysedMove} */ { cells }) => cells[cells.length - 1];
  // The best comes last, so that it is on top and takes a cell that several moves share.
  const shown = moves.slice(0, isRoute ? MOST_RATED_ROUTES : MOST_RATED_CELLS).reverse();
  if (isRoute) shown.forEach(({ cells, best }) => paintRoute(scene, cells, best ? COLOURS.chosen : COLOURS.last_move));
  new Map(shown.map((move) => [keyOf(target(move)), move])).forEach((move) => badge(scene, move, target(move)));
}
