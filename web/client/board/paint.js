// Small drawing tools. Lengths are in cells, and a sprite is drawn around the origin.

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {string | CanvasGradient} Ink
 * @typedef {{x: number, y: number}} Spot
 */

export const ORIGIN = { x: 0, y: 0 };
export const WHITE = "#ffffff";
export const BLACK = "#000000";
/** For what is written on a bright colour. */
export const INK = "#161a24";
/** Browsers round or refuse tiny fonts, so text is set at this size and scaled. */
const FONT_PIXELS = 32;

/** @param {string} colour As `#rrggbb`. */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {number} value */
const hex = (value) => Math.round(value).toString(16).padStart(2, "0");

/** @type {(from: string, to: string, share: number) => string} */
export function mix(from, to, share) {
  const target = channels(to);
  return `#${channels(from)
    .map((own, at) => hex(own + (target[at] - own) * share))
    .join("")}`;
}

/**
 * Lighter for a positive amount and darker for a negative one, up to 1.
 * @type {(colour: string, amount: number) => string}
 */
export const tone = (colour, amount) => mix(colour, amount < 0 ? BLACK : WHITE, Math.abs(amount));

/** @type {(colour: string, opacity: number) => string} */
export const faded = (colour, opacity) => colour + hex(255 * opacity);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @type {(stops: string[], order: number) => string} */
export function along(stops, order) {
  const place = clamp(order || 0, 0, 1) * (stops.length - 1);
  return mix(stops[Math.floor(place)], stops[Math.ceil(place)], place % 1);
}

/** @type {(from: Spot, to: Spot, share: number) => Spot} */
export const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** @type {(radius: number, x?: number, y?: number) => Path2D} */
export function circle(radius, x = 0, y = 0) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** @type {(left: number, top: number, width: number, height: number, radii?: number | number[]) => Path2D} */
export function box(left, top, width, height, radii = 0) {
  const path = new Path2D();
  path.roundRect(left, top, width, height, radii);
  return path;
}

/** @type {(half: number, radius?: number) => Path2D} */
export const square = (half, radius) => box(-half, -half, 2 * half, 2 * half, radius);

/**
 * A line through x, y, x, y and so on.
 * @type {(...coordinates: number[]) => Path2D}
 */
export const line = (...coordinates) => new Path2D(`M${coordinates.join(" ")}`);

/** @type {(...coordinates: number[]) => Path2D} */
export const polygon = (...coordinates) => new Path2D(`M${coordinates.join(" ")}Z`);

/**
 * The coordinates of a regular figure with a corner on top. Its corners take `radii` in turn.
 * @type {(count: number, radii: number[], turn?: number) => number[]}
 */
export const corners = (count, radii, turn = 0) =>
  Array.from({ length: count }, (_, at) => {
    const [angle, radius] = [2 * Math.PI * (at / count + turn), radii[at % radii.length]];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  }).flat();

/** @type {(pen: Pen, path: Path2D, ink: Ink) => void} */
export function fill(pen, path, ink) {
  pen.fillStyle = ink;
  pen.fill(path);
}

/** @type {(pen: Pen, path: Path2D, ink: Ink, width: number, dashes?: number[]) => void} */
export function stroke(pen, path, ink, width, dashes = []) {
  [pen.strokeStyle, pen.lineWidth, pen.lineCap, pen.lineJoin] = [ink, width, "round", "round"];
  pen.setLineDash(dashes);
  pen.stroke(path);
}

/** @type {(gradient: CanvasGradient, colours: string[]) => CanvasGradient} */
function spread(gradient, colours) {
  colours.forEach((colour, at) => gradient.addColorStop(at / (colours.length - 1), colour));
  return gradient;
}

/** @type {(pen: Pen, top: number, bottom: number, ...colours: string[]) => CanvasGradient} */
export const downwards = (pen, top, bottom, ...colours) => spread(pen.createLinearGradient(0, top, 0, bottom), colours);

/**
 * The shading of a ball that is lit from the upper left.
 * @type {(pen: Pen, radius: number, ...colours: string[]) => CanvasGradient}
 */
export const lit = (pen, radius, ...colours) =>
  spread(pen.createRadialGradient(-0.35 * radius, -0.4 * radius, 0.05 * radius, 0, 0, 1.05 * radius), colours);

/** @type {(pen: Pen, path: Path2D) => void} */
export function castShadow(pen, path) {
  const { a: scale } = pen.getTransform();
  pen.save();
  Object.assign(pen, { shadowColor: "#00000070", shadowBlur: 0.09 * scale, shadowOffsetY: 0.05 * scale });
  fill(pen, path, BLACK);
  pen.restore();
}

/** @type {(pen: Pen, spot: Spot, draw: () => void, scale?: number) => void} */
export function at(pen, { x, y }, draw, scale = 1) {
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  draw();
  pen.restore();
}

/** @type {(pen: Pen, text: string, spot: Spot, size: number, ink: Ink, weight?: number) => void} */
export function write(pen, text, spot, size, ink, weight = 700) {
  const set = () => {
    pen.font = `${weight} ${FONT_PIXELS}px system-ui, sans-serif`;
    [pen.textAlign, pen.fillStyle] = ["center", ink];
    // Half the height of a digit, which centres it in any font.
    pen.fillText(text, 0, 0.36 * FONT_PIXELS);
  };
  at(pen, spot, set, size / FONT_PIXELS);
}

/** @type {(width: number, height: number) => Pen} */
export const newPen = (width, height) =>
  /** @type {Pen} */ (Object.assign(document.createElement("canvas"), { width, height }).getContext("2d"));

/** Pictures of one cell, each painted once for a scale and then copied. */
export class Sprites {
  /** @type {Map<string, HTMLCanvasElement>} */
  #made = new Map();
  #scale;
  #side;

  /** @param {number} scale Whole pixels to a cell. */
  constructor(scale) {
    this.#scale = scale;
    this.#side = scale + 2 * Math.ceil(scale / 6);
  }

  /** @type {(pen: Pen, key: string, spot: Spot, paint: (pen: Pen) => void) => void} */
  stamp(pen, key, { x, y }, paint) {
    let sprite = this.#made.get(key);
    if (!sprite) {
      const own = newPen(this.#side, this.#side);
      own.setTransform(this.#scale, 0, 0, this.#scale, this.#side / 2, this.#side / 2);
      paint(own);
      if (this.#made.size > 256) this.#made.clear();
      this.#made.set(key, (sprite = own.canvas));
    }
    const side = this.#side / this.#scale;
    pen.drawImage(sprite, x - side / 2, y - side / 2, side, side);
  }
}
