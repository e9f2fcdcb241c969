// Where a board's cells lie, measured in cells, and which part of it is in sight.

import { clamp } from "./paint.js";
import { kindAt, pointsOf } from "./reading.js";

/**
 * @import { Board, Point } from "../protocol.js"
 * @import { Spot } from "./paint.js"
 * @import { Look } from "./reading.js"
 * @typedef {{left: number, top: number, right: number, bottom: number}} Area
 */

/** From one line of hexagons to the next. */
const HEX_PITCH = Math.sqrt(3) / 2;
/** The room beside a roster for its rows' names. */
const NAME_WIDTH = 1.2;
/** In CSS pixels: a board whose cells would be smaller scrolls. Covers have to be hit with a finger. */
const SMALLEST_CELL = 10;
const SMALLEST_COVER = 20;
/** A smaller box is a thumbnail, which shows the whole board. */
const SMALLEST_SCROLLING_BOX = 300;

export class Geometry {
  #board;

  /**
   * @param {Board} board
   * @param {Look} look
   * @param {boolean} isFlipped
   */
  constructor(board, look, isFlipped) {
    this.#board = board;
    this.isFlipped = isFlipped;
    /** @type {Point[]} A hexagonal board's cells, which are too few to need arithmetic. */
    this.hexagons = board.layout === "square" ? [] : pointsOf(board).filter((point) => kindAt(board, point) !== "void");
    const ends = [
      { row: 0, column: 0 },
      { row: board.rows - 1, column: board.columns - 1 },
    ];
    const spots = (this.hexagons.length > 0 ? this.hexagons : ends).map((point) => this.centre(point));
    /** @type {(axis: "x" | "y", pick: (a: number, b: number) => number) => number} */
    const extreme = (axis, pick) => spots.reduce((most, spot) => pick(most, spot[axis]), spots[0][axis]);
    /** @type {Area} The cells alone. */
    this.inner = grown(
      {
        left: extreme("x", Math.min),
        top: extreme("y", Math.min),
        right: extreme("x", Math.max),
        bottom: extreme("y", Math.max),
      },
      0.5,
    );
    const longest = Math.max(board.rows, board.columns);
    const hasLabels = board.row_labels.length + board.column_labels.length > 0;
    this.rim = hasLabels
      ? clamp(0.07 * longest, 0.55, 0.95) + (look === "star" ? 0.2 : 0)
      : clamp(0.025 * longest, 0.12, 0.5);
    /** With the rim. */
    this.outer = grown(this.inner, this.rim);
    if (look === "roster") this.outer.left -= NAME_WIDTH;
    this.size = { x: this.outer.right - this.outer.left, y: this.outer.bottom - this.outer.top };
  }

  /** @param {Point} point */
  centre({ row, column }) {
    const { layout, offsets } = this.#board;
    const x = layout === "flat" ? column * HEX_PITCH : column + (layout === "pointy" ? (offsets[row] ?? 0) / 2 : 0);
    const y = layout === "pointy" ? row * HEX_PITCH : row + (layout === "flat" ? (offsets[column] ?? 0) / 2 : 0);
    return this.isFlipped ? { x: -x - 0.5, y: -y - 0.5 } : { x: x + 0.5, y: y + 0.5 };
  }

