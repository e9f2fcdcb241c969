// A line against a limit. The frame is HTML, so that its words keep their size on any screen.

import { h, svg } from "../dom.js";

/**
 * @typedef {object} Axis
 * @property {string} title
 * @property {number[]} ticks In rising order. The first and the last are its ends.
 * @property {(value: number) => string} label
 */

/** @param {Axis} axis */
const scale =
  ({ ticks }) =>
  (/** @type {number} */ value) =>
    (100 * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);

/**
 * @param {object} chart
 * @param {Axis} chart.x
 * @param {Axis} chart.y
 * @param {number[][]} chart.points
 * @param {{y: number, label: string}} chart.limit
 * @param {{x: number, y: number, label: string} | false} chart.mark A point to name.
 */
export function lineChart({ x, y, points, limit, mark }) {
  const [across, up] = [scale(x), scale(y)];
  const line = svg("polyline", {
    points: points.map((point) => `${across(point[0])},${100 - up(point[1])}`).join(" "),
  });
  const plot = h(
    "div",
    "plot",
    y.ticks.map((tick) => h("span", { class: "y-tick", "--y": `${up(tick)}%` }, h("span", {}, y.label(tick)))),
    x.ticks.map((tick) => h("span", { class: "x-tick", "--x": `${across(tick)}%` }, x.label(tick))),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, line),
    h("span", { class: "limit", "--y": `${up(limit.y)}%` }, limit.label),
    mark && h("span", { class: "mark", "--x": `${across(mark.x)}%`, "--y": `${up(mark.y)}%` }, h("b", {}, mark.label)),
  );
  const label = `${y.title}, against ${x.title.toLowerCase()}`;
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": label },
    h("small", {}, y.title),
    plot,
    h("small", {}, x.title),
  );
}
