// How a game stands: the players, the game's own figures, the gate's tally and the latest events.

import { fill, h, svg } from "../dom.js";
import { card, figures } from "../widgets.js";
import { figure, spoken } from "../words.js";

/** @import { Frame, SessionInfo, Sparkline, StandingRow } from "../../client/protocol.js" */

/** @param {StandingRow} row */
function standingBar({ name, value, maximum, text }) {
  const bar = h("div", { class: "bar", "--share": maximum > 0 ? value / maximum : 0 });
  return h("li", {}, h("p", {}, h("b", {}, name), h("span", "muted", text)), bar);
}

/** @param {Sparkline} sparkline */
function sparklineFigure({ label, values }) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, place) => `${place},${(high - value) / (high - low || 1)}`).join(" ");
  const viewBox = `0 -0.1 ${values.length - 1} 1.2`;
  const line = svg("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, svg("polyline", { points }));
  return h("figure", "sparkline", line, h("figcaption", {}, h("small", {}, `${spoken(label)}, lately`)));
}

/**
 * @param {HTMLElement} parent
 * @param {SessionInfo} info
 * @param {Frame} frame
 */
export function drawStanding(parent, info, { panel }) {
  const { counters, stats, standings, sparkline, events } = panel;
  const shown = info.panel.stats_keys.filter((key) => stats && key in stats && stats[key] !== "");
  /** @type {[string, string][]} */
  const tally = [["Moves", figure(counters.moves)]];
  if (info.panel.gated) tally.push(["Accepted", figure(counters.acts)], ["Overridden", figure(counters.overrides)]);
  const lines = events.map(({ number, text, big }) => h("li", big ? "big" : "", h("span", {}, number), text));
  fill(
    parent,
    card(
      "Standing",
      standings.length > 0 && h("ul", "standings", standings.map(standingBar)),
      stats && shown.length > 0 && figures(shown.map((key) => [spoken(key), figure(stats[key])])),
      sparkline && sparkline.values.length > 1 && sparklineFigure(sparkline),
      figures(tally),
    ),
    lines.length > 0 && card("Events", h("ol", "events", lines)),
  );
}
