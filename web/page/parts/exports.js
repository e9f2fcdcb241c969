// Ways to take a game away: as a file, or as a link.

import { h } from "../dom.js";
import { button, notify, textBox } from "../widgets.js";

/** @import { FileFormat, GameInfo, SessionSpec } from "../../client/protocol.js" */

const DOWNLOAD_MS = 60_000;

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (content)]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * Lets those who join a tabletop read the package that its maker brought.
 * @param {GameInfo} game
 * @param {SessionSpec} spec
 */
export function packageButton(game, { rules }) {
  const rule = game.rules.find(({ kind }) => kind === "file");
  const text = rule && rules?.[rule.name];
  if (!rule || typeof text !== "string" || rule.choices.includes(text)) return null;
  return h(
    "p",
    {},
    button("Save the package", () => download(`${rule.name}.yaml`, text), "small"),
  );
}

/**
 * A button for each format that the game has.
 * @param {GameInfo} game
 * @param {(format: FileFormat) => Promise<string | Uint8Array>} write
 */
export function saveButtons(game, write) {
  const save = async (/** @type {FileFormat} */ format) => download(`${game.name}.${format}`, await write(format));
  const formats = /** @type {FileFormat[]} */ (["gdr", game.record_format].filter(Boolean));
  return formats.map((format) => button(`Save .${format}`, () => save(format), "small"));
}

/**
 * @param {string} label
 * @param {string} hash
 */
export function shareBox(label, hash) {
  const box = textBox({ readonly: true, value: new URL(hash, location.href), "aria-label": label });
  const copy = async () => {
    box.select();
    // Browsers keep the clipboard from pages on plain HTTP.
    if (!navigator.clipboard) return notify("The link is selected: copy it from there.");
    await navigator.clipboard.writeText(box.value);
    notify("Copied.");
  };
  return h("div", "field", h("small", {}, label), h("div", "joined", box, button("Copy", copy)));
}
