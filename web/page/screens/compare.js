// Agents against each other, with intervals that narrow as the games come in.

import { go, specAddress, wholeNumber } from "../address.js";
import { fill, h, icon, setText } from "../dom.js";
import { intervalPlots } from "../parts/intervals.js";
import { agentField, gameMenu, markRefused, settingFields } from "../parts/spec-form.js";
import { catalogue, ownClient, readGame } from "../server.js";
import { coalesced } from "../timing.js";
import { button, card, dataTable, field, form, heading, problem, textBox, toggle } from "../widgets.js";
import { capital, counted, figure, signed } from "../words.js";

/** @import { ComparedGame, ComparePair, ComparePlan, CompareSpec, CompareTable, GameInfo, SessionSpec } from "../../client/protocol.js" */
/** @import { Visit } from "../main.js" */

const DEFAULT_AGENTS = ["greedy", "gated:1", "search:1"];
const DEFAULT_GAMES = 100;
/** A game of one seat runs to thousands of moves. */
const DEFAULT_SOLO_GAMES = 10;
const MOST_AGENTS = 8;
/** Each request brings a new table, even from a server that sends its games in few replies. */
const GAMES_A_REQUEST = 20;
const GAMES_LISTED = 6;
const DRAW_GAP_MS = 100;
const SEQUENTIAL_TEST = { elo0: 0, elo1: 20 };

/** @param {Visit} visit */
export async function show({ root, query, signal }) {
  const [{ games }, { game, spec: draft }] = await Promise.all([catalogue(), readGame(query)]);
  draft.agents ??= [...DEFAULT_AGENTS];
  const { size, world, seed, players, until_length, max_steps } = draft;
  /** @type {CompareSpec} */
  const spec = {
    ...{
      game: game.name,
      agents: [...draft.agents],
      rules: { ...draft.rules },
      size,
      world,
      seed,
      players,
      until_length,
      max_steps,
    },
    games: wholeNumber(query, "games") ?? (game.players.length > 1 ? DEFAULT_GAMES : DEFAULT_SOLO_GAMES),
    sprt: query.has("sprt") ? SEQUENTIAL_TEST : null,
  };

  const stopping = new AbortController();
  const [progress, status, tables] = [
    h("progress", { "aria-label": "Games played" }),
    h("p", {}, "Starting…"),
    h("div", "stack"),
  ];
  const stop = button("Stop", () => stopping.abort(), "small");
  fill(
    root,
    heading("Compare agents", "Each pair plays the same openings from both sides. Intervals narrow as games finish."),
    h(
      "div",
      "split",
      comparisonForm(games, game, draft, spec),
      h("div", "stack", h("div", "progress", status, progress, stop), tables),
    ),
  );

  /** @type {ComparedGame[]} */
  let latest = [];
  let draw = () => {};
  const redraw = coalesced(() => draw(), DRAW_GAP_MS);
  try {
    for await (const { plan, games, table } of play(spec, AbortSignal.any([signal, stopping.signal]))) {
      latest = [...latest, ...games].slice(-GAMES_LISTED);
      Object.assign(progress, { max: table.total, value: table.finished });
      setText(status, `${figure(table.finished)} of ${counted(table.total, "game")}`);
      draw = () => fill(tables, standingCard(plan, table), pairsCard(table), gamesCard(latest));
      redraw();
    }
  } catch (error) {
    if (stopping.signal.aborted) return;
    fill(status, "Stopped");
    tables.prepend(problem(error));
    markRefused(root, error);
  } finally {
    stop.hidden = true;
    progress.value ||= 0;
  }
}

/**
 * @param {CompareSpec} spec
 * @param {AbortSignal} signal
 */
async function* play(spec, signal) {
  const client = await ownClient(signal);
  let reply = await client.request({ type: "compare", spec });
  yield reply;
  for (let first = 0; first < reply.plan.total && !reply.table.sprt?.decision; first += GAMES_A_REQUEST) {
    const games = Array.from(
      { length: Math.min(GAMES_A_REQUEST, reply.plan.total - first) },
      (_, place) => first + place,
    );
    for await (reply of client.stream({ type: "compare", spec, games })) yield reply;
  }
  client.close();
}

/**
 * @param {GameInfo[]} games
 * @param {GameInfo} game
 * @param {SessionSpec} draft
 * @param {CompareSpec} running
 */
