// The gate's side of a move: what was proposed, each check with its evidence, and the verdict.

import { fill, h, icon } from "../dom.js";
import { definitions } from "../widgets.js";
import { figure, spoken } from "../words.js";

/** @import { Check, Frame, MoveDecision, Verdict } from "../../client/protocol.js" */
/** @import { IconName } from "../dom.js" */
/** @typedef {{index: number, decision: MoveDecision}} Entry */

/** @type {Record<Verdict, [IconName, string]>} */
const VERDICTS = { act: ["check", "Passed"], degrade: ["swap", "Overridden"], abstain: ["warning", "No safe move"] };

/**
 * @param {Verdict} verdict
 * @param {string} [text]
 */
export function verdictBadge(verdict, text = VERDICTS[verdict][1]) {
  return h("span", `badge ${verdict}`, icon(VERDICTS[verdict][0]), text);
}

/** @param {Check[]} checks */
export function checkList(checks) {
  const item = (/** @type {Check} */ { name, passed, explanation }) => {
    const word = passed ? "passed" : "failed";
    const evidence = h("p", {}, h("b", {}, spoken(name)), h("span", {}, explanation));
    return h("li", word, icon(passed ? "check" : "cross", word), evidence);
  };
  return h("ul", "checks", checks.map(item));
}

/**
 * @param {string} proposal
 * @param {string} played
 * @param {string} [verb]
 */
export function replacement(proposal, played, verb = "Played") {
  return definitions(
    [
      ["Proposed", h("s", {}, proposal)],
      [verb, h("b", {}, played)],
    ],
    "replacement",
  );
}

/** @param {string} text */
export const lapseNote = (text) =>
  h("p", "callout abstain", icon("warning"), h("span", {}, h("b", {}, "Lapse: "), text));

/**
 * Whether the gate did more than let the move through.
 * @param {Frame} frame
 */
export function isIntervention({ decision }) {
  return Boolean(decision?.verdict && (decision.verdict !== "act" || decision.lapse));
}

/**
 * @param {Entry} entry
 * @param {{brief?: boolean}} [options] A brief card leaves out the agent's own remarks and figures.
 */
export function decisionCard({ index, decision }, { brief = false } = {}) {
  const { verdict, proposal, move, lapse, notes } = decision;
  // In a room every person is "you".
  const mover = decision.agent === "you" ? decision.player : `${decision.player}, ${decision.agent}`;
  const metrics = Object.entries(decision.metrics).map(([name, value]) => `${spoken(name)} ${figure(value)}`);
  const remarks = brief ? [] : [...notes, metrics.join(" · ")].filter(Boolean);
  return h(
    "article",
    `card decision ${verdict ?? ""}`,
    h(
      "header",
      {},
      h("p", {}, h("b", {}, `Move ${index}`), h("span", "muted", ` · ${mover}`)),
      verdict ? verdictBadge(verdict) : h("span", "badge", "No gate"),
    ),
    proposal && proposal !== move ? replacement(proposal, move) : h("p", "played", move),
    decision.checks.length > 0 && checkList(decision.checks),
    lapse && lapseNote(lapse),
    remarks.length > 0 &&
      h(
        "div",
        "remarks",
        remarks.map((remark) => h("small", {}, remark)),
      ),
  );
}

/** @param {Entry | undefined} entry */
function gistOf(entry) {
  if (!entry?.decision.verdict) return null;
  const { verdict, player, proposal, move } = entry.decision;
  return [verdictBadge(verdict), h("span", {}, `${player}: `, proposal !== move && [h("s", {}, proposal), " "], move)];
}

/** The latest decisions. An answer comes too soon to read the one before it, so that stays too. */
export class DecisionLog {
  element = h("section", { class: "stack decisions", "aria-label": "Decisions" });
  /** The gist in one line, for a screen so narrow that the cards are out of sight. */
  gist = h("p", "gist");
  /** @type {Entry[]} The last two seats' moves, newest first. */
  #latest = [];
  /** @type {Entry | undefined} */
  #intervention;
  #index = 0;

  /** @param {Frame} frame */
  add(frame) {
    const { index, decision } = frame;
    if (index === this.#index && this.#latest.length > 0) return;
    if (index !== this.#index + 1) [this.#latest, this.#intervention] = [[], undefined];
    this.#index = index;
    if (!decision) return;
    const entry = { index, decision };
    this.#latest = [entry, ...this.#latest.filter((other) => other.decision.seat !== decision.seat)].slice(0, 2);
    if (isIntervention(frame)) this.#intervention = entry;
  }

  draw() {
    const earlier = this.#intervention && !this.#latest.includes(this.#intervention) && this.#intervention;
    const gated = this.#latest.filter(({ decision }) => decision.verdict);
    fill(this.gist, gistOf(gated.findLast(({ decision }) => decision.verdict !== "act") ?? gated[0]));
    const bySeat = this.#latest.toSorted((one, other) => one.decision.seat - other.decision.seat);
    fill(
      this.element,
      bySeat.map((entry) => decisionCard(entry)),
      bySeat.length === 0 &&
        h("p", "card waiting", "Each move will show here, with the gate's checks and their evidence."),
      earlier && [h("h2", "eyebrow", "When the gate last stepped in"), decisionCard(earlier, { brief: true })],
    );
  }
}
