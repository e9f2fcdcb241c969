// The front page, the set-up form, and all that surrounds a game in one browser.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { readReplay } from "../client/replay.js";
import { readSpec, specAddress } from "../page/address.js";
import {
  boardOf,
  cellsOf,
  clickMove,
  frameOf,
  frameWhere,
  press,
  region,
  sees,
  spotOf,
  turnFrom,
  typeMove,
  useSite,
} from "./page-support.js";
import { manualExample, until } from "./support.js";

const site = useSite();
/** O has two in the middle row, so X must take cell 6. */
const THREATENED = "play?game=tictactoe&agents=you,greedy&moves=1;5;8;4";

test("the front page shows an override with its evidence, and one click starts a game", async (t) => {
  const page = await site.visit(t, "");
  await sees(page.locator(".decision"), "Overridden");
  const { decision } = await page.locator(".showcase grounded-board").evaluate((board) => board.frame);
  assert.equal(await page.locator(".decision s").textContent(), decision.proposal);
  await sees(page.locator(".checks .failed"), decision.checks.find((check) => !check.passed).explanation);
  await page.getByRole("link", { name: "Play Connect Four" }).first().click();
  await clickMove(page, "4");
  await sees(region(page, "Decisions"), "Passed");
});

test("the manual's address opens its game", async (t) => {
  const page = await site.visit(t, manualExample("page", "#/play").trim().slice("#/".length));
  const { board, legal_moves } = await turnFrom(page, 2);
  assert.equal(board.cells.length, 13);
  assert.equal(legal_moves.filter((move) => move.certified !== null).length, 13 * 13 - 2 + 1);
});

test("each game in the gallery has a picture, and its links start it", async (t) => {
  const page = await site.visit(t, "", { viewport: { width: 1280, height: 2400 } });
  await page.locator(".tile").first().waitFor();
  const count = await page.locator(".tile").count();
  await until(async () => (await page.locator(".tile grounded-board").count()) === count);
  for (const href of await page.locator(".tile .button").evaluateAll((links) => links.map((link) => link.href))) {
    await page.goto(href);
    const opened = page.locator(".stage grounded-board, .split grounded-board, .problem");
    await (href.includes("#/lobby") ? page.getByLabel("Your name") : opened).waitFor();
    assert.deepEqual(await page.locator(".problem").allTextContents(), [], href);
  }
});

test("the guard marks certified moves, and overrides a losing one", async (t) => {
  const page = await site.visit(t, THREATENED);
  await page.getByLabel("Guard my moves").check();
  await page.getByText(/^Legal moves/).click();
  await page.getByRole("button", { name: "6 certified" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "not certified" }).count(), 4);
  await clickMove(page, "2");
  await turnFrom(page, 6);
  // The opponent has answered, and the override is still there to read.
  const card = page.locator(".decision.degrade");
  assert.match(await card.locator(".replacement").textContent(), /Proposed.*2.*Played.*6/);
  await card.getByRole("img", { name: "failed" }).waitFor();
});

test("a refused move says why, and changes nothing", async (t) => {
  const page = await site.visit(t, THREATENED);
  await typeMove(page, "5");
  await sees(page.getByRole("alert"), "cell 5 is taken");
  assert.equal((await frameOf(page)).index, 4);
});

test("a game outlasts a reload, is undone to the person's turn, and is saved", async (t) => {
  const page = await site.visit(t, THREATENED);
  await clickMove(page, "6");
  const { board } = await turnFrom(page, 6);
  await until(() => page.url().split(";").length === 6);
  await page.reload();
  assert.deepEqual((await turnFrom(page, 6)).board.cells, board.cells);
  await press(page, "Undo");
  await frameWhere(page, ({ index }) => index === 4);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save .gdr")]);
  assert.equal((await readReplay(await readFile(await download.path()))).length, 5);
});

