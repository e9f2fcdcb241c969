// The board's element apart from its picture: shadow tree, size, theme and semantics.

/** @import { Spot } from "./paint.js" */

const sheet = new CSSStyleSheet();
// The probe's colour follows color-scheme, and its transition tells when that changes.
sheet.replaceSync(`
  :host { display: block; position: relative; -webkit-user-select: none; user-select: none; -webkit-tap-highlight-color: transparent }
  :host([hidden]) { display: none }
  :host([role="group"]) canvas, :host(:not([role="group"])) .tabletop { display: none }
  :host([theme="dark"]) { color-scheme: dark }
  :host([theme="light"]) { color-scheme: light }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; -webkit-touch-callout: none }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
  .probe { color: light-dark(#000, #fff); transition: color 1ms; forced-color-adjust: none }
  .caption {
    position: absolute; inset: 0.5em 1em auto; width: fit-content; margin: auto; padding: 0.3em 0.8em; border-radius: 1em;
    font: 0.8rem system-ui, sans-serif; text-align: center; color: #fff; background: #161a24; pointer-events: none;
  }
  .caption:empty { display: none }
`);

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(className: string, role?: string) => HTMLElement} */
const part = (className, role) => Object.assign(document.createElement("div"), { className, role: role ?? null });

export class Shell {
  canvas = document.createElement("canvas");

  #host;
  #resizes;
  #ownSheet = new CSSStyleSheet();
  #probe = part("unseen probe");
  #status = part("unseen", "status");
  #caption = part("caption");
  /** @type {?{width: number, height: number, isDark: boolean}} Null when it has to be read again, which costs a layout. */
  #measured = null;

  /**
   * @param {HTMLElement} host
   * @param {() => void} onChange Called when the size or the theme changes.
   */
  constructor(host, onChange) {
    const forget = () => ((this.#measured = null), onChange());
    const root = host.attachShadow({ mode: "open" });
    this.#host = host;
    this.#resizes = new ResizeObserver(forget);
    this.#probe.addEventListener("transitionend", forget);
    this.canvas.ariaHidden = this.#caption.ariaHidden = "true";
    root.adoptedStyleSheets = [sheet, this.#ownSheet];
    root.append(this.canvas, this.#caption, this.#status, this.#probe);
  }

  get isDark() {
    return this.#measured?.isDark ?? false;
  }

  get mayAnimate() {
    return this.#host.isConnected && !document.hidden && !reducedMotion.matches;
  }

  connect() {
    this.#resizes.observe(this.#host);
  }

  disconnect() {
    this.#resizes.disconnect();
  }

  /** @param {Spot} size The board's, which gives the element a height if its page does not. */
  shape({ x, y }) {
    this.#ownSheet.replaceSync(`:host { aspect-ratio: ${x} / ${y} }`);
    this.#measured = null;
  }

  /** Sizes the canvas, and says whether there is any room to draw in. */
  measure() {
    const host = this.#host;
    this.#measured ??= {
      width: host.clientWidth,
      height: host.clientHeight,
      isDark: getComputedStyle(this.#probe).color.includes("255"),
    };
    const [width, height] = [this.#measured.width, this.#measured.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    return width > 0 && height > 0;
  }

  /**
   * A board that has once taken moves stays focusable, so that the focus outlasts the other side's turn.
   * @param {string} label
   * @param {boolean} isInteractive
   */
  describe(label, isInteractive) {
    const host = this.#host;
    if (isInteractive && !host.hasAttribute("tabindex")) host.tabIndex = 0;
    const takesKeys = host.hasAttribute("tabindex");
    Object.assign(host, { role: takesKeys ? "application" : "img", ariaLabel: label });
    host.ariaDescription = takesKeys
      ? "Use the arrow keys, and Enter or Space. F flags a cell or shows another move."
      : null;
  }

  /**
   * Makes way for a tabletop, which has a height and controls of its own.
   * @param {string} label
   */
  clear(label) {
    this.#host.removeAttribute("tabindex");
    Object.assign(this.#host, { role: "group", ariaLabel: label, ariaDescription: null });
    this.#ownSheet.replaceSync("");
    this.#caption.textContent = "";
  }

  /** @param {string} text */
  say(text) {
    this.#status.textContent = text;
  }

  /** @param {{caption: string, isPointing: boolean, takesDrags: boolean, look: string}} picture */
  finish({ caption, isPointing, takesDrags, look }) {
    if (this.#caption.textContent !== caption) this.#caption.textContent = caption;
    if (this.canvas.dataset.look !== look) this.canvas.dataset.look = look;
    Object.assign(this.canvas.style, {
      cursor: isPointing ? "pointer" : "",
      touchAction: takesDrags ? "none" : "manipulation",
    });
  }
}
