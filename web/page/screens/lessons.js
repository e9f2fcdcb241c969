// Guided walks through recorded games.

import { address, keepAddress, specAddress, wholeNumber } from "../address.js";
import { fill, h, icon } from "../dom.js";
import { isFreeKey } from "../parts/keys.js";
import { posterMaker, tile } from "../parts/posters.js";
import { Table } from "../parts/table.js";
import { sessionFrames } from "../parts/timeline.js";
import { catalogue, fetchJson, openSession } from "../server.js";
import { coalesced } from "../timing.js";
import { button, heading, linkButton } from "../widgets.js";

/** @import { Lesson } from "../../client/protocol.js" */
/** @import { Visit } from "../main.js" */

/** The files of `lessons/`, in the order in which to take them. */
const NAMES = ["override", "lapse", "hostile-world"];

/**
 * @param {string} name
 * @returns {Promise<Lesson>}
 */
const fetchLesson = (name) => fetchJson(`page/lessons/${name}.json`);

/** @param {Visit} visit */
export async function show(visit) {
  const { root, name, signal } = visit;
  if (NAMES.includes(name)) return teach(visit, await fetchLesson(name));
  if (name) throw new Error(`There is no lesson called "${name}".`);
  const poster = posterMaker(signal);
  const [{ games }, lessons] = await Promise.all([catalogue(), Promise.all(NAMES.map(fetchLesson))]);
  const offered = lessons.filter(({ spec }) => games.some(({ name }) => name === spec.game));
  const tiles = offered.map(({ name, title, summary, spec, steps }) =>
    tile({ title, href: address(`lessons/${name}`), text: summary, poster: poster(spec, steps[1].index) }),
  );
  const stage = (/** @type {string} */ title, /** @type {string} */ text) =>
    h("li", {}, h("h2", {}, title), h("p", "muted", text));
  fill(
    root,
    heading("How the gate works", "Whoever plays behind the gate, agent or person, only ever proposes a move."),
    h(
      "ol",
      "trio stages",
      stage("Propose", "Any player will do: a heuristic, a search, a language model, or you."),
      stage("Check", "The gate tests the move against the game's guarantee, and says what it established."),
      stage("Play", "A move that fails gives way to one that passes. If none passes, the gate says so."),
    ),
    tiles.length > 0 && h("h2", {}, "Lessons"),
    h("ul", "trio", tiles),
  );
}

/**
 * @param {Visit} visit
 * @param {Lesson} lesson
 */
async function teach({ root, query, signal }, { name, title, spec, steps }) {
  const session = await openSession(spec, signal);
  const frameAt = sessionFrames(session);
  const table = new Table(session.info, session.frame);
  const clamp = (/** @type {number} */ step) => Math.max(0, Math.min(step, steps.length - 1));
  let place = clamp((wholeNumber(query, "step") ?? 1) - 1);

  const text = h("div", { class: "stack lesson-text", "aria-live": "polite" });
  const [back, next] = [
    button([icon("left"), "Back"], () => turn(-1)),
    button(["Next", icon("right")], () => turn(1), "primary"),
  ];
  const following = NAMES[NAMES.indexOf(name) + 1];
  const onward = following
    ? linkButton("Next lesson", address(`lessons/${following}`), "primary")
    : linkButton("Play it yourself", specAddress("play", { ...spec, agents: ["you"], guarded: true }), "primary");

  const draw = coalesced(async () => {
    const shown = place;
    const step = steps[shown];
    const frame = await frameAt(step.index);
    table.board.marks = (step.cells ?? []).map((cell) => ({ ...cell, overlay: /** @type {const} */ ("selected") }));
    table.show([frame]);
    fill(text, h("h2", "eyebrow", `Step ${shown + 1} of ${steps.length}`), h("p", {}, step.text));
    const hadFocus = document.activeElement === next;
    back.disabled = shown === 0;
    next.hidden = shown === steps.length - 1;
    onward.hidden = !next.hidden;
    if (hadFocus && next.hidden) onward.focus();
    keepAddress(address(`lessons/${name}`, { step: shown + 1 }), signal);
  });

  /** @param {number} by */
  function turn(by) {
    place = clamp(place + by);
    return draw();
  }

  const keyDown = (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && isFreeKey(event)) turn(by);
  };
  addEventListener("keydown", keyDown, { signal });
  fill(table.controls, h("div", "card accented lesson", text, h("div", "row", back, next, onward)));
  await draw();
  fill(root, heading(title), table.element);
}
