// What <grounded-board> shows for a frame that has a `table`. Unlike a board it is made of elements,
// since its pieces carry text and each can be acted on.

import { actionsFor, drawActions } from "./actions.js";
import { element } from "./element.js";
import { Gestures } from "./gestures.js";
import { sheet } from "./sheet.js";
import { checkTable, drawStack, isSecret, mayHandle, seatName } from "./stacks.js";

/**
 * @import { Selector } from "../board/picker.js"
 * @import { Frame, SessionInfo, Stack, Table } from "../protocol.js"
 * @typedef {{stack: Stack, index: number}} Pick A piece, or with the index -1 the place itself.
 */

const FLIGHT = { duration: 260, easing: "ease-out" };

export class Tabletop {
  check = checkTable;

  #felt = element("div", { className: "felt" });
  #view = element("div", { className: "view", part: "felt" }, this.#felt);
  #bar = element("div", { className: "bar", role: "group", ariaLabel: "Actions" });
  #gestures = new Gestures(this.#felt, {
    pickOf: (target) => this.#pickOf(target),
    click: (pick) => this.#click(pick),
    lift: (pick) => this.#lift(pick),
    drop: (pick) => this.#drop(pick),
  });
  #host;
  /** @type {?Frame} */
  #frame = null;
  #table = /** @type {Table} */ ({});
  /** @type {?SessionInfo} */
  #info = null;
  #isLive = false;
  /** Whether the screen has passed to another seat, whose player has yet to ask to see it. */
  #isVeiled = false;
  /** @type {?{pick: Pick, targets: ?Set<string>, actions: ReturnType<typeof actionsFor>}} */
  #held = null;
  #wasDropped = false;
  /** @type {{key: string, node: HTMLElement}[]} By stack. */
  #drawn = [];

  /**
   * @param {ShadowRoot} root
   * @param {{selector: () => ?Selector, play: (notation: string) => void}} host
   */
  constructor(root, host) {
    this.#host = host;
    this.element = element("div", { className: "tabletop" }, this.#view, this.#bar);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#hold(null));
    root.adoptedStyleSheets.push(sheet);
    root.append(this.element);
  }

  /**
   * @param {Frame} frame
   * @param {{info: ?SessionInfo, isInteractive: boolean, mayAnimate: boolean}} settings
   */
  show(frame, { info, isInteractive, mayAnimate }) {
    const [before, table] = [this.#table, /** @type {Table} */ (frame.table)];
    const isLive = isInteractive && frame.legal_moves.length > 0;
    const follows = frame.index - 1 === this.#frame?.index;
    // A room shows its position again whenever someone comes or goes.
    const isSame = table === before && isLive === this.#isLive;
    this.#bar.hidden = !isInteractive;
    if (isSame) return;
    const wasOthers = typeof before.viewer === "number" && before.viewer !== table.viewer;
    this.#isVeiled = isLive && (this.#isVeiled || wasOthers) && table.stacks.some(hasSecrets);
    [this.#frame, this.#table, this.#info, this.#isLive] = [frame, table, info, isLive];
    this.#draw();
    if (follows && mayAnimate && !this.#wasDropped) this.#fly(before);
    this.#wasDropped = false;
  }

  #draw() {
    const table = this.#table;
    const finest = table.stacks.reduce((least, { width, height }) => Math.min(least, width, height), Infinity);
    for (const [name, value] of Object.entries({ wide: table.width, high: table.height, finest })) {
      this.#view.style.setProperty(`--${name}`, String(value));
    }
    const context = { table, info: this.#info, isVeiled: this.#isVeiled };
    const shared = JSON.stringify([table.viewer, table.claims, this.#isVeiled]);
    this.#gestures.across(() => {
      this.#drawn.splice(table.stacks.length).forEach(({ node }) => node.remove());
      table.stacks.forEach((stack, place) => {
        const [old, key] = [this.#drawn[place], JSON.stringify(stack) + (isBare(stack) ? "" : shared)];
        if (old?.key === key) return;
        const node = drawStack(stack, context);
        node.dataset.place = String(place);
        if (old) old.node.replaceWith(node);
        else this.#felt.append(node);
        this.#drawn[place] = { key, node };
      });
    });
    this.#felt.classList.toggle("live", this.#isLive && !this.#isVeiled);
    this.#hold(null);
  }

  /**
   * A piece gets a new id when it changes zone, so its flight is read from the heights of the stacks.
   * @param {Table} before
   */
  #fly(before) {
    const growth = this.#table.stacks.map(({ pieces }, place) => pieces.length - before.stacks[place]?.pieces.length);
    const [from, to] = [growth.findIndex((by) => by < 0), growth.findIndex((by) => by > 0)];
    if (from < 0 || to < 0) return;
    const start = this.#drawn[from].node.getBoundingClientRect();
    for (const piece of [...this.#drawn[to].node.querySelectorAll(".piece")].slice(-growth[to])) {
      const { x, y, width } = piece.getBoundingClientRect();
      const translate = `${start.x + (start.width - width) / 2 - x}px ${start.y - y}px`;
      piece.animate({ translate: [translate, "0 0"], zIndex: [2, 2] }, FLIGHT);
    }
  }

  /**
   * @param {?Element} target
   * @returns {?Pick}
   */
  #pickOf(target) {
    const [stack, piece] = /** @type {(?HTMLElement)[]} */ ([target?.closest(".stack"), target?.closest(".piece")]);
    if (!stack || !this.#isLive || this.#isVeiled) return null;
    return { stack: this.#table.stacks[Number(stack.dataset.place)], index: Number(piece?.dataset.index ?? -1) };
  }

  /** @param {?Pick} pick */
  #click(pick) {
    const held = this.#held;
    if (!pick) return this.#hold(null);
    const isElsewhere = held && held.pick.stack !== pick.stack && mayHandle(held.pick.stack, this.#table);
    // A place that will not take the piece is tried too, since the server then says why.
    if (isElsewhere && (pick.index < 0 || (held.targets?.has(cellKey(pick.stack.cell)) ?? true))) {
      return this.#play(held.actions.moveTo(pick.stack));
    }
    const own = pick.stack.free ? pick : { ...pick, index: pick.stack.pieces.length - 1 };
    this.#hold(own.index < 0 || isSamePick(own, held?.pick) ? null : own);
  }

  /**
   * @param {Pick} pick
   * @returns {boolean} Whether it can be dragged.
   */
  #lift(pick) {
    const { stack, index } = pick;
    if (!mayHandle(stack, this.#table) || index < (stack.free ? 0 : Math.max(0, stack.pieces.length - 1))) return false;
    if (!isSamePick(pick, this.#held?.pick)) this.#hold(pick);
    return true;
  }

  /** @param {?Pick} pick */
  #drop(pick) {
    if (!this.#held || !pick || pick.stack === this.#held.pick.stack) return;
    this.#wasDropped = true;
    this.#play(this.#held.actions.moveTo(pick.stack));
  }

  /** @param {string} notation */
  #play(notation) {
    this.#hold(null);
    this.#host.play(notation);
  }

  /** @param {?Pick} pick */
  async #hold(pick) {
    const context = { table: this.#table, info: this.#info, isVeiled: false };
    const actions = pick && actionsFor(pick, context, (notation) => this.#play(notation));
    const held = (this.#held = pick && actions && { pick, targets: /** @type {?Set<string>} */ (null), actions });
    if (this.#bar.matches(":focus-within")) this.#gestures.focus();
    drawActions(this.#bar, actions?.rows ?? this.#idleRows());
    this.#mark();
    if (!held || !mayHandle(held.pick.stack, this.#table)) return;
    const { stack, index } = held.pick;
    const selection = await this.#host
      .selector()?.(stack.cell, index)
      .catch(() => null);
    if (!selection || held !== this.#held) return;
    held.targets = new Set(selection.moves.flatMap(({ cells }) => cells.slice(1).map(cellKey)));
    this.#mark();
  }

  #idleRows() {
    const { viewer } = this.#table;
    if (this.#isVeiled && viewer !== null) {
      const onclick = () => ((this.#isVeiled = false), this.#draw());
      return [[element("button", { className: "main", onclick }, `Show ${seatName(viewer, this.#info)}'s pieces`)]];
    }
    return [[this.#isLive ? "Drag a piece, or pick one to see what you can do with it." : ""]];
  }

  #mark() {
    const { pick, targets } = this.#held ?? {};
    this.#felt.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
    this.#table.stacks.forEach((stack, place) => {
      const { node } = this.#drawn[place];
      node.classList.toggle("target", stack !== pick?.stack && Boolean(targets?.has(cellKey(stack.cell))));
      if (stack === pick?.stack)
        node.querySelector(`[data-index="${pick.index}"]`)?.setAttribute("aria-pressed", "true");
    });
  }
}

/** @param {Stack["cell"]} cell */
const cellKey = ({ row, column }) => `${row},${column}`;

/** @type {(one: Pick, other?: Pick) => boolean} */
const isSamePick = (one, other) => one.stack === other?.stack && one.index === other.index;

/**
 * Whether it looks the same to everyone.
 * @param {Stack} stack
 */
const isBare = ({ pieces, owner }) => pieces.length === 0 && owner === null;

/** @param {Stack} stack */
const hasSecrets = (stack) => stack.pieces.some((piece) => piece.part && isSecret(stack, piece));
