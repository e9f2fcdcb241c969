// The exact odds of the Tetris pieces to come, given only what the player has seen.

import { themes } from "../../client/tokens.js";
import { fill, h } from "../dom.js";
import { coalesced } from "../timing.js";
import { card, messageOf } from "../widgets.js";

/** @import { SessionInfo, SupplyReply } from "../../client/protocol.js" */

const DEPTH = 8;
const GAP_MS = 400;

/** @param {string} kind A piece's letter, or `ended`. */
function colourOf(kind) {
  const [light, dark] = [themes.light, themes.dark].map(({ cells }) => Object(cells)[`block_${kind.toLowerCase()}`]);
  return light && `light-dark(${light}, ${dark})`;
}

/** @param {SupplyReply["pieces"]} pieces */
function oddsList(pieces) {
  const chance = (/** @type {[string, string]} */ [kind, odds]) =>
    h("span", "odds", h("b", { class: "piece", "--tone": colourOf(kind) }, kind), odds !== "1" && odds);
  const firstUnsure = pieces.findIndex((odds) => Object.keys(odds).length > 1);
  const known = firstUnsure < 0 ? pieces : pieces.slice(0, firstUnsure);
  const row = (/** @type {string} */ name, /** @type {[string, string][]} */ chances) =>
    h("li", {}, h("small", {}, name), h("p", {}, chances.map(chance)));
  return h(
    "ol",
    "supply",
    known.length > 0 && row("Sure", known.flatMap(Object.entries)),
    pieces.slice(known.length).map((odds, place) => row(`+${known.length + place + 1}`, Object.entries(odds))),
  );
}

/**
 * Call `update` when the position changes. In any other game there is nothing to see.
 * @param {SessionInfo} info
 * @param {(depth: number) => Promise<SupplyReply>} ask
 */
export function supplyView(info, ask) {
  const element = h("div", "stack");
  const update = coalesced(async () => {
    if (info.game !== "tetris") return;
    const content = await ask(DEPTH).then(
      ({ pieces }) => oddsList(pieces),
      (error) => h("small", {}, messageOf(error)),
    );
    fill(element, card("Pieces to come", content));
  }, GAP_MS);
  return { element, update };
}
