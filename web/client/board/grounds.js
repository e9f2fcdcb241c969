// What lies under the pieces in each look, and the coordinates round it.

import { grown } from "./geometry.js";
import { stamp } from "./marks.js";
import {
  BLACK,
  WHITE,
  at,
  box,
  circle,
  corners,
  downwards,
  faded,
  fill,
  line,
  mix,
  polygon,
  stroke,
  tone,
  write,
} from "./paint.js";
import { kindAt, noteAt } from "./reading.js";
import { seatColour } from "./pieces.js";

/**
 * @import { Point } from "../protocol.js"
 * @import { Area } from "./geometry.js"
 * @import { Look } from "./reading.js"
 * @import { Pen } from "./paint.js"
 * @import { Scene } from "./scene.js"
 */

/** @type {(area: Area, radius?: number) => Path2D} */
export const slab = ({ left, top, right, bottom }, radius) => box(left, top, right - left, bottom - top, radius);

/** @param {string} [kind] */
const isClosed = (kind) => kind === "void" || kind === "wall";

/** @param {Scene} scene */
const outline = ({ geometry }) => slab(geometry.outer, Math.min(geometry.rim, 0.03 * geometry.size.x));

/** @param {Scene} scene */
function plain(scene) {
  fill(scene.pen, outline(scene), scene.theme.board);
  edge(scene, outline(scene), faded(scene.theme.cells.wall, 0.35));
}

/**
 * A thin line just inside a shape.
 * @type {(scene: Scene, path: Path2D, ink: string) => void}
 */
function edge({ pen, pixel }, path, ink) {
  pen.save();
  pen.clip(path);
  stroke(pen, path, ink, 2 * pixel);
  pen.restore();
}

/** @type {(scene: Scene, colour: string) => void} */
function timber(scene, colour) {
  const { pen, geometry } = scene;
  const [{ left, top, bottom }, { x: width, y: height }] = [geometry.outer, geometry.size];
  fill(pen, outline(scene), downwards(pen, top, bottom, tone(colour, 0.12), colour, tone(colour, -0.06)));
  pen.save();
  pen.clip(outline(scene));
  for (let streak = 0; streak < 70; streak += 1) {
    // Irregular, but the same each time.
    const noise = (/** @type {number} */ salt) => Math.abs(Math.sin(streak * 12.9898 + salt) * 43758.5453) % 1;
    const [x, sway] = [left + noise(0) * width, (noise(1) - 0.5) * 0.03 * width];
    const grain = new Path2D(`M${x} ${top}c${sway} ${height / 3} ${-sway} ${height / 2} ${sway} ${height}`);
    stroke(pen, grain, faded(tone(colour, -0.45), 0.03 + 0.07 * noise(2)), width * (0.001 + 0.006 * noise(3)));
  }
  pen.restore();
  edge(scene, outline(scene), tone(colour, -0.3));
}

/** @type {(area: Area) => Path2D} */
function lattice({ left, top, right, bottom }) {
  const path = new Path2D();
  for (let x = left; x <= right; x += 1) path.addPath(line(x, top, x, bottom));
  for (let y = top; y <= bottom; y += 1) path.addPath(line(left, y, right, y));
  return path;
}

/**
 * The lines on which a Go board has its star points.
 * @param {number} side
 */
function starLines(side) {
  const near = side >= 12 ? 3 : 2;
  return side < 7 ? [] : [near, side - 1 - near, ...(side % 2 === 1 && side >= 15 ? [(side - 1) / 2] : [])];
}

/**
 * Lines between the neighbours among some hexagons. Drawn wide, they make one smooth shape.
 * @type {(scene: Scene, points: Point[]) => Path2D}
 */
function web({ geometry }, points) {
  const [path, spots] = [new Path2D(), points.slice(0, 1000).map((point) => geometry.centre(point))];
  spots.forEach(({ x, y }, place) => {
    for (const other of spots.slice(place)) {
      if (Math.hypot(other.x - x, other.y - y) < 1.1) path.addPath(line(x, y, other.x, other.y));
    }
  });
  return path;
}

/** @type {(scene: Scene, key: string, paint: (pen: Pen) => void, test?: (point: Point) => boolean) => void} */
function tile(scene, key, paint, test = () => true) {
  scene.geometry.forEach(scene.sight, (point) => test(point) && stamp(scene, key, point, paint));
}

/**
 * Each paints a ground, and may give the colour of the coordinates on it.
 * @type {Record<Look, (scene: Scene) => string | void>}
 */
