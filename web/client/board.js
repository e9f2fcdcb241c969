// Defines <grounded-board>: see docs/javascript.md.

import { paintAnalysis } from "./board/analysis.js";
import { Hands } from "./board/hands.js";
import { paintArrow, paintCursor, paintMarks } from "./board/marks.js";
import { planSteps, stepAt } from "./board/motion.js";
import { Picker } from "./board/picker.js";
import { paintPicking } from "./board/picking.js";
import { checkFrame } from "./board/reading.js";
import { Stage, paintPosition } from "./board/scene.js";
import { Shell } from "./board/shell.js";
import { describeBoard, describeCell, describeChoice, describeMove } from "./board/speech.js";

/**
 * @import { Step } from "./board/motion.js"
 * @import { Selector } from "./board/picker.js"
 * @import { Tabletop } from "./tabletop/tabletop.js"
 * @import { Analysis, Frame, LegalMove, Mark, Point, SessionInfo } from "./protocol.js"
 * @typedef {CustomEvent<{notation: string, legal: ?LegalMove}>} MoveEvent
 * @typedef {CustomEvent<Point>} CellEvent
 * @typedef {import("./elements.js").Tag} Tag Brings in the global declarations.
 */

/** Moves that come faster than this are not read out. */
const SPEECH_GAP_MS = 400;

export class GroundedBoard extends HTMLElement {
  static observedAttributes = ["interactive", "flipped", "whole", "theme"];

  /** @type {?Selector} */
  selector = null;

