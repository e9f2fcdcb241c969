// What is drawn over a position: overlays, arrows and the gate's certificates.
// Each has a shape of its own, so that its colour is never the only sign.

import {
  INK,
  WHITE,
  at,
  between,
  circle,
  clamp,
  corners,
  faded,
  fill,
  line,
  mix,
  polygon,
  square,
  stroke,
} from "./paint.js";
import { BRIGHT } from "./pieces.js";
import { DIRECTIONS } from "./reading.js";

/**
 * @import { LegalMove, Mark, MoveArrow, Overlay, Point } from "../protocol.js"
 * @import { Pen, Spot } from "./paint.js"
 * @import { Scene } from "./scene.js"
 */

const ROUND_LOOKS = ["wood", "rack", "star", "honeycomb"];
const SMALL_CELLED_LOOKS = ["lawn", "arcade", "well"];
const MOST_LOUD_SEALS = 12;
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

/**
 * Lines stay slim where cells are large, and visible where they are small.
 * @param {Scene} scene
 */
const weight = ({ pixel }) => clamp(0.075, 1.8 * pixel, 3.5 * pixel);

/** @type {(pen: Pen, scene: Scene, path: Path2D, colour: string) => void} */
function spot(pen, scene, path, colour) {
  stroke(pen, path, INK, 1.3 * weight(scene));
  fill(pen, path, colour);
}

/** @type {(pen: Pen, isGood: boolean) => void} */
function seal(pen, isGood) {
  const shape = isGood ? circle(1) : polygon(...corners(4, [1.2]));
  fill(pen, shape, isGood ? COLOURS.chosen : COLOURS.rejected);
  stroke(pen, shape, faded(INK, 0.7), 0.14);
  stroke(pen, isGood ? line(-0.48, 0.04, -0.14, 0.4, 0.48, -0.34) : new Path2D("M0-.52V.08M0 .52V.53"), INK, 0.27);
}

/** @type {(scene: Scene, pen: Pen, isGood: boolean, size?: number) => void} */
function cornerSeal({ look, pixel }, pen, isGood, size = 0.19) {
  // A Go point has no corner to speak of, so its seal stays close.
  const reach = look === "wood" ? 1.6 * size : 0.47 - size;
  at(pen, { x: reach, y: -reach }, () => seal(pen, isGood), Math.min(size, 11 * pixel));
}

/** @type {Record<Overlay, (pen: Pen, scene: Scene, colour: string) => void>} */
const OVERLAYS = {
  last_move(pen, scene, colour) {
    const brackets = new Path2D("M-.44-.26V-.44H-.26M.26-.44H.44V-.26M.44.26V.44H.26M-.26.44H-.44V.26");
    trace(
      pen,
      ROUND_LOOKS.includes(scene.look) ? circle(scene.look === "wood" ? 0.22 : 0.44) : brackets,
      mix(colour, WHITE, 0.45),
      0.8 * weight(scene),
    );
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
    if (scene.look === "field" || scene.look === "tray")
      stroke(pen, ring(scene, 0.45), faded(colour, 0.6), weight(scene) / 2, [0.02, 0.1]);
    else trace(pen, ring(scene, 0.42), colour, 0.7 * weight(scene), [0.02, 0.15]);
  },
  selected: (pen, scene, colour) => trace(pen, ring(scene, 0.46), colour, 1.3 * weight(scene)),
  target_near: (pen, scene, colour) => spot(pen, scene, circle(0.2), colour),
  target_far: (pen, scene, colour) => spot(pen, scene, polygon(...corners(4, [0.29])), colour),
  winning(pen, scene, colour) {
    const star = polygon(...corners(10, [1, 0.45]));
    trace(pen, ring(scene), mix(colour, WHITE, 0.4), weight(scene));
    at(
      pen,
      { x: 0.3, y: -0.3 },
      () => (stroke(pen, star, INK, 0.3), fill(pen, star, colour)),
      Math.min(0.18, 12 * scene.pixel),
    );
  },
};

/** @type {(scene: Scene, key: string, point: Point, paint: (pen: Pen) => void) => void} */
export const stamp = ({ pen, sprites, geometry }, key, point, paint) =>
  sprites.stamp(pen, key, geometry.centre(point), paint);

/** @type {(scene: Scene, marks: Mark[]) => void} */
export function paintMarks(scene, marks) {
  for (const mark of marks) {
    const { overlay } = mark;
    if (Object.hasOwn(OVERLAYS, overlay))
      stamp(scene, overlay, mark, (pen) => OVERLAYS[overlay](pen, scene, COLOURS[overlay]));
  }
}

/**
 * The middle of the side that a slide goes to, and `inset` CSS pixels in from it.
 * @type {(scene: Scene, direction: Point, inset: number) => Spot}
 */
export const sideOf = ({ geometry: { outer, size }, pixel }, { row, column }, inset) => ({
  x: outer.left + size.x / 2 + column * (size.x / 2 - inset * pixel),
  y: outer.top + size.y / 2 + row * (size.y / 2 - inset * pixel),
});

/**
 * Among many, the commoner verdict is drawn small, so that the exceptions stand out.
 * @type {(scene: Scene, offers: {cell: Point, move: LegalMove}[]) => void}
 */
export function paintCertificates(scene, offers) {
  const { pen, look, pixel } = scene;
  const areMostCertified = 2 * offers.filter(({ move }) => move.certified).length > offers.length;
  for (const { cell, move } of offers) {
    const isGood = move.certified === true;
    const isQuiet = offers.length > MOST_LOUD_SEALS && isGood === areMostCertified;
    const size = isQuiet ? 0.085 : SMALL_CELLED_LOOKS.includes(look) ? 0.38 : undefined;
    if (look === "tray" && Object.hasOwn(DIRECTIONS, move.notation)) {
      at(pen, sideOf(scene, DIRECTIONS[move.notation], 13), () => seal(pen, isGood), 10 * pixel);
    } else {
      stamp(scene, `seal ${isGood} ${size}`, cell, (own) => cornerSeal(scene, own, isGood, size));
    }
  }
}

/** @type {(scene: Scene, point: Point) => void} */
export const paintCursor = (scene, point) =>
  stamp(scene, "cursor", point, (pen) => trace(pen, square(0.49, 0.12), WHITE, weight(scene)));

/** @type {(scene: Scene, cells: Point[], colour: string) => void} */
export function paintShape(scene, cells, colour) {
  const paint = (/** @type {Pen} */ pen) => (
    fill(pen, ring(scene), faded(colour, 0.4)),
    trace(pen, ring(scene), colour, 0.07)
  );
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
  role === "proposed"
    ? paintRoute(scene, cells, COLOURS.rejected, [0.1, 0.2])
    : paintRoute(scene, cells, COLOURS.last_move);
