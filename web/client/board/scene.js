// Paints one picture of a board, layer by layer.

import { themes } from "../tokens.js";
import { Camera, Geometry } from "./geometry.js";
import { groundKey, paintGround, paintRack, slab } from "./grounds.js";
import { paintMarks, stamp } from "./marks.js";
import { poseOf } from "./motion.js";
import {
  INK,
  ORIGIN,
  Sprites,
  WHITE,
  at,
  box,
  channels,
  circle,
  faded,
  fill,
  mix,
  newPen,
  stroke,
  write,
} from "./paint.js";
import { paintPath } from "./paths.js";
import { paintClaim } from "./pieces.js";
import { keyOf, kindAt, lookOf } from "./reading.js";
import { colourOf, paintBodies, paintThing, thingAt } from "./things.js";

/**
 * @import { Board, Point, SessionInfo } from "../protocol.js"
 * @import { Area } from "./geometry.js"
 * @import { Mover } from "./motion.js"
 * @import { Pen, Spot } from "./paint.js"
 * @import { Look } from "./reading.js"
 *
 * @typedef {object} Scene All that a painter needs. The pen measures in cells.
 * @property {Pen} pen
 * @property {Board} board
 * @property {?SessionInfo} info
 * @property {Look} look
 * @property {Geometry} geometry
 * @property {Area} sight
 * @property {Sprites} sprites
 * @property {typeof themes.dark} theme
 * @property {boolean} isDark
 * @property {string} strongInk For text and lines on the theme's board.
 * @property {string} softInk
 * @property {number} pixel One CSS pixel, in cells.
 */

const FLIPPABLE_LOOKS = ["chequer", "wood", "star", "honeycomb"];
/** Here the moves are directions. */
const STEERED_LOOKS = ["lawn", "arcade", "tray"];
const MAP_PIXELS = 84;

