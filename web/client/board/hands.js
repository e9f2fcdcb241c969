// Turns pointer and key events into picks, a cursor, a dragged piece and scrolling.

import { DIRECTIONS, isSame } from "./reading.js";

/**
 * @import { Point } from "../protocol.js"
 * @import { Spot } from "./paint.js"
 * @import { Picker } from "./picker.js"
 * @import { Stage } from "./scene.js"
 *
 * @typedef {object} Table What the hands work on.
 * @property {() => ?Stage} stage
 * @property {() => ?Picker} picker Null while no move can be made.
 * @property {(cell: Point) => void} picked
 * @property {(cell: Point) => void} reached The cursor has come to this cell.
 * @property {() => void} changed
 */

const LONG_PRESS_MS = 450;
/** In CSS pixels: how far a press moves before it is a drag. */
const SLACK = 12;

export class Hands {
  /** @type {?Point} */
  cursor = null;
  /** Whether the keyboard was used last, so that the cursor should show. */
  isTyping = false;
  /** @type {?Spot} Where the selected piece has been dragged to. */
  dragged = null;

  #table;
  /** @type {?{start: PointerEvent, last: PointerEvent, cell: ?Point, hasMoved: boolean, timer?: number}} */
  #press = null;

  /**
   * @param {HTMLElement} surface
   * @param {Table} table
   */
  constructor(surface, table) {
    this.#table = table;
    surface.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#down(event);
      if (this.#press) surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointermove", (event) => event.isPrimary && this.#move(event));
    surface.addEventListener("pointerup", (event) => event.isPrimary && this.#up(event));
    surface.addEventListener("pointercancel", () => this.#letGo());
    surface.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && table.picker()?.point(null));
    surface.addEventListener("contextmenu", (event) => table.picker() && event.preventDefault());
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const [stage, picker] = [this.#table.stage(), this.#table.picker()];
    if (!stage || event.ctrlKey || event.metaKey || event.altKey || stage.info?.controls) return;
    const key = event.key.toLowerCase().replace("arrow", "");
    const [direction, isPick] = [Object.hasOwn(DIRECTIONS, key) ? key : null, key === "enter" || key === " "];
    if (!direction && !isPick && key !== "f" && !(key === "escape" && picker?.selection)) return;
    event.preventDefault();
    event.stopPropagation();
    if (stage.isSteered) return void ((direction || isPick) && picker?.steer(direction));
    const { left, top, right, bottom } = stage.camera.sight;
    const firstMove = stage.camera.isScrolling ? null : picker?.moves[0]?.cells[0];
    let cell = this.cursor ?? firstMove ?? stage.geometry.cellAt({ x: (left + right) / 2, y: (top + bottom) / 2 });
    if (!cell) return;
    if (direction) cell = stage.geometry.neighbour(cell, DIRECTIONS[direction]);
    [this.cursor, this.isTyping] = [cell, true];
    stage.camera.follow(stage.geometry.centre(cell));
    if (direction) picker?.point(cell);
    else if (isPick) this.#pick(cell);
    else if (key === "f") picker?.pickSecond(cell);
    else picker?.release();
    this.#table.reached(cell);
  }

  /** @param {PointerEvent} event */
  #cellAt(event) {
    const stage = this.#table.stage();
    return stage?.geometry.cellAt(stage.spotAt(event)) ?? null;
  }

  /** @param {Point} cell */
  #pick(cell) {
    this.#table.picked(cell);
    this.#table.picker()?.pick(cell);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const [cell, picker] = [this.#cellAt(event), this.#table.picker()];
    this.#letGo();
    [this.cursor, this.isTyping] = [cell ?? this.cursor, false];
    const pickSecond = () => cell && !picker?.isSteered && this.#table.picker()?.pickSecond(cell);
    if (event.button === 2) pickSecond();
    if (event.button !== 0) return;
    this.#press = { start: event, last: event, cell, hasMoved: false };
    if (event.pointerType === "mouse" || !picker || picker.isSteered || (cell && picker.isOwnPiece(cell))) return;
    this.#press.timer = window.setTimeout(() => (this.#letGo(), pickSecond()), LONG_PRESS_MS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [press, stage, picker] = [this.#press, this.#table.stage(), this.#table.picker()];
    if (!stage) return;
    if (!press) return void (event.pointerType === "mouse" && !picker?.isSteered && picker?.point(this.#cellAt(event)));
    const [right, down] = [event.clientX - press.start.clientX, event.clientY - press.start.clientY];
    if (!press.hasMoved && Math.hypot(right, down) < SLACK) return;
    clearTimeout(press.timer);
    const [now, before, isFirst] = [stage.spotAt(event), stage.spotAt(press.last), !press.hasMoved];
    [press.last, press.hasMoved] = [event, true];
    if (picker?.isSteered) {
      this.#letGo();
      picker.steer(Math.abs(right) > Math.abs(down) ? (right > 0 ? "right" : "left") : down > 0 ? "down" : "up");
    } else if (picker?.movesPieces && press.cell && picker.isOwnPiece(press.cell)) {
      if (isFirst && !isSame(press.cell, picker.selection?.piece)) this.#pick(press.cell);
      this.dragged = now;
      picker.point(this.#cellAt(event));
    } else {
      stage.camera.pan({ x: before.x - now.x, y: before.y - now.y });
    }
    this.#table.changed();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, stage, picker] = [this.#press, this.#table.stage(), this.#table.picker()];
    const [cell, wasDragging] = [this.#cellAt(event), this.dragged !== null];
    this.#letGo();
    if (!press || !stage || !cell) return;
    if (
      press.hasMoved &&
      (wasDragging ? isSame(cell, press.cell) : stage.camera.isScrolling || !isSame(cell, press.cell))
    )
      return;
    if (picker?.isSteered) {
      const targets = stage.info?.controls
        ? []
        : picker.moves.map(({ cells, notation }) => ({ ...cells[0], notation }));
      const nearest = stage.geometry.nearest(targets, stage.spotAt(event));
      this.#table.picked(cell);
      return void (nearest && picker.steer(nearest.notation));
    }
    // A finger cannot hover, so where there is a choice its first tap only shows it.
    const wasShown = isSame(cell, picker?.choice?.cell);
    picker?.point(cell);
    const mustConfirm = event.pointerType !== "mouse" && !wasShown && (picker?.choice?.moves.length ?? 0) > 1;
    if (!mustConfirm) this.#pick(cell);
  }

  #letGo() {
    clearTimeout(this.#press?.timer);
    [this.#press, this.dragged] = [null, null];
    this.#table.changed();
  }
}
