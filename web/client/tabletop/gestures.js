// Turns clicks, drags and keys on the felt into picks.

/**
 * @import { Pick } from "./tabletop.js"
 * @typedef {object} Listener
 * @property {(target: ?Element) => ?Pick} pickOf
 * @property {(pick: ?Pick) => void} click
 * @property {(pick: Pick) => boolean} lift
 * @property {(pick: ?Pick) => void} drop
 */

const DRAG_PIXELS = 6;
const STOPS = "button:not([inert])";
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} node */
function centreOf(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

export class Gestures {
  #felt;
  #listener;
  /** @type {?HTMLElement} The felt's one tab stop; the arrow keys reach the rest. */
  #cursor = null;
  /** @type {?{piece: HTMLElement, pick: Pick, start: PointerEvent, isLifted: boolean}} */
  #drag = null;
  #hasDragged = false;

  /**
   * @param {HTMLElement} felt
   * @param {Listener} listener
   */
  constructor(felt, listener) {
    this.#felt = felt;
    this.#listener = listener;
    felt.addEventListener("pointerdown", (event) => this.#press(event));
    felt.addEventListener("pointermove", (event) => this.#carry(event));
    felt.addEventListener("pointerup", (event) => this.#release(event));
    felt.addEventListener("pointercancel", () => this.#putBack());
    felt.addEventListener("keydown", (event) => this.#key(event));
    felt.addEventListener("focusin", ({ target }) => this.#moveCursor(/** @type {HTMLElement} */ (target)));
    felt.addEventListener("click", ({ target, detail }) => {
      // A key's click has no count, and ends no drag.
      if (!this.#hasDragged || detail === 0) listener.click(listener.pickOf(/** @type {Element} */ (target)));
    });
  }

  /**
   * Keeps the keyboard's place while `redraw` replaces stacks.
   * @param {() => void} redraw
   */
  across(redraw) {
    const place = /** @type {?HTMLElement} */ (this.#cursor?.closest(".stack"))?.dataset.place ?? 0;
    const hadFocus = this.#felt.matches(":focus-within");
    this.#putBack();
    redraw();
    if (this.#cursor?.isConnected) return;
    const stops = this.#felt.querySelectorAll(`[data-place="${place}"] ${STOPS}`);
    this.#moveCursor(/** @type {HTMLElement} */ (stops[stops.length - 1] ?? null));
    if (hadFocus) this.focus();
  }

  focus() {
    this.#cursor?.focus({ preventScroll: true });
  }

  /** @param {?HTMLElement} stop */
  #moveCursor(stop) {
    if (this.#cursor) this.#cursor.tabIndex = -1;
    if (stop) stop.tabIndex = 0;
    this.#cursor = stop;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const way = ARROWS[event.key];
    if (event.key === "Escape") this.#putBack();
    if (!way || !this.#cursor || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [x, y] = centreOf(this.#cursor);
    let nearest = { stop: this.#cursor, cost: Infinity };
    // A place that holds pieces is reached through them.
    for (const stop of this.#felt.querySelectorAll(`.piece:not([inert]), .place:not(:has(+ .piece))`)) {
      const [dx, dy] = centreOf(stop).map((at, axis) => at - [x, y][axis]);
      const [ahead, aside] = [dx * way[0] + dy * way[1], Math.abs(dx * way[1] + dy * way[0])];
      const cost = ahead + 3 * aside;
      if (ahead > aside / 8 && cost < nearest.cost) nearest = { stop: /** @type {HTMLElement} */ (stop), cost };
    }
    nearest.stop.focus();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const piece = /** @type {?HTMLElement} */ (/** @type {Element} */ (event.target).closest(".piece"));
    const pick = this.#listener.pickOf(piece);
    this.#putBack();
    this.#hasDragged = false;
    if (!piece || !pick || event.button !== 0) return;
    this.#drag = { piece, pick, start: event, isLifted: false };
    piece.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #carry({ pointerId, pageX, pageY }) {
    const drag = this.#drag;
    if (drag?.start.pointerId !== pointerId) return;
    const [dx, dy] = [pageX - drag.start.pageX, pageY - drag.start.pageY];
    if (!drag.isLifted && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    drag.isLifted ||= this.#listener.lift(drag.pick);
    if (!drag.isLifted) return;
    this.#hasDragged = true;
    drag.piece.classList.add("carried");
    drag.piece.style.translate = `${dx}px ${dy}px`;
  }

  /** @param {PointerEvent} event */
  #release({ clientX, clientY }) {
    const wasLifted = this.#drag?.isLifted;
    this.#putBack();
    const root = /** @type {ShadowRoot} */ (this.#felt.getRootNode());
    if (wasLifted) this.#listener.drop(this.#listener.pickOf(root.elementFromPoint(clientX, clientY)));
  }

  #putBack() {
    this.#drag?.piece.classList.remove("carried");
    this.#drag?.piece.style.removeProperty("translate");
    this.#drag = null;
  }
}