test("analysis is drawn on the board, and goes when it is switched off", async (t) => {
  const page = await site.visit(t, THREATENED);
  const drawn = () => boardOf(page).evaluate((board) => board.analysis);
  await page.getByRole("switch", { name: "Analysis" }).check();
  assert.equal((await until(drawn)).moves[0].notation, "6");
  await sees(region(page, "Analysis"), "Proved");
  await page.getByRole("switch", { name: "Analysis" }).uncheck();
  assert.equal(await drawn(), null);
});

test("agents play by themselves, and stop when the gate steps in", async (t) => {
  const page = await site.visit(t, "play?game=snake&agents=gated&seed=1&size=12x12");
  await page.getByLabel("Stop at overrides").check();
  await page.getByLabel("Speed").selectOption("60");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  assert.equal((await frameOf(page)).decision.verdict, "degrade");
});

test("a person's own pieces start at the bottom", async (t) => {
  for (const [agents, kind] of [
    ["you,greedy", "piece_0"],
    ["greedy,you", "piece_1"],
  ]) {
    const page = await site.visit(t, `play?game=checkers&agents=${agents}`);
    const { y } = await spotOf(page, cellsOf(await turnFrom(page, 0), kind)[0]);
    const box = await boardOf(page).boundingBox();
    assert.ok(y > box.y + box.height / 2, agents);
  }
});

test("the set-up form follows the catalogue, and keeps its spec in the address", async (t) => {
  const page = await site.visit(t, "new?game=snake&agents=you");
  await page.getByLabel("Size").fill("999x9");
  await sees(page.getByRole("alert"), "256");
  assert.equal(await page.getByLabel("Size").getAttribute("aria-invalid"), "true");
  await page.getByLabel("Size").fill("8x6");
  assert.equal(await page.getByLabel("Tick").isVisible(), false);
  await page.getByLabel("Mode").selectOption("realtime");
  await page.getByLabel("Tick").fill("300");
  await page.getByLabel("World").selectOption("adversarial");
  await until(() =>
    page.url().endsWith("game=snake&size=8x6&world=adversarial&rule.mode=realtime&rule.tick_ms=300&agents=you"),
  );
  await page.reload();
  assert.equal(await page.getByLabel("Tick").inputValue(), "300");
  await press(page, "Start");
  await sees(page, "World: adversarial");
  const { rows, columns } = (await frameOf(page)).board;
  assert.deepEqual([columns, rows], [8, 6]);
});

test("the line-up follows the number of players", async (t) => {
  const page = await site.visit(t, "new?game=chinese_checkers");
  await page.getByRole("combobox", { name: "Players" }).selectOption("3");
  await until(() => page.url().endsWith("agents=you,grounded:2,grounded:2"));
});

test("a spec comes back from its address as it went in", () => {
  const spec = {
    game: "minesweeper",
    agents: ["you"],
    seed: 0,
    guarded: true,
    position: "#1/## &?=+%2C",
    moves: ["1,1", "f 2,2", "claim a;b%3B"],
    rules: { supply: 'config { rule = bag("IO"); }' },
  };
  assert.deepEqual(readSpec(spec.game, new URLSearchParams(specAddress("play", spec).slice("#/play".length))), spec);
});

test("a bad address gets a message that names the cause", async (t) => {
  const page = await site.visit(t, "lobby");
  for (const [path, cause] of [
    ["nowhere", 'no page called "nowhere"'],
    ["constructor", 'no page called "constructor"'],
    ["play?game=chess", "chess"],
    ["play?game=go&seed=1e3", 'seed must be a whole number within 53 bits, not "1e3"'],
    ["play?game=go&guarded=maybe", "guarded must be true or false"],
    ["play?game=go&rule.komi=much", "komi"],
    ["play?game=connect4&moves=4;0", '"0"'],
    ["room/none", "no room"],
    ["lessons/none", 'no lesson called "none"'],
    ["replays/none", 'no replay called "none"'],
  ]) {
    await page.goto(site.at(path));
    await sees(page.locator(".problem"), cause);
  }
});