/** A canvas with a board laid out on it, and the pictures that are worth keeping between frames. */
export class Stage {
  camera = new Camera();
  #pen;
  #sprites = { key: "", sprites: new Sprites(1) };
  #ground = { key: "", pen: newPen(1, 1) };
  #map = newPen(1, 1);

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Board} board
   * @param {{info: ?SessionInfo, look: Look, isFlipped: boolean}} settings
   */
  constructor(canvas, board, { info, look, isFlipped }) {
    this.#pen = /** @type {Pen} */ (canvas.getContext("2d"));
    this.info = info;
    this.look = look;
    this.isSteered = STEERED_LOOKS.includes(look);
    this.geometry = new Geometry(board, look, isFlipped && FLIPPABLE_LOOKS.includes(look));
  }

  /**
   * Boards with the same key can share a stage.
   * @type {(board: Board, info: ?SessionInfo) => {look: Look, key: string}}
   */
  static classify(board, info) {
    const look = lookOf(board);
    const voids = board.layout === "square" ? [] : board.cells.flat().map((kind) => +(kind === "void"));
    const players = info?.seats?.map(({ player }) => player);
    const { layout, rows, columns, offsets, row_labels, column_labels } = board;
    return {
      look,
      key: JSON.stringify([look, layout, rows, columns, offsets, row_labels, column_labels, voids, players]),
    };
  }

  /** @param {boolean} mayScroll */
  fit(mayScroll) {
    this.camera.fit(this.geometry, this.#pen.canvas, { look: this.look, mayScroll });
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  spotAt({ clientX, clientY }) {
    const [{ x, y, width, height }, { left, top, right, bottom }] = [
      this.#pen.canvas.getBoundingClientRect(),
      this.camera.sight,
    ];
    return { x: left + ((clientX - x) / width) * (right - left), y: top + ((clientY - y) / height) * (bottom - top) };
  }

  /** @param {Point} cell */
  inViewport(cell) {
    const [{ x, y, width, height }, { left, top, right, bottom }] = [
      this.#pen.canvas.getBoundingClientRect(),
      this.camera.sight,
    ];
    const spot = this.geometry.centre(cell);
    return { x: x + ((spot.x - left) / (right - left)) * width, y: y + ((spot.y - top) / (bottom - top)) * height };
  }

  /**
   * Clears the canvas, and paints the ground.
   * @param {Board} board
   * @param {boolean} isDark
   * @returns {Scene}
   */
  begin(board, isDark) {
    const [pen, { scale, sight }, { info, look, geometry }] = [this.#pen, this.camera, this];
    const [{ width, height }, style] = [pen.canvas, `${scale} ${isDark} ${devicePixelRatio}`];
    if (this.#sprites.key !== style) this.#sprites = { key: style, sprites: new Sprites(Math.ceil(scale)) };
    const [theme, strongInk] = isDark ? [themes.dark, WHITE] : [themes.light, INK];
    const [softInk, pixel] = [mix(theme.board, strongInk, 0.62), devicePixelRatio / scale];
    const scene = {
      pen,
      board,
      info,
      look,
      geometry,
      sight,
      sprites: this.#sprites.sprites,
      theme,
      isDark,
      strongInk,
      softInk,
      pixel,
    };
    const aim = (/** @type {Pen} */ own) =>
      own.setTransform(scale, 0, 0, scale, -sight.left * scale, -sight.top * scale);
    const key = [style, width, height, sight.left, sight.top, groundKey(scene)].join();
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    if (this.camera.isScrolling) {
      aim(pen);
      paintGround(scene);
      return scene;
    }
    if (this.#ground.key !== key) {
      this.#ground = { key, pen: newPen(width, height) };
      aim(this.#ground.pen);
      paintGround({ ...scene, pen: this.#ground.pen });
    }
    pen.drawImage(this.#ground.pen.canvas, 0, 0);
    aim(pen);
    return scene;
  }

  /**
   * The whole of a scrolling board in small, in the corner that is furthest from `busy`.
   * @param {Scene} scene
   * @param {Spot} busy
   */
  paintMap({ pen, board, sight, theme, pixel, strongInk }, busy) {
    const { rows, columns } = board;
    const image = new ImageData(columns, rows);
    const [dots, colours] = [
      new Uint32Array(image.data.buffer),
      new Map([
        ["empty", 0],
        ["revealed", 0],
      ]),
    ];
    board.cells.forEach((line, row) =>
      line.forEach((kind, column) => {
        if (!colours.has(kind))
          colours.set(kind, new Uint32Array(Uint8Array.of(...channels(colourOf(theme.cells, kind)), 255).buffer)[0]);
        dots[row * columns + column] = colours.get(kind) ?? 0;
      }),
    );
    if (this.#map.canvas.width !== columns || this.#map.canvas.height !== rows) this.#map = newPen(columns, rows);
    this.#map.putImageData(image, 0, 0);
    const [scale, gap] = [(MAP_PIXELS * pixel) / Math.max(rows, columns), 10 * pixel];
    const [left, right] = [Math.max(sight.left, 0), Math.min(sight.right, columns)];
    const [top, bottom] = [Math.max(sight.top, 0), Math.min(sight.bottom, rows)];
    const x =
      busy.x > left + 0.6 * (right - left) && busy.y < (top + bottom) / 2 ? left + gap : right - gap - columns * scale;
    const draw = () => {
      fill(pen, box(0, 0, columns, rows), faded(theme.board, 0.9));
      pen.drawImage(this.#map.canvas, 0, 0);
      // What a snake is after would be lost at this size.
      const row = board.cells.findIndex((line) => line.includes("apple"));
      if (row >= 0) fill(pen, circle((2.5 * pixel) / scale, board.cells[row].indexOf("apple"), row), theme.cells.apple);
      stroke(pen, box(0, 0, columns, rows), theme.cells.wall, pixel / scale);
      stroke(pen, slab({ left, top, right, bottom }), strongInk, pixel / scale);
    };
    at(pen, { x, y: top + gap }, draw, scale);
  }
}

/** @param {Scene} scene */
function paintLabels(scene) {
  const { board, look, theme, softInk, pixel } = scene;
  const isSquare = look === "chequer";
  const [ink, size] = isSquare ? [theme.materials.square_light, 0.19] : [softInk, Math.min(0.26, 20 * pixel)];
  if (size < 6 * pixel) return;
  for (const label of board.labels) {
    const paint = (/** @type {Pen} */ own) =>
      write(own, label.text, isSquare ? { x: -0.32, y: -0.35 } : ORIGIN, size, ink, 500);
    if (!thingAt(board, label)) stamp(scene, `label ${label.text}`, label, paint);
  }
}

/**
 * The position, with some things on their way.
 * @param {Scene} scene
 * @param {Mover[]} movers
 * @param {number} progress
 * @param {?Point} lifted A cell whose piece is being dragged.
 */
export function paintPosition(scene, movers, progress, lifted) {
  const { pen, board, look, geometry, sight } = scene;
  const away = new Set([...movers.map(({ to }) => to), lifted].map((point) => point && keyOf(point)));
  const hasPath = board.paths.length > 0;
  paintLabels(scene);
  geometry.forEach(sight, (point) => {
    const kind = kindAt(board, point);
    if (hasPath && (kind === "snake_body" || kind === "snake_head")) return;
    const thing = thingAt(board, point);
    if (thing && !thing.note?.extent && !away.has(keyOf(point))) paintThing(scene, thing, geometry.centre(point));
  });
  board.paths.forEach((path) => paintPath(scene, path));
  paintBodies(scene);
  for (const mover of movers) {
    const { spot, scale } = poseOf(mover, progress, (point) => geometry.centre(point));
    at(pen, spot, () => paintThing(scene, mover.thing, ORIGIN), scale);
  }
  if (look === "rack") paintRack(scene);
  for (const { tint, ...point } of look === "star" ? [] : board.details) {
    if (tint !== null) stamp(scene, `claim ${tint}`, point, (own) => paintClaim(own, scene, tint));
  }
  // A direction's cell is only a token, and a shape's may have been cleared or have fallen since.
  const hidesLastMove = STEERED_LOOKS.includes(look) || look === "well";
  if (movers.length === 0)
    paintMarks(
      scene,
      board.overlays.filter(({ overlay }) => !hidesLastMove || overlay !== "last_move"),
    );
}
