// An analysis, drawn on the board: heat on its cells, and a value on each of the best moves.

import { paintMarks, paintRoute, sideOf, stamp } from "./marks.js";
import { INK, ORIGIN, at, box, faded, fill, mix, square, stroke, write } from "./paint.js";
import { BRIGHT, paintClaim } from "./pieces.js";
import { DIRECTIONS, keyOf, kindAt, ownerOf, targetOf } from "./reading.js";

/**
 * @import { AnalysedMove, Analysis, Heat } from "../protocol.js"
 * @import { Spot } from "./paint.js"
 * @import { Scene } from "./scene.js"
 */

const MOST_RATED_CELLS = 12;
const MOST_RATED_ROUTES = 3;
const { chosen: GOOD, target_far: EVEN, rejected: BAD, last_move: PLAIN } = BRIGHT.marks;
/** @type {Record<string, string>} */
const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };

/** @type {(move: AnalysedMove, seats: number) => string} */
function rating({ value, score, exact }, seats) {
  if (value === null) return score === null ? "" : String(Number(score.toPrecision(3)));
  if (exact && seats > 1 && Number.isInteger(value)) return ["loss", "draw", "win"][value + 1];
  return (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2).replace(/^0/, "").replace("1.00", "1");
}

/**
 * A direction's value stands off to that side, clear of whatever is steered.
 * @type {(scene: Scene, move: AnalysedMove) => Spot}
 */
function placeOf(scene, move) {
  const { look, geometry, pixel } = scene;
  const [{ x, y }, direction = { row: 0, column: 0 }] = [geometry.centre(targetOf(move)), DIRECTIONS[move.notation]];
  if (look === "tray") return sideOf(scene, direction, direction.column ? 68 : 36);
  const lift = look === "arcade" ? 1 + 14 * pixel : 0;
  return { x: x + direction.column * (0.5 + 36 * pixel), y: y + direction.row * (0.5 + 12 * pixel) - lift };
}

/** @type {(scene: Scene, move: AnalysedMove) => void} */
function paintValue(scene, move) {
  const { pen, pixel, info } = scene;
  const parts = [ARROWS[move.notation], move.best && "★", rating(move, info?.seats.length ?? 2)];
  const text = parts.filter(Boolean).join(" ");
  const value = move.value ?? Number(move.best);
  const width = 0.62 * text.length + 1;
  const draw = () => {
    const pill = box(-width / 2, -0.8, width, 1.6, 0.8);
    fill(pen, pill, mix(EVEN, value < 0 ? BAD : GOOD, Math.min(1, 1.5 * Math.abs(value))));
    stroke(pen, pill, INK, move.best ? 0.16 : 0.06);
    write(pen, text, ORIGIN, 1, INK);
  };
  if (text) at(pen, placeOf(scene, move), draw, Math.min(14 * pixel, Math.max(0.25, 9 * pixel)));
}

/**
 * On a minefield heat is the risk, and elsewhere it says who will own the point.
 * @type {(scene: Scene, cell: Heat, mover: number) => void}
 */
function paintHeat(scene, cell, mover) {
  const [kind, size] = [kindAt(scene.board, cell), Math.min(1, Math.abs(cell.value))];
  if (scene.look !== "field") {
    const [seat, tenths] = [cell.value > 0 ? mover : 1 - mover, Math.round(10 * size)];
    if (tenths > 1 && ownerOf(kind) !== seat)
      stamp(scene, `owner ${seat} ${tenths}`, cell, (pen) => paintClaim(pen, scene, seat, 0.04 + tenths / 50));
  } else if (kind === "covered") {
    // Only a certainty reads as 0 or 100.
    const percent = Number.isInteger(size) ? 100 * size : Math.min(99, Math.max(1, Math.round(100 * size)));
    stamp(scene, `risk ${percent}`, cell, (pen) => {
      fill(pen, square(0.48), percent === 0 ? faded(GOOD, 0.5) : faded(BAD, 0.05 + percent / 160));
      write(
        pen,
        scene.pixel < 1 / 28 ? `${percent}%` : `${percent}`,
        ORIGIN,
        scene.pixel < 1 / 28 ? 0.3 : 0.42,
        scene.strongInk,
        500,
      );
    });
  }
}

/** @type {(scene: Scene, analysis: Analysis, mover: number) => void} */
export function paintAnalysis(scene, analysis, mover) {
  analysis.heat.forEach((cell) => paintHeat(scene, cell, mover));
  const moves = analysis.moves.filter(({ cells }) => cells.length > 0);
  if (moves.length === 0) return;
  if (scene.look === "field" || scene.look === "well") {
    return paintMarks(
      scene,
      moves[0].cells.map((cell) => ({ ...cell, overlay: "winning" })),
    );
  }
  const isRoute = moves[0].cells.length > 1;
  // The best comes last, so that it is on top and takes a cell that several moves share.
  const shown = moves.slice(0, isRoute ? MOST_RATED_ROUTES : MOST_RATED_CELLS).reverse();
  if (isRoute) shown.forEach(({ cells, best }) => paintRoute(scene, cells, best ? GOOD : PLAIN));
  new Map(shown.map((move) => [keyOf(targetOf(move)), move])).forEach((move) => paintValue(scene, move));
}
