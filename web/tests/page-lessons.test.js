// Each lesson fits the schema, and each step is true of the frame that it describes.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { connect } from "../client/client.js";
import { boardOf, frameWhere, press, sees, useSite } from "./page-support.js";
import { ROOT } from "./support.js";

const site = useSite();
const readJson = (...path) => JSON.parse(readFileSync(join(ROOT, ...path), "utf8"));
const LESSONS = readdirSync(join(ROOT, "web/page/lessons")).map((file) => readJson("web/page/lessons", file));

async function playThrough(spec) {
  const client = await connect(site.server.socketUrl);
  const session = await client.open(spec);
  const frames = [session.frame, ...(await session.step(10_000))];
  client.close();
  return frames;
}

const verdicts = (frames) => frames.slice(1).map(({ decision }) => decision.verdict);
const lapses = (frames) => frames.filter(({ decision }) => decision?.lapse).map(({ index }) => index);
const proposes = ({ decision }) => `proposes ${decision.proposal}`;
const playsInstead = ({ decision }) => `plays ${decision.move} instead`;

/**
 * For each step: the gate's verdict, what its marked cells hold, and the rest of its claims. Those
 * give phrases that the text must hold, and facts that must be true.
 */
const CLAIMS = {
  override: [
    ["act", "piece_0", ({ sofar }) => [!verdicts(sofar).includes("degrade")]],
    [null, "piece_1", ({ frame }) => [[1, 5].every((column) => frame.board.cells[3][column] === "empty")]],
    ["degrade", "empty", ({ frame }) => [proposes(frame), playsInstead(frame), frame.decision.checks[0].passed]],
    ["degrade", "empty", ({ frame }) => [proposes(frame)]],
    ["act", null, ({ frame }) => [`After ${frame.panel.counters.overrides} overrides`, frame.outcome.winner === 0]],
  ],
  lapse: [
    ["act", "revealed", ({ frame, cells }) => [JSON.stringify(frame.move_cells) === JSON.stringify(cells)]],
    [
      "act",
      "covered",
      ({ frame, sofar }) => [
        `After ${frame.index} moves`,
        `${frame.panel.stats.to_open} cells are left`,
        verdicts(sofar).every((verdict) => verdict === "act"),
      ],
    ],
    ["abstain", "mine", () => []],
    [
      "abstain",
      null,
      ({ frame, sofar }) => [
        frame.outcome.reason === "a mine was opened",
        String(lapses(sofar)) === String(frame.index),
      ],
    ],
  ],
  "hostile-world": [
    ["act", "apple", () => []],
    ["degrade", "apple", ({ frame }) => [proposes(frame), playsInstead(frame), frame.board.cells[2][2] === "empty"]],
    [
      "degrade",
      null,
      ({ frame: { panel } }) => [
        `length ${panel.stats.length}`,
        `${panel.counters.overrides} of ${panel.counters.moves}`,
      ],
    ],
    [
      "act",
      null,
      async ({ frame, sofar, spec }) => {
        const { outcome } = (await playThrough({ ...spec, agents: ["greedy"] })).at(-1);
        const ungated = [`length ${outcome.scores[0]}.`, outcome.reason === "hit itself"];
        return [
          `after ${frame.index} moves`,
          frame.outcome.reason === "filled the board",
          lapses(sofar).length === 0,
          ...ungated,
        ];
      },
    ],
  ],
};

const { $defs } = readJson("schema/protocol.schema.json");
const fitsSchema = new Ajv({ strict: false, validateFormats: false }).compile({ $defs, $ref: "#/$defs/Lesson" });

for (const lesson of LESSONS) {
  test(`the lesson "${lesson.name}" fits the schema and tells the truth`, async () => {
    assert.ok(fitsSchema(lesson), JSON.stringify(fitsSchema.errors));
    const { name, spec, steps } = lesson;
    const frames = await playThrough(spec);
    assert.equal(CLAIMS[name].length, steps.length);
    for (const [place, { index, text, cells }] of steps.entries()) {
      const [verdict, kind, claims] = CLAIMS[name][place];
      const [frame, step] = [frames[index], `step ${place + 1}`];
      const { checks, lapse } = frame.decision;
      assert.equal(frame.decision.verdict, verdict, step);
      for (const { row, column } of cells) assert.equal(frame.board.cells[row][column], kind, step);
      for (const [, quote] of text.matchAll(/“(.*?)”/g)) {
        assert.ok([lapse, ...checks.map((check) => check.explanation)].includes(quote), `${step} misquotes: ${quote}`);
      }
      for (const claim of await claims({ frame, sofar: frames.slice(0, index + 1), cells, spec })) {
        assert.ok(typeof claim === "string" ? text.includes(claim) : claim, `${step}: ${claim}`);
      }
    }
  });
}

test("the page walks through every step of every lesson", async (t) => {
  const page = await site.visit(t, "lessons");
  for (const { title, steps } of LESSONS) {
    await page.getByRole("link", { name: title }).click();
    for (const [place, { index, text, cells }] of steps.entries()) {
      if (place > 0) await press(page, "Next");
      await sees(page, text);
      await frameWhere(page, (frame) => frame.index === index);
      assert.equal(await boardOf(page).evaluate((board) => board.marks.length), cells.length);
    }
    await page.getByRole("link", { name: "Lessons" }).click();
  }
});
