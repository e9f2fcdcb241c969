// The gate beyond games: `learn`, `runtime` and `monitor`, each on made-up data that the reader varies.

import { fill, h } from "../dom.js";
import { lineChart } from "../parts/chart.js";
import { checkList, lapseNote, replacement, verdictBadge } from "../parts/evidence.js";
import { sharedClient } from "../server.js";
import { coalesced } from "../timing.js";
import { field, figures, heading, menu, problem } from "../widgets.js";
import { capital, figure, percent } from "../words.js";

/** @import { Client } from "../../client/client.js" */
/** @import { Rule, Scalar } from "../../client/protocol.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../main.js" */

const STREAM_LENGTH = 1000;
const DRIFT_AT = 400;
const ALPHA = 0.05;
/** @type {Rule[]} */
const PAYMENT_RULES = [
  { name: "funded", field: "amount", op: "<=", fact: "balance" },
  { name: "within_limit", field: "amount", op: "<=", value: 500 },
  { name: "known_currency", field: "currency", op: "in", value: ["EUR", "USD"] },
];
const SMALL_PAYMENT = 50;

/** @param {Visit} visit */
export async function show({ root }) {
  const client = await sharedClient();
  fill(
    root,
    heading(
      "The gate beyond games",
      "Three requests put any model behind the same gate. The data here is made up; the answers come from this server.",
    ),
    learnDemo(client),
    runtimeDemo(client),
    monitorDemo(client),
  );
}

