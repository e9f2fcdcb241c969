// Estimates with their 95% intervals, drawn in a table's cells on one shared scale.

import { h } from "../dom.js";
import { figure } from "../words.js";

/** @typedef {{value: number, low: number, high: number}} Estimate */

/**
 * @param {Estimate[]} estimates
 * @param {{span?: number[], line?: number}} [options] Values that the scale must hold, and one to rule a line at.
 */
export function intervalPlots(estimates, { span = [], line } = {}) {
  const ends = [...span, ...estimates.flatMap(({ low, high }) => [low, high]), ...(line === undefined ? [] : [line])];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const place = (/** @type {number} */ value) => `${most > least ? (100 * (value - least)) / (most - least) : 50}%`;
  return estimates.map(({ value, low, high }) =>
    h(
      "div",
      { class: "interval", role: "img", "aria-label": `${figure(value)}, from ${figure(low)} to ${figure(high)}` },
      line !== undefined && h("i", { class: "rule", "--at": place(line) }),
      h("i", { class: "range", "--at": place(low), "--to": place(high) }),
      h("i", { class: "dot", "--at": place(value) }),
    ),
  );
}
