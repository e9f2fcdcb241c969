// The controls for the piece that is held. Each writes a move in the tabletop's notation.

import { element } from "./element.js";
import { FACINGS, isSecret, mayHandle, pieceName, pieceNotes, seatName } from "./stacks.js";

/**
 * @import { Stack } from "../protocol.js"
 * @import { Context } from "./stacks.js"
 * @import { Pick } from "./tabletop.js"
 * @typedef {(Node | string | false | null)[]} Row
 */

const TURNS = { face: "Turn face up", back: "Turn face down", standing: "Stand", tap: "Tap" };

/** @type {(ariaLabel: string, choices: string[][]) => HTMLSelectElement} */
const menu = (ariaLabel, choices) =>
  element("select", { ariaLabel }, ...choices.map(([value, label]) => element("option", { value }, label)));

/** @type {(ariaLabel: string, properties: object) => HTMLInputElement} */
const box = (ariaLabel, properties) =>
  element("input", { ariaLabel, autocomplete: "off", autocapitalize: "off", spellcheck: false, ...properties });

/**
 * @param {Pick} pick
 * @param {Context} context
 * @param {(notation: string) => void} play
 */
export function actionsFor({ stack, index }, context, play) {
  const { table, info } = context;
  const { path, pieces, free } = stack;
  const piece = pieces[index];
  const address = free ? `${path}@${index}` : path;
  /** @type {(label: string, notation: () => string, ...fields: HTMLElement[]) => HTMLElement} */
  const action = (label, notation, ...fields) => {
    const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), play(notation().trim()));
    return element("form", { onsubmit }, element("button", {}, label), ...fields);
  };

  const count = box("How many", { type: "number", min: 1, max: pieces.length, value: 1 });
  const facing = menu("Lay it", [["", "as it lies"], ...Object.entries(FACINGS)]);
  const moveTo = (/** @type {Stack} */ target) =>
    ["move", address, target.path, count.value !== "1" && count.value, facing.value].filter(Boolean).join(" ");
  const isPile = !free && pieces.length > 1;
  const hands = table.stacks.filter((other) => other.owner !== null && other !== stack);
  const hand = menu(
    "Deal to",
    hands.map(({ path, owner }, place) => [String(place), `to ${seatName(Number(owner), info)}, ${path}`]),
  );
  const others = (info?.seats ?? []).filter(({ seat }) => seat !== table.viewer);
  const audience = menu("Show to", [
    ...others.map(({ seat, player }) => [String(seat), `to ${player}`]),
    ["all", "to everyone"],
  ]);
  const value = box("Claim that it is", { required: true, size: 7, placeholder: "what it is" });
  const mode = menu(
    "Convert to",
    ["counter", "objective"].map((mode) => [mode, `to ${mode}`]),
  );
  const properties = box("Properties", { size: 9, placeholder: "points=2" });

  const name = element("b", {}, pieceName(piece));
  const notes = [piece.part && `id ${piece.part.id}`, ...pieceNotes(piece, context)].filter(Boolean);
  const about = [name, element("span", { className: "notes" }, notes.join(", "))];
  const telling = [
    action("Claim", () => `claim ${address} ${value.value}`, value),
    piece.part && action("Observe", () => `observe ${address}`),
  ];
  if (!mayHandle(stack, table)) return { moveTo, rows: [about, telling] };
  const turns = piece.facings.filter((other) => other !== piece.facing);
  const handling = [
    element("span", { className: "set" }, "Move", isPile && count, facing),
    isPile && hands.length > 0 && action("Deal", () => moveTo(hands[hand.selectedIndex]), hand),
    ...turns.map((other) => action(TURNS[other], () => `turn ${address} ${other}`)),
    pieces.length > 1 && action("Shuffle", () => `shuffle ${path}`),
    !piece.part && action("Peek", () => `peek ${address}`),
    isSecret(stack, piece) && action("Show", () => `show ${address} ${audience.value}`, audience),
  ];
  const convert = action("Convert", () => `convert ${address} ${mode.value} ${properties.value}`, mode, properties);
  return { moveTo, rows: [about, [...handling, ...telling, convert]] };
}

/**
 * @param {HTMLElement} bar
 * @param {Row[]} rows
 */
export const drawActions = (bar, rows) => bar.replaceChildren(...rows.map((row) => element("div", {}, ...row)));