function comparisonForm(games, game, draft, running) {
  const agents = draft.agents ?? [];
  const list = h("div", "stack");
  const count = textBox({ name: "spec.games", type: "number", min: 1, required: true, value: running.games });
  const stopsEarly = toggle("Stop early, by a sequential test", Boolean(running.sprt));
  const add = button("Add an agent", () => (agents.push("random"), drawAgents()), "small");
  const remove = button("Remove the last", () => (agents.pop(), drawAgents()), "small");
  function drawAgents() {
    fill(
      list,
      agents.map((agent, place) =>
        agentField(game, { label: `Agent ${place + 1}`, agent }, (name) => (agents[place] = name)),
      ),
    );
    [add.disabled, remove.disabled] = [agents.length >= MOST_AGENTS, agents.length <= 1];
    stopsEarly.hidden = agents.length !== 2 || game.players.length === 1;
  }
  drawAgents();
  const run = () =>
    go(specAddress("compare", draft, { games: count.value, sprt: !stopsEarly.hidden && stopsEarly.input.checked }));
  const settings = settingFields(game, draft, () => {});
  return form(
    "card",
    run,
    field(
      "Game",
      gameMenu(games, game.name, (name) => go(specAddress("compare", { game: name }))),
    ),
    list,
    h("div", "row", add, remove),
    field(game.players.length > 1 ? "Games for each pair" : "Games for each agent", count),
    stopsEarly,
    settings.some(Boolean) && h("details", {}, h("summary", {}, "The game's settings"), h("div", "stack", settings)),
    h("button", "button primary", "Run"),
  );
}

/**
 * @param {ComparePlan} plan
 * @param {CompareTable} table
 */
function standingCard(plan, { rows, repeats, cut_off }) {
  const isShare = rows.every(({ low, high }) => low >= 0 && high <= 1);
  const plots = intervalPlots(
    rows.map(({ mean, low, high }) => ({ value: mean, low, high })),
    { span: isShare ? [0, 1] : [] },
  );
  const cells = rows.map((row, place) => [
    h("b", {}, row.agent),
    plots[place],
    [figure(row.mean), h("small", {}, ` ${figure(row.low)} to ${figure(row.high)}`)],
    `${row.wins}–${row.draws}–${row.losses}`,
    figure(row.overrides),
    figure(row.lapses),
  ]);
  const notes = [
    `${plan.higher_is_better ? "Higher" : "Lower"} is better.`,
    repeats > 0 && `${counted(repeats, "game")} only repeated others, and count for nothing.`,
    cut_off > 0 && `${counted(cut_off, "game")} met the limit of ${counted(plan.max_steps, "move")}.`,
  ];
  const columns = ["Agent", "95% interval", capital(plan.metric), "Won–drawn–lost", "Overrides", "Lapses"];
  return card("Standing", dataTable("Agents", columns, cells), h("small", {}, notes.filter(Boolean).join(" ")));
}

/** @param {ComparePair} pair */
function leaderFirst(pair) {
  const { first, second, difference, low, high, elo } = pair;
  if (difference >= 0) return pair;
  return { ...pair, first: second, second: first, difference: -difference, low: -high, high: -low, elo: elo && -elo };
}

/** @param {CompareTable} table */
function pairsCard(table) {
  const [pairs, sprt] = [table.pairs.map(leaderFirst), table.sprt];
  if (pairs.length === 0) return null;
  const plots = intervalPlots(
    pairs.map(({ difference, low, high }) => ({ value: difference, low, high })),
    { line: 0 },
  );
  const hasElo = pairs.some((pair) => pair.elo !== null);
  const cells = pairs.map(({ first, second, difference, elo, significant }, place) => [
    [h("b", {}, first), " over ", h("b", {}, second)],
    plots[place],
    signed(difference),
    ...(hasElo ? [elo === null ? "" : signed(Math.round(elo))] : []),
    significant ? h("span", "badge act", icon("check"), "Clear") : h("span", "badge", "Too close"),
  ]);
  const columns = ["Pair", "95% interval, against zero", "Lead", ...(hasElo ? ["Elo"] : []), "Difference"];
  const { elo0, elo1 } = SEQUENTIAL_TEST;
  const verdicts = {
    h0: `the lead is ${elo0} rather than ${elo1} normalized Elo`,
    h1: `the lead is ${elo1} rather than ${elo0} normalized Elo`,
  };
  const test =
    sprt &&
    (sprt.decision
      ? verdicts[sprt.decision]
      : `at ${figure(sprt.llr)}, between ${figure(sprt.lower)} and ${figure(sprt.upper)}`);
  return card(
    "Pairs",
    dataTable("Differences", columns, cells),
    test && h("p", {}, `The sequential test of ${table.pairs[0].first}: ${test}.`),
  );
}

/** @param {ComparedGame[]} games */
function gamesCard(games) {
  const cells = games
    .toReversed()
    .map(({ index, agents, outcome, moves, spec }) => [
      index + 1,
      agents.join(" v "),
      agents.length > 1 ? (agents[outcome.winner ?? -1] ?? "No winner") : outcome.reason || "Cut off",
      figure(moves),
      h("a", { href: specAddress("play", spec) }, "Watch"),
      h("a", { href: specAddress("audit", spec) }, "Audit"),
    ]);
  return (
    games.length > 0 &&
    card("Latest games", dataTable("Games", ["Game", "Agents", "Result", "Moves", "Watch", "Audit"], cells))
  );
}
