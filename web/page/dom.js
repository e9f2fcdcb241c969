// Builds elements. Strings only ever become text nodes, so nobody's words can turn into markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {string | Record<string, unknown>} Traits A class list, or attributes and `on…` handlers. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Traits} [traits]
 * @param {Child[]} children
 */
export function h(tag, traits = {}, ...children) {
  return fill(dress(document.createElement(tag), traits), ...children);
}

/**
 * @param {string} tag
 * @param {Traits} [traits]
 * @param {Child[]} children
 */
export function svg(tag, traits = {}, ...children) {
  return fill(dress(document.createElementNS("http://www.w3.org/2000/svg", tag), traits), ...children);
}

/**
 * Replaces an element's children, leaving out the absent ones.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const present = children.flat(2).filter((child) => child || child === 0);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return parent;
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} element
 * @param {Traits} traits
 */
function dress(element, traits) {
  for (const [name, value] of Object.entries(typeof traits === "string" ? { class: traits } : traits)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    // The page's policy bars style attributes, but not custom properties set from a script.
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

const ICONS = {
  check: "m5 12.5 4.5 4.5L19 7",
  cross: "M6 6l12 12M18 6 6 18",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  warning: "M12 4 2.5 20h19zM12 10v4m0 3v.1",
  play: "M7 4.5v15L19 12z",
  pause: "M8 5v14M16 5v14",
  first: "M6 5v14M18 5l-8 7 8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  left: "m15 5-7 7 7 7",
  right: "m9 5 7 7-7 7",
  up: "m5 15 7-7 7 7",
  down: "m5 9 7 7 7-7",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 8l5-3M12 13l8-5M12 18l9-5",
};

/** @typedef {keyof typeof ICONS} IconName */

/**
 * @param {IconName} name
 * @param {string} [label] What it says, unless the text beside it says the same.
 */
export function icon(name, label) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg("svg", { class: `icon ${name}`, viewBox: "0 0 24 24", ...meaning }, svg("path", { d: ICONS[name] }));
}