const GROUNDS = {
  paper(scene) {
    plain(scene);
    const { left, top, right, bottom } = scene.geometry.inner;
    const rules = new Path2D();
    for (let x = left + 1; x < right; x += 1) rules.addPath(line(x, top + 0.08, x, bottom - 0.08));
    for (let y = top + 1; y < bottom; y += 1) rules.addPath(line(left + 0.08, y, right - 0.08, y));
    stroke(scene.pen, rules, scene.theme.cells.empty, 0.035);
  },

  wood(scene) {
    const { pen, board, geometry, pixel } = scene;
    const { wood, wood_line: ink } = scene.theme.materials;
    const lines = grown(geometry.inner, -0.5);
    timber(scene, wood);
    stroke(pen, lattice(lines), ink, Math.max(pixel, 0.022));
    stroke(pen, slab(lines), ink, Math.max(1.5 * pixel, 0.045));
    const stars = starLines(board.rows).flatMap((row) => starLines(board.columns).map((column) => ({ row, column })));
    if (board.rows % 2 === 1 && board.rows !== 7)
      stars.push({ row: (board.rows - 1) / 2, column: (board.columns - 1) / 2 });
    for (const star of stars) at(pen, geometry.centre(star), () => fill(pen, circle(0.09), ink));
    return ink;
  },

  chequer(scene) {
    const { square_dark: dark, square_light: light } = scene.theme.materials;
    timber(scene, tone(dark, -0.42));
    fill(scene.pen, slab(grown(scene.geometry.inner, 0.04)), tone(light, -0.25));
    fill(scene.pen, slab(scene.geometry.inner), light);
    const isDark = (/** @type {Point} */ point) => kindAt(scene.board, point) !== "empty";
    const paint = (/** @type {Pen} */ pen) =>
      fill(pen, box(-0.5, -0.5, 1, 1), downwards(pen, -0.5, 0.5, tone(dark, 0.06), dark));
    tile(scene, "square", paint, isDark);
    return light;
  },

  // The rack itself stands in front of the discs.
  rack(scene) {
    fill(scene.pen, slab(scene.geometry.inner), scene.theme.board);
  },

  honeycomb(scene) {
    const { board, theme } = scene;
    plain(scene);
    const cell = polygon(...corners(6, [0.52], board.layout === "flat" ? 1 / 12 : 0));
    const colour = mix(theme.board, theme.cells.piece_4, 0.26);
    const paint = (/** @type {Pen} */ pen) => {
      fill(pen, cell, downwards(pen, -0.5, 0.5, tone(colour, 0.08), tone(colour, -0.08)));
      stroke(pen, cell, mix(theme.board, theme.cells.piece_4, 0.7), 0.03);
    };
    tile(scene, "hexagon", paint, (point) => kindAt(board, point) !== "wall");
  },

  star(scene) {
    const { pen, board, geometry } = scene;
    const { wood, wood_line: ink } = scene.theme.materials;
    const { top, bottom } = geometry.inner;
    const all = web(scene, geometry.hexagons);
    plain(scene);
    stroke(pen, all, tone(wood, -0.4), 1.5);
    stroke(pen, all, downwards(pen, top, bottom, tone(wood, 0.25), wood), 1.4);
    for (const seat of new Set(board.details.map(({ tint }) => tint))) {
      if (seat !== null)
        stroke(
          pen,
          web(
            scene,
            board.details.filter(({ tint }) => tint === seat),
          ),
          mix(wood, seatColour(scene, seat), 0.62),
          1.04,
        );
    }
    stroke(pen, all, faded(ink, 0.3), 0.03);
    tile(scene, "hole", (own) =>
      fill(own, circle(0.17), downwards(own, -0.17, 0.17, tone(ink, -0.4), mix(ink, wood, 0.45))),
    );
  },

  lawn(scene) {
    const { pen, theme, geometry, sight } = scene;
    const green = (/** @type {number} */ share) => mix(theme.board, theme.cells.snake_body, share);
    fill(pen, outline(scene), green(0.36));
    fill(pen, slab(geometry.inner), green(0.08));
    pen.fillStyle = green(0.13);
    geometry.forEach(sight, ({ row, column }) => (row + column) % 2 === 1 && pen.fillRect(column, row, 1, 1));
  },

  arcade(scene) {
    const { pen, theme, geometry } = scene;
    const { left, top, right, bottom } = grown(geometry.inner, geometry.rim / 2);
    plain(scene);
    fill(
      pen,
      slab(geometry.inner),
      downwards(pen, top, bottom, faded(theme.cells.block_j, 0), faded(theme.cells.block_j, 0.12)),
    );
    stroke(pen, line(left, bottom, left, top, right, top, right, bottom), theme.cells.wall, geometry.rim / 2);
  },

  tray(scene) {
    const { covered } = scene.theme.materials;
    fill(scene.pen, outline(scene), mix(covered, scene.theme.board, 0.25));
    tile(scene, "slot", (pen) =>
      fill(pen, box(-0.455, -0.455, 0.91, 0.91, 0.09), mix(covered, scene.theme.board, 0.68)),
    );
  },

  roster(scene) {
    const { board, theme, geometry } = scene;
    plain(scene);
    const slot = box(-0.455, -0.455, 0.91, 0.91, 0.09);
    tile(scene, "slot", (pen) => stroke(pen, slot, theme.cells.wall, 0.025));
    board.row_labels.slice(0, board.rows).forEach((name, row) => {
      write(scene.pen, name, { x: geometry.outer.left / 2, y: row + 0.5 }, 0.23, scene.strongInk, 600);
    });
  },

  well(scene) {
    const { board, theme, pixel } = scene;
    plain(scene);
    const isOpen = (/** @type {Point} */ point) => !isClosed(kindAt(board, point));
    const cell = box(-0.5, -0.5, 1 - pixel, 1 - pixel);
    tile(scene, "grid", (pen) => fill(pen, cell, faded(theme.cells.empty, 0.12)), isOpen);
  },

  field(scene) {
    plain(scene);
    fill(scene.pen, slab(scene.geometry.inner), scene.theme.materials.revealed);
    stroke(scene.pen, lattice(scene.geometry.inner), faded(scene.theme.cells.revealed, 0.3), scene.pixel);
  },
};

