// The controls and blocks that every screen shares.

import { h, icon } from "./dom.js";

/** @import { Child, IconName } from "./dom.js" */
/** @typedef {string | [value: string, label: string]} Choice */

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {string} [style]
 */
export function button(label, onclick, style = "") {
  return h("button", { type: "button", class: `button ${style}`, onclick: () => onclick() }, label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return Object.assign(button(icon(name), onclick, "square"), { ariaLabel: label, title: label });
}

/**
 * @param {Child} label
 * @param {string} href
 * @param {string} [style]
 */
export function linkButton(label, href, style = "") {
  return h("a", { class: `button ${style}`, href }, label);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} [onchange]
 */
export function toggle(label, checked, onchange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onchange?.(input.checked));
  return Object.assign(h("label", "switch", input, label), { input });
}

/**
 * @param {Choice[]} choices
 * @param {string} value
 * @param {(value: string) => unknown} [onchange]
 */
export function menu(choices, value, onchange) {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  const options = pairs.map(([name, label]) => h("option", { value: name, selected: name === value }, label));
  const select = h("select", {}, options);
  select.addEventListener("change", () => onchange?.(select.value));
  return select;
}

/**
 * @param {Record<string, unknown>} attributes
 * @param {(value: string) => unknown} [oninput]
 */
export function textBox(attributes, oninput) {
  const input = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
  input.addEventListener("input", () => oninput?.(input.value.trim()));
  return input;
}

/** In characters. A longer one, such as a hash, gets a line to itself. */
const LONGEST_FIGURE = 12;

let fieldCount = 0;

/**
 * A control with its caption and help.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [help]
 */
export function field(label, control, help) {
  control.id = `field-${++fieldCount}`;
  const hint = help ? h("small", { id: `${control.id}-help` }, help) : null;
  if (hint) control.setAttribute("aria-describedby", hint.id);
  return h("div", "field", h("label", { for: control.id }, label), control, hint);
}

/**
 * @param {string} style
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(style, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: style, onsubmit }, ...children);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...children);
}

/**
 * A screen's title, which also names the tab.
 * @param {string} title
 * @param {Child} [lead]
 */
export function heading(title, lead) {
  document.title = `${title} · grounded-decision`;
  return h("header", "heading", h("h1", {}, title), lead && h("p", {}, lead));
}

/**
 * @param {[name: string, value: Child][]} entries
 * @param {string} [style]
 */
export function definitions(entries, style = "definitions") {
  return h(
    "dl",
    style,
    entries.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
}

/** @param {[name: string, value: Child][]} entries */
export function figures(entries) {
  const list = definitions(entries, "figures");
  for (const { parentElement, textContent, classList } of list.querySelectorAll("dd")) {
    if (/\p{L}{4}|\w{20}/u.test(textContent ?? "")) classList.add("words");
    parentElement?.classList.toggle("long", String(textContent).length > LONGEST_FIGURE);
  }
  return list;
}

/**
 * A table that scrolls sideways on a narrow screen.
 * @param {string} name
 * @param {string[]} columns
 * @param {Child[][]} rows
 */
export function dataTable(name, columns, rows) {
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      columns.map((column) => h("th", { scope: "col" }, column)),
    ),
  );
  const body = h(
    "tbody",
    {},
    rows.map((row) =>
      h(
        "tr",
        {},
        row.map((cell) => h("td", {}, cell)),
      ),
    ),
  );
  const table = h("table", { "aria-label": name }, head, body);
  return h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": name }, table);
}

/** @type {Record<string, ((message: string) => string) | undefined>} The server words these for programmers. */
const REFUSALS = {
  no_guests: () => "This server takes no guests. Sign in on its site, and then reload this page.",
  bad_token: (message) => `You are not signed in: ${message}. Sign in again, and then reload this page.`,
  banned: () => "You are banned from this server.",
  muted: () => "You are muted on this server, so your message was not sent.",
  not_allowed: (message) => `That is switched off here: ${message}.`,
};

/** @param {unknown} error */
export function messageOf(error) {
  const { reason, message } = Object(error);
  const plainly = REFUSALS[reason];
  if (plainly) return plainly(message);
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function problem(error) {
  return h("p", { class: "problem", role: "alert" }, icon("warning"), messageOf(error));
}

const NOTICE_MS = 6000;
let noticeTimer = 0;

/**
 * Shows a line at the foot of the window for a few seconds.
 * @param {string} text
 */
export function notify(text) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}