  #shell = new Shell(this, () => this.#redraw());
  #hands = new Hands(this.#shell.canvas, {
    stage: () => this.#stage,
    picker: () => this.#picker,
    picked: (cell) => this.interactive && this.#fire("cell", cell),
    reached: (cell) => this.#frame && this.#shell.say(describeCell(this.#frame.board, cell, this.#info, this.#picker)),
    changed: () => this.#redraw(),
  });
  /** @type {?Frame} */
  #frame = null;
  /** @type {?SessionInfo} */
  #info = null;
  /** @type {?Stage} */
  #stage = null;
  #stageKey = "";
  /** @type {?Picker} */
  #picker = null;
  /** @type {?Analysis} */
  #analysis = null;
  /** @type {Mark[]} */
  #marks = [];
  /** @type {?{steps: Step[], start: number, finish: () => void}} */
  #animation = null;
  /** @type {?Tabletop} Loaded when a frame first has a table. */
  #tabletop = null;
  #showings = 0;
  #isDrawDue = false;
  #shownAt = -Infinity;

  constructor() {
    super();
    this.addEventListener("keydown", (event) => this.interactive && this.#stage && this.#hands.key(event));
    this.addEventListener("blur", () => this.#redraw());
  }

  /** The frame last shown. */
  get frame() {
    return this.#frame;
  }

  get analysis() {
    return this.#analysis;
  }

  set analysis(analysis) {
    this.#analysis = analysis;
    this.#redraw();
  }

  get marks() {
    return this.#marks;
  }

  set marks(marks) {
    this.#marks = marks ?? [];
    this.#redraw();
  }

  get interactive() {
    return this.hasAttribute("interactive");
  }

  set interactive(isOn) {
    this.toggleAttribute("interactive", Boolean(isOn));
  }

  /** @returns {?string} `dark` or `light`; null follows `color-scheme`. */
  get theme() {
    return this.getAttribute("theme");
  }

  set theme(theme) {
    if (theme) this.setAttribute("theme", theme);
    else this.removeAttribute("theme");
  }

  connectedCallback() {
    this.#shell.connect();
    this.#arrange();
  }

  disconnectedCallback() {
    this.#shell.disconnect();
    this.#animation?.finish();
  }

  attributeChangedCallback() {
    this.#arrange();
  }

  /**
   * Draws a frame. If it follows the last one, its stills and arrows play first.
   * @param {Frame} frame
   * @param {{info?: ?SessionInfo, animate?: boolean, duration?: number}} [options]
   * @returns {Promise<void>} Resolves when the frame stands, or another takes its place.
   */
  async show(frame, { info = this.#info, animate = true, duration } = {}) {
    checkFrame(frame);
    const showing = ++this.#showings;
    if (frame.table && !this.#tabletop) await this.#loadTabletop();
    if (showing !== this.#showings) return;
    if (frame.table) this.#tabletop?.check(frame.table);
    const [previous, stage, now] = [this.#frame, this.#stage, performance.now()];
    if (frame === previous && info === this.#info) return;
    this.#animation?.finish();
    [this.#frame, this.#info] = [frame, info];
    this.#arrange(animate);
    if (frame.table && previous?.index === frame.index - 1) this.#shell.say(describeMove(frame, info));
    if (frame.board.focus) this.#stage?.camera.follow(this.#stage.geometry.centre(frame.board.focus));
    if (!previous || !stage || stage !== this.#stage || frame.index !== previous.index + 1) return;
    const isNews =
      frame.to_move === null || (!info?.controls && (frame.awaiting_input || now - this.#shownAt > SPEECH_GAP_MS));
    if (isNews) this.#shell.say(describeMove(frame, info));
    this.#shownAt = now;
    if (animate && this.#shell.mayAnimate) await this.#play(planSteps(previous.board, frame, stage.look, duration));
  }

  /**
   * A cell's centre in the viewport. On a board that scrolls, it is brought into sight.
   * @param {Point} cell
   */
  locate(cell) {
    if (!this.#stage) throw new Error("the board shows no cells");
    this.#stage.camera.follow(this.#stage.geometry.centre(cell));
    this.#fit(this.#stage);
    this.#redraw();
    return this.#stage.inViewport(cell);
  }

  async #loadTabletop() {
    const { Tabletop } = await import("./tabletop/tabletop.js");
    this.#tabletop ??= new Tabletop(/** @type {ShadowRoot} */ (this.shadowRoot), {
      selector: () => this.selector,
      play: (notation) => this.#fire("move", { notation, legal: null }),
    });
  }

  /** Brings the stage, the picker and the element's semantics into line with the frame and the attributes. */
  #arrange(animate = false) {
    const [frame, info, isFlipped] = [this.#frame, this.#info, this.hasAttribute("flipped")];
    if (frame?.table) {
      [this.#stage, this.#picker] = [null, null];
      this.#shell.clear(info?.title ?? "Tabletop");
      const mayAnimate = animate && this.#shell.mayAnimate;
      return this.#tabletop?.show(frame, { info, isInteractive: this.interactive, mayAnimate });
    }
    if (this.isConnected) this.#shell.describe(frame ? describeBoard(frame, info) : "Game board", this.interactive);
    if (!frame) return;
    const { look, key } = Stage.classify(frame.board, info);
    if (!this.#stage || this.#stageKey !== key + isFlipped) {
      [this.#stage, this.#stageKey] = [
        new Stage(this.#shell.canvas, frame.board, { info, look, isFlipped }),
        key + isFlipped,
      ];
      this.#hands.cursor = null;
      this.#shell.shape(this.#stage.geometry.size);
    }
    this.#stage.info = info;
    if (!this.interactive || frame.legal_moves.length === 0) {
      this.#picker = null;
    } else if (this.#picker?.frame !== frame) {
      this.#picker = new Picker(frame, look, {
        selector: () => this.selector,
        play: (legal) => this.#picker?.frame === frame && this.#fire("move", { notation: legal.notation, legal }),
        changed: () => this.#redraw(),
      });
      if (this.#hands.isTyping) this.#picker.point(this.#hands.cursor);
    }
    this.#redraw();
  }

  /**
   * It ends by a timer, since a hidden page gets no animation frames.
   * @param {Step[]} steps
   * @returns {Promise<void> | undefined}
   */
  #play(steps) {
    if (steps.length === 0) return;
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        this.#animation = null;
        this.#redraw();
        resolve();
      };
      const timer = setTimeout(
        finish,
        steps.reduce((sum, { ms }) => sum + ms, 0),
      );
      this.#animation = { steps, start: performance.now(), finish };
    });
  }

  /**
   * @param {string} type
   * @param {unknown} detail
   */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }

  /** @param {Stage} stage */
  #fit(stage) {
    const hasRoom = this.#shell.measure();
    if (hasRoom) stage.fit(!this.hasAttribute("whole"));
    return hasRoom;
  }

  #redraw() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      if (this.#frame && this.#stage && this.#fit(this.#stage)) this.#draw(this.#frame, this.#stage);
    });
  }

  /**
   * @param {Frame} frame
   * @param {Stage} stage
   */
  #draw(frame, stage) {
    const [picker, hands] = [this.#picker, this.#hands];
    const { step, progress } = stepAt(this.#animation);
    const scene = stage.begin(step?.board ?? frame.board, this.#shell.isDark);
    paintPosition(scene, step?.movers ?? [], progress, (hands.dragged && picker?.selection?.piece) ?? null);
    if (step) {
      frame.arrows.forEach((arrow) => paintArrow(scene, arrow));
      this.#redraw();
    } else {
      if (this.#analysis) paintAnalysis(scene, this.#analysis, frame.to_move ?? 0);
      paintMarks(scene, this.#marks);
      if (picker) paintPicking(scene, picker, hands.dragged);
    }
    if (hands.cursor && hands.isTyping && this.matches(":focus")) paintCursor(scene, hands.cursor);
    const busy = picker?.choice?.cell ?? hands.cursor ?? frame.board.focus;
    if (stage.camera.isScrolling) stage.paintMap(scene, busy ? stage.geometry.centre(busy) : { x: 0, y: 0 });
    this.#shell.finish({
      caption: describeChoice(picker),
      isPointing: Boolean(picker?.shown),
      takesDrags:
        this.interactive &&
        Boolean(stage.camera.isScrolling || stage.isSteered || picker?.isSteered || picker?.movesPieces),
      look: stage.look,
    });
  }
}

if (!customElements.get("grounded-board")) customElements.define("grounded-board", GroundedBoard);
