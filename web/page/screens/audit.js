// One seat's moves, each judged by an oracle, with a way to each blunder.

import { go, specAddress, wholeNumber } from "../address.js";
import { fill, h, icon, setText } from "../dom.js";
import { firstOpponent } from "../games.js";
import { Table } from "../parts/table.js";
import { sessionFrames, Timeline } from "../parts/timeline.js";
import { openSession, ownClient, readGame } from "../server.js";
import { button, card, field, figures, heading, linkButton, menu, problem } from "../widgets.js";
import { capital, figure } from "../words.js";

/** @import { AuditedMove, AuditSummary, SessionSpec } from "../../client/protocol.js" */
/** @import { Visit } from "../main.js" */

/** Moves of all seats. A game of one seat can have a hundred thousand, so the reader asks for more. */
const MOVES_AT_A_TIME = 300;
const SLIP_MARKS = { blunder: "??", inaccuracy: "?!" };

/** @param {Visit} visit */
export async function show({ root, query, signal }) {
  const { game, spec } = await readGame(query);
  const [session, worker] = await Promise.all([openSession(spec, signal), ownClient(signal)]);
  const seat = wholeNumber(query, "seat") ?? 0;
  const oracle = query.get("oracle") ?? (game.oracles.find(({ name }) => name === "quick") ?? game.oracles[0]).name;
  const table = new Table(session.info, session.frame);
  const frameAt = sessionFrames(session);
  const timeline = new Timeline(table, frameAt, signal);

  /** @type {Map<number, AuditedMove>} By the index of the frame that shows the move. */
  const judged = new Map();
  const [judgement, totals, slips] = [
    h("div", "stack"),
    h("div"),
    h("ul", { class: "row slips", "aria-label": "Slips" }),
  ];
  const progress = h("small", { role: "status" });
  const more = button("Judge more", judgeMore, "small");
  const next = button("Next blunder", toNextBlunder, "primary");
  let hasBeenMoved = false;

  const drawJudgement = () => {
    const move = judged.get(table.frame.index);
    fill(judgement, move && judgementCard(move, resumedBefore(move)));
  };
  timeline.onshow = drawJudgement;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (hasBeenMoved = true), { signal });

  /** @param {AuditedMove} move */
  function resumedBefore({ index }) {
    const agents = session.info.seats.map((other) =>
      other.seat === seat ? "you" : other.human ? firstOpponent() : other.agent,
    );
    return { ...spec, agents, moves: session.moves.slice(0, index) };
  }

  function toNextBlunder() {
    const blunders = [...judged].filter(([, move]) => move.grade === "blunder").map(([index]) => index);
    return timeline.goTo(blunders.find((index) => index > table.frame.index) ?? blunders[0]);
  }

  /** @param {AuditedMove} move */
  function note(move) {
    const index = move.index + 1;
    judged.set(index, move);
    timeline.last = Math.max(index, session.frame.index);
    if (move.grade !== "blunder" && move.grade !== "inaccuracy") return;
    const label = [h("span", "muted", `${index}.`), move.move, h("b", {}, SLIP_MARKS[move.grade])];
    const jump = button(label, () => timeline.goTo(index), `small ${move.grade}`);
    slips.append(h("li", {}, Object.assign(jump, { ariaLabel: `Move ${index}, ${move.move}: ${move.grade}` })));
    if (move.grade === "blunder" && next.disabled) {
      next.disabled = false;
      if (!hasBeenMoved) timeline.goTo(index);
    }
  }

  /** The other seats may move after the last move that is judged. */
  async function reachEnd() {
    await frameAt([...judged.keys()].at(-1) ?? 0);
    await session.step(MOVES_AT_A_TIME);
    timeline.last = session.frame.index;
  }

  async function judgeMore() {
    more.hidden = true;
    setText(progress, "Judging…");
    try {
      const request = { spec: { session: spec, seat, oracle }, moves: MOVES_AT_A_TIME };
      for await (const { decisions, summary, partial } of worker.stream({ type: "audit", ...request })) {
        decisions.forEach(note);
        fill(totals, summaryFigures(summary, session.info.panel.gated));
        drawJudgement();
        if (partial) continue;
        more.hidden = summary.finished;
        if (summary.finished) await reachEnd();
        setText(progress, summary.finished ? "Every move is judged." : "The game goes on.");
      }
    } catch (error) {
      fill(progress, problem(error));
    }
  }

  const reopen = (/** @type {object} */ change) => go(specAddress("audit", spec, { seat, oracle, ...change }));
  const seats = menu(
    session.info.seats.map(({ seat, player, agent }) => [String(seat), `${player}, ${agent}`]),
    String(seat),
    (seat) => reopen({ seat }),
  );
  const oracles = menu(
    game.oracles.map(({ name }) => name),
    oracle,
    (oracle) => reopen({ oracle }),
  );
  const about = game.oracles.find(({ name }) => name === oracle)?.description;
  next.disabled = true;
  timeline.last = session.frame.index;
  fill(table.lead, card("Audit", totals, slips, h("div", "row", next, more, progress)), judgement);
  fill(table.extras, card("Judge", field("Seat", seats), field("Oracle", oracles, about)));
  fill(root, heading(`Audit of ${game.title}`), table.element);
  await Promise.all([timeline.goTo(session.frame.index), judgeMore()]);
}

/**
 * @param {AuditSummary} summary
 * @param {boolean} isGated
 */
function summaryFigures({ judged, best, blunders, mean_regret, overrides, saves, missed_by_gate }, isGated) {
  const own = { Judged: judged, Best: best, Blunders: blunders, Regret: mean_regret ?? 0 };
  const gate = isGated && { Overrides: overrides, Saves: saves, Missed: missed_by_gate };
  return figures(Object.entries({ ...own, ...gate }).map(([name, value]) => [name, figure(value)]));
}

/**
 * @param {AuditedMove} move
 * @param {SessionSpec} retry The game just before the move, with a person in the seat.
 */
function judgementCard({ index, move, grade, best, exact, regret, explanation }, retry) {
  const sign = grade in SLIP_MARKS ? icon("warning") : grade !== "unknown" && icon("check");
  const cost = regret
    ? `A regret of ${figure(regret)}, ${exact ? "proved" : "estimated"}. Best: ${best.join(", ")}.`
    : "";
  return h(
    "article",
    `card decision judgement ${grade}`,
    h("header", {}, h("b", {}, `Move ${index + 1}: ${move}`), h("span", `badge ${grade}`, sign, capital(grade))),
    h("p", {}, capital(explanation)),
    cost && h("small", {}, cost),
    h("p", {}, linkButton("Try it yourself", specAddress("play", retry), "small")),
  );
}