/** @type {(scene: Scene, ink: string) => void} */
function coordinates({ pen, board, look, geometry, pixel }, ink) {
  const { inner, rim } = geometry;
  const distance = look === "wood" ? rim / 2 - 0.05 : look === "star" ? rim - 0.42 : rim / 2;
  /** @param {string[]} labels */
  const sizeFor = (labels) =>
    Math.min(0.5 * rim, 0.48, (1.25 * rim) / Math.max(...labels.map((label) => String(label).length)));
  /** @type {(labels: string[], spotOf: (place: number) => {x: number, y: number}) => void} */
  const row = (labels, spotOf) => {
    const size = sizeFor(labels);
    if (size >= 5 * pixel) labels.forEach((label, place) => write(pen, label, spotOf(place), size, ink, 600));
  };
  row(look === "roster" ? [] : board.row_labels.slice(0, board.rows), (row) => ({
    x: inner.left - distance,
    y: geometry.centre({ row, column: 0 }).y,
  }));
  row(board.column_labels.slice(0, board.columns), (column) => ({
    x: geometry.centre({ row: 0, column }).x,
    y: inner.top - distance,
  }));
}

/** @param {Scene} scene */
export function paintGround(scene) {
  const ink = GROUNDS[scene.look](scene) ?? scene.softInk;
  if (scene.look !== "rack") coordinates(scene, ink);
}

/**
 * What the ground depends on, besides the board's shape and look. It is painted again when this changes.
 * @param {Scene} scene
 */
export function groundKey({ board, look, geometry }) {
  const isBare = (/** @type {string} */ kind) => Number(look === "well" ? isClosed(kind) : kind === "empty");
  const squares = look === "well" || look === "chequer" ? board.cells.flat().map(isBare) : [];
  return [
    squares,
    geometry.hexagons.map((point) => [kindAt(board, point) === "wall", noteAt(board, point)?.tint]),
  ].join();
}

/** @param {Scene} scene */
export function paintRack(scene) {
  const { pen, geometry, sight } = scene;
  const { rack } = scene.theme.materials;
  const face = outline(scene);
  geometry.forEach(sight, (point) => face.addPath(circle(0.41, geometry.centre(point).x, geometry.centre(point).y)));
  pen.fillStyle = downwards(pen, geometry.outer.top, geometry.outer.bottom, tone(rack, 0.14), rack, tone(rack, -0.14));
  pen.fill(face, "evenodd");
  const lip = (/** @type {Pen} */ own) =>
    stroke(
      own,
      circle(0.42),
      downwards(own, -0.42, 0.42, faded(BLACK, 0.5), faded(rack, 0.6), faded(WHITE, 0.35)),
      0.05,
    );
  tile(scene, "lip", lip);
  coordinates(scene, tone(rack, 0.85));
}