  /**
   * @param {Spot} spot
   * @returns {?Point}
   */
  cellAt({ x, y }) {
    const sign = this.isFlipped ? -1 : 1;
    const point =
      this.#board.layout === "square"
        ? { row: Math.floor(sign * y), column: Math.floor(sign * x) }
        : this.nearest(this.hexagons, { x, y }, 0.6);
    return point && (kindAt(this.#board, point) ?? "void") !== "void" ? point : null;
  }

  /**
   * @template {Point} P
   * @param {P[]} points
   * @param {Spot} spot
   */
  nearest(points, spot, reach = Infinity) {
    let best = null;
    for (const point of points) {
      const { x, y } = this.centre(point);
      const distance = Math.hypot(x - spot.x, y - spot.y);
      if (distance < reach) [best, reach] = [point, distance];
    }
    return best;
  }

  /**
   * The next cell in a direction on the screen, or the same one at the edge.
   * @param {Point} from
   * @param {Point} direction
   */
  neighbour(from, { row: down, column: right }) {
    const { x, y } = this.centre(from);
    const isAhead = (/** @type {Point} */ point) =>
      (this.centre(point).x - x) * right + (this.centre(point).y - y) * down > 0.6;
    if (this.hexagons.length === 0) return this.cellAt({ x: x + right, y: y + down }) ?? from;
    // Of two hexagons that are equally far ahead, each is taken in turn, which keeps a straight course.
    const lean = (down ? from.row : from.column) % 2 ? -0.01 : 0.01;
    return this.nearest(this.hexagons.filter(isAhead), { x: x + right + lean, y: y + down + lean }, 1.3) ?? from;
  }

  /**
   * Visits the cells that may show in an area.
   * @param {Area} area
   * @param {(point: Point) => void} visit
   */
  forEach({ left, top, right, bottom }, visit) {
    if (this.#board.layout !== "square") return this.hexagons.forEach((point) => visit(point));
    const { rows, columns } = this.#board;
    /** @type {(from: number, to: number, count: number) => number[]} */
    const range = (from, to, count) =>
      this.isFlipped ? [0, count] : [Math.max(0, Math.floor(from)), Math.min(count, to)];
    const [[firstRow, endRow], [firstColumn, endColumn]] = [range(top, bottom, rows), range(left, right, columns)];
    for (let row = firstRow; row < endRow; row += 1) {
      for (let column = firstColumn; column < endColumn; column += 1) visit({ row, column });
    }
  }
}

/** @type {(area: Area, by: number) => Area} */
export const grown = ({ left, top, right, bottom }, by) => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});

/** Fits a board into a canvas, or a part of it if it is too big. */
export class Camera {
  /** Whole pixels to a cell, which keeps edges sharp. */
  scale = 1;
  isScrolling = false;
  /** @type {Area} What the canvas covers. */
  sight = { left: 0, top: 0, right: 0, bottom: 0 };
  /** @type {?Spot} */
  #centre = null;
  /** @type {?Spot} */
  #wanted = null;

  /**
   * Brings a spot well into sight at the next `fit`.
   * @param {Spot} spot
   */
  follow(spot) {
    this.#wanted = spot;
  }

  /** @param {Spot} by */
  pan(by) {
    if (this.#centre) this.#centre = { x: this.#centre.x + by.x, y: this.#centre.y + by.y };
  }

  /**
   * @param {Geometry} geometry
   * @param {{width: number, height: number}} canvas
   * @param {{look: Look, mayScroll: boolean}} options
   */
  fit({ outer, size }, { width, height }, { look, mayScroll }) {
    const whole = Math.min(width / size.x, height / size.y);
    const smallest = Math.round((look === "field" ? SMALLEST_COVER : SMALLEST_CELL) * devicePixelRatio);
    this.isScrolling = mayScroll && whole < smallest && width >= SMALLEST_SCROLLING_BOX * devicePixelRatio;
    // Rounding down would waste too much of the box if cells are tiny.
    this.scale = this.isScrolling ? smallest : whole < 6 ? whole : Math.floor(whole);
    /** @type {(axis: "x" | "y", low: number, high: number, pixels: number) => number} */
    const place = (axis, low, high, pixels) => {
      const [half, middle, wanted] = [pixels / this.scale / 2, (low + high) / 2, this.#wanted?.[axis]];
      const now = this.#centre?.[axis] ?? wanted ?? middle;
      const moved = wanted === undefined ? now : clamp(now, wanted - 0.6 * half, wanted + 0.6 * half);
      return 2 * half >= high - low ? middle : clamp(moved, low + half, high - half);
    };
    this.#centre = { x: place("x", outer.left, outer.right, width), y: place("y", outer.top, outer.bottom, height) };
    this.#wanted = null;
    const left = Math.round(this.#centre.x * this.scale - width / 2) / this.scale;
    const top = Math.round(this.#centre.y * this.scale - height / 2) / this.scale;
    this.sight = { left, top, right: left + width / this.scale, bottom: top + height / this.scale };
  }
}
