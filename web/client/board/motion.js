// Works out how one board turns into the next, from the two boards alone.

import { between } from "./paint.js";
import { DIRECTIONS, isSame, kindAt, ownerOf, pointsOf } from "./reading.js";
import { thingAt } from "./things.js";

/**
 * @import { Board, Frame, Point } from "../protocol.js"
 * @import { Spot } from "./paint.js"
 * @import { Look } from "./reading.js"
 * @import { Thing } from "./things.js"
 *
 * @typedef {object} Mover A thing on its way. With no `from` it grows, and with no `to` it shrinks.
 * @property {Thing} thing
 * @property {Point} [from]
 * @property {Point} [to]
 *
 * @typedef {{board: Board, movers: Mover[], ms: number}} Step The way to one still, or to the frame's own board.
 */

const STEP_MS = 220;
const SLIDE_MS = 100;
const LONGEST_MS = 1800;
const MOST_ANIMATED_CELLS = 2500;
/** Time to see the arrow of a proposal that was refused. */
const REFUSAL_MS = 600;
/** In these, things jump from cell to cell. */
const ABRUPT_LOOKS = ["lawn", "arcade", "well", "field"];

/** @type {(before: Board, after: Board, look: Look, route: Point[]) => Mover[]} */
function pieceMovers(before, after, look, route) {
  const changed = pointsOf(after).filter((point) => ownerOf(kindAt(before, point)) !== ownerOf(kindAt(after, point)));
  /** @type {Mover[]} */
  const movers = [];
  const landing = route.findIndex((point, place) => place > 0 && !thingAt(before, point) && thingAt(after, point));
  const origin = route.slice(0, Math.max(0, landing)).findLast((point) => thingAt(before, point));
  for (const point of changed) {
    const [old, thing] = [thingAt(before, point), thingAt(after, point)];
    if (old && !isSame(origin, point)) movers.push({ thing: old, from: point });
    if (!thing) continue;
    const isLanding = origin && isSame(route[landing], point);
    movers.push({ thing, to: point, from: isLanding ? origin : look === "rack" ? { ...point, row: -1 } : undefined });
  }
  return movers;
}

/**
 * The tiles' ways if they slid in this direction, and null if that does not explain the new board.
 * @type {(before: Board, after: Board, direction: Point) => ?Mover[]}
 */
function slide(before, after, direction) {
  const [axis, across] = /** @type {("row" | "column")[]} */ (direction.row ? ["row", "column"] : ["column", "row"]);
  const lead = (/** @type {Point} */ point) => point[axis] * direction[axis];
  const points = pointsOf(after).sort((a, b) => lead(b) - lead(a));
  /** @type {(board: Board) => {point: Point, thing: Thing}[]} */
  const tiles = (board) =>
    points.flatMap((point) => {
      const thing = thingAt(board, point);
      return thing ? [{ point, thing }] : [];
    });
  /** @type {Mover[]} */
  const movers = [];
  const waiting = new Set(tiles(before));
  for (const { point: to, thing } of tiles(after)) {
    const line = [...waiting].filter(({ point }) => point[across] === to[across] && lead(point) <= lead(to));
    const [own, first, second] = [thing, line[0]?.thing, line[1]?.thing].map((tile) => tile?.note?.label);
    const sources = line.slice(0, first === own ? 1 : first !== undefined && first === second ? 2 : 0);
    for (const source of sources) {
      waiting.delete(source);
      movers.push({ thing: source.thing, from: source.point, to });
    }
    if (sources.length !== 1) movers.push({ thing, to });
  }
  return waiting.size === 0 ? movers : null;
}

/** @type {(before: Board, after: Board, look: Look, frame: Frame) => Mover[]} */
function moversOf(before, after, look, { arrows, decision }) {
  if (ABRUPT_LOOKS.includes(look) || after.rows * after.columns > MOST_ANIMATED_CELLS) return [];
  if (look !== "tray")
    return pieceMovers(before, after, look, arrows.find(({ role }) => role === "played")?.cells ?? []);
  const named = decision?.notation ?? "";
  return (Object.hasOwn(DIRECTIONS, named) && slide(before, after, DIRECTIONS[named])) || [];
}

/** @type {(previous: Board, frame: Frame, look: Look, duration?: number) => Step[]} */
export function planSteps(previous, frame, look, duration) {
  /** @type {Step[]} */
  const steps = [];
  if (frame.arrows.some(({ role }) => role === "proposed"))
    steps.push({ board: { ...previous, overlays: [] }, movers: [], ms: REFUSAL_MS });
  let before = previous;
  for (const { board, weight } of [...frame.transition, { board: frame.board, weight: 1 }]) {
    const movers = moversOf(before, board, look, frame);
    if (board !== frame.board || movers.length > 0)
      steps.push({ board, movers, ms: weight * (look === "tray" || look === "field" ? SLIDE_MS : STEP_MS) });
    before = board;
  }
  const total = steps.reduce((sum, { ms }) => sum + ms, 0);
  const scale = (duration ?? Math.min(total, LONGEST_MS)) / total;
  return scale > 0 ? steps.map((step) => ({ ...step, ms: step.ms * scale })) : [];
}

/**
 * @param {Mover} mover
 * @param {number} progress From 0 to 1.
 * @param {(point: Point) => Spot} centre
 */
export function poseOf({ from, to }, progress, centre) {
  const eased = progress * progress * (3 - 2 * progress);
  if (from && to) return { spot: between(centre(from), centre(to), from.row < 0 ? progress ** 2 : eased), scale: 1 };
  return { spot: centre(/** @type {Point} */ (from ?? to)), scale: to ? eased : 1 - eased };
}

/** @param {?{steps: Step[], start: number}} animation */
export function stepAt(animation) {
  let elapsed = performance.now() - (animation?.start ?? 0);
  for (const step of animation?.steps ?? []) {
    if (elapsed < step.ms) return { step, progress: elapsed / step.ms };
    elapsed -= step.ms;
  }
  return { step: null, progress: 1 };
}