/** The same numbers from 0 to 1 on each call, so that a slider changes only what it names. */
function fixedDraws() {
  let state = 2026;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/**
 * @param {string} label
 * @param {{min: number, max: number, step: number, value: number}} range
 * @param {(value: number) => string} [format]
 */
function slider(label, range, format = figure) {
  const input = h("input", { type: "range", ...range, oninput: showValue });
  const reading = h("b", { "aria-hidden": "true" });
  function showValue() {
    input.ariaValueText = reading.textContent = format(input.valueAsNumber);
  }
  showValue();
  const element = field(label, input);
  element.children[0].append(reading);
  element.classList.add("slider");
  return { element, value: () => input.valueAsNumber };
}

/**
 * @param {{request: string, title: string, lead: string}} about
 * @param {HTMLElement[]} fields
 * @param {() => Promise<Child[]>} answer Asked again whenever a field changes.
 */
function demo({ request, title, lead }, fields, answer) {
  const output = h("div", "stack");
  const update = coalesced(async () => fill(output, ...(await answer().catch((error) => [problem(error)]))));
  update();
  const intro = [h("p", {}, h("code", "badge", request)), h("h2", {}, title), h("p", "muted", lead)];
  return h(
    "section",
    { class: "card demo split", "aria-label": title },
    h("div", { class: "stack", oninput: update }, intro, fields),
    output,
  );
}

/** @param {Client} client */
function learnDemo(client) {
  const count = slider("Past predictions", { min: 50, max: 5000, step: 50, value: 2000 });
  const risk = slider("Error rate allowed", { min: 0.01, max: 0.25, step: 0.01, value: 0.1 }, percent);
  const about = {
    request: "learn",
    title: "Learn when to trust it",
    lead: "A model scores its own answers. From its record, find the lowest score at which it may act, with 95% confidence.",
  };
  return demo(about, [count.element, risk.element], async () => {
    const draw = fixedDraws();
    const examples = Array.from({ length: count.value() }, () => {
      const score = Math.round(draw() * 1000) / 1000;
      return { score, correct: draw() > 0.7 * (1 - score) ** 2 };
    });
    const { threshold, coverage, bound, errors, accepted, curve, explanation } = await client.request({
      type: "learn",
      examples,
      risk: risk.value(),
    });
    const chart = lineChart({
      x: { title: "Share of cases acted on", ticks: [0, 0.25, 0.5, 0.75, 1], label: percent },
      y: { title: "Bound on the error rate", ticks: [0, 0.1, 0.2, 0.3, 0.4], label: percent },
      points: curve.map((point) => [point.coverage, point.bound]),
      limit: { y: risk.value(), label: "allowed" },
      mark: bound !== null && { x: coverage, y: bound, label: "threshold" },
    });
    const found = figures([
      ["Threshold", threshold === null ? "None" : figure(threshold)],
      ["Coverage", percent(coverage)],
      ["Accepted", figure(accepted)],
      ["Errors", figure(errors)],
    ]);
    return [chart, found, h("p", {}, capital(explanation))];
  });
}

/** @param {Client} client */
function runtimeDemo(client) {
  const amount = slider("Amount proposed", { min: 10, max: 800, step: 10, value: 320 });
  const balance = slider("Balance", { min: 0, max: 800, step: 10, value: 200 });
  const currency = menu(["EUR", "USD", "XYZ"], "EUR");
  const about = {
    request: "runtime",
    title: "Run it behind checks",
    lead: `The model proposes a payment. If that fails a check, the fallback is to pay ${SMALL_PAYMENT} now.`,
  };
  const payment = (/** @type {Record<string, Scalar | undefined>} */ { amount, currency }) =>
    `Pay ${amount} ${currency}`;
  return demo(about, [amount.element, balance.element, field("Currency", currency)], async () => {
    const proposal = { amount: amount.value(), currency: currency.value };
    const cases = [
      { proposal, facts: { balance: balance.value() }, fallbacks: [{ ...proposal, amount: SMALL_PAYMENT }] },
    ];
    const [{ verdict, action, checks, lapse }] = (
      await client.request({ type: "runtime", checks: PAYMENT_RULES, cases })
    ).decisions;
    return [
      h("p", {}, verdictBadge(verdict, verdict === "abstain" ? "No safe action" : undefined)),
      verdict === "act"
        ? h("p", "played", payment(proposal))
        : replacement(payment(proposal), action ? payment(action) : "Nothing", "Done"),
      checkList(checks),
      lapse && lapseNote(lapse),
    ];
  });
}

/** @param {Client} client */
function monitorDemo(client) {
  const promised = slider("Error rate promised", { min: 0.02, max: 0.2, step: 0.01, value: 0.1 }, percent);
  const drifted = slider(`True rate after case ${DRIFT_AT}`, { min: 0, max: 0.5, step: 0.01, value: 0.22 }, percent);
  const about = {
    request: "monitor",
    title: "Watch that the promise holds",
    lead: `The model keeps its promise for ${DRIFT_AT} cases, and then drifts. You may look after every case: false alarms stay under ${percent(ALPHA)}.`,
  };
  return demo(about, [promised.element, drifted.element], async () => {
    const [draw, rate] = [fixedDraws(), promised.value()];
    const outcomes = Array.from({ length: STREAM_LENGTH }, (_, place) =>
      Number(draw() < (place < DRIFT_AT ? rate : drifted.value())),
    );
    const { alarm_at, trace, mean, low, high, explanation } = await client.request({
      type: "monitor",
      outcomes,
      rate,
      alpha: ALPHA,
    });
    const alarmLevel = Math.log10(1 / ALPHA);
    const chart = lineChart({
      x: { title: "Cases seen", ticks: [0, 200, 400, 600, 800, STREAM_LENGTH], label: figure },
      y: { title: "Evidence against the promise", ticks: [-2, -1, 0, 1, 2, 3], label: (power) => figure(10 ** power) },
      points: trace.map((evidence, place) => [place + 1, Math.log10(evidence || Number.EPSILON)]),
      limit: { y: alarmLevel, label: "alarm" },
      mark: alarm_at !== null && { x: alarm_at, y: alarmLevel, label: `case ${alarm_at}` },
    });
    const found = figures([
      ["Alarm", alarm_at === null ? "None" : figure(alarm_at)],
      ["Error rate", percent(mean)],
      ["At least", percent(low)],
      ["At most", percent(high)],
    ]);
    return [chart, found, h("p", {}, capital(explanation))];
  });
}
