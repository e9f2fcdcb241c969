// Comparisons, audits, replays, and the gate beyond games.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connect } from "../client/client.js";
import { cellsOf, frameOf, frameWhere, press, region, sees, useSite } from "./page-support.js";
import { ROOT, until } from "./support.js";

const site = useSite();

async function ask(message) {
  const client = await connect(site.server.socketUrl);
  return client.request(message).finally(() => client.close());
}

const choose = (page, name, content) =>
  page
    .getByLabel("Open a file")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

async function drop(page, name, content) {
  await page.getByRole("heading", { level: 1 }).waitFor();
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new globalThis.DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

test("a comparison ends on the server's own table", async (t) => {
  const page = await site.visit(t, "compare?game=tictactoe&games=30&agents=random,gated:1");
  const spec = { game: "tictactoe", agents: ["random", "gated:1"], games: 30 };
  const { table } = await ask({ type: "compare", spec, games: [...Array(30).keys()] });
  for (const [place, { agent, wins, draws, losses }] of table.rows.entries()) {
    const row = page.getByRole("table", { name: "Agents" }).locator("tbody tr").nth(place);
    await sees(row, agent);
    await sees(row, `${wins}–${draws}–${losses}`);
  }
  await sees(region(page, "Pairs"), "gated:1 over random");
  const [better, worse] = await page.locator(".interval .dot").evaluateAll((dots) => dots.map((dot) => dot.offsetLeft));
  assert.ok(better > worse);
});

test("a comparison's plots fill in while it runs, and it can be stopped", async (t) => {
  const page = await site.visit(t, "compare?game=connect4&games=400000&agents=random,greedy");
  const plot = () => page.locator(".interval").first().getAttribute("aria-label");
  await sees(page, /^[1-9][\d,]* of 400,000 games/);
  const early = await plot();
  await until(async () => (await plot()) !== early);
  await press(page, "Stop");
  await page.getByRole("button", { name: "Stop", exact: true }).waitFor({ state: "hidden" });
  assert.equal(await page.locator(".problem").count(), 0);
});

test("an audit jumps to each blunder, and lets the reader try again from there", async (t) => {
  // X lets a win go at move 3, and then the draw at move 5.
  const page = await site.visit(t, "audit?game=tictactoe&agents=you,you&moves=1;2;3;5;4;8");
  await sees(page, "Every move is judged");
  const session = { game: "tictactoe", agents: ["you", "you"], moves: [..."123548"] };
  const { decisions } = await ask({ type: "audit", spec: { session } });
  const blunders = decisions.filter(({ grade }) => grade === "blunder");
  assert.equal(blunders.length, 2);
  for (const { index, move } of [...blunders, blunders[0]]) {
    await sees(page.locator(".judgement.blunder"), `Move ${index + 1}: ${move}`);
    assert.equal((await frameOf(page)).index, index + 1);
    await press(page, "Next blunder");
  }
  await frameWhere(page, ({ index }) => index === blunders[1].index + 1);
  await page.getByRole("link", { name: "Try it yourself" }).click();
  await sees(page, "Your move");
  assert.equal((await frameOf(page)).index, blunders[1].index);
});

test("a gallery replay opens, steps, finds an override and verifies", async (t) => {
  const { replays } = JSON.parse(readFileSync(join(ROOT, "web/gallery/index.json")));
  const { title, frame_count } = replays.find(({ name }) => name === "connect4-greedy-vs-gated");
  const page = await site.visit(t, "replays");
  await page.getByRole("link", { name: title }).click();
  await press(page, "Next override");
  const { index } = await frameWhere(page, ({ decision }) => decision?.verdict === "degrade");
  await page.keyboard.press("ArrowLeft");
  await frameWhere(page, (frame) => frame.index === index - 1);
  await page.keyboard.press("End");
  await frameWhere(page, (frame) => frame.index === frame_count - 1);
  await press(page, "Verify");
  await sees(page, "Every frame matches");
});

test("a replay that is dropped on any screen opens, and a damaged one says so", async (t) => {
  const bytes = readFileSync(join(ROOT, "web/gallery/tictactoe.gdr"));
  const page = await site.visit(t, "lobby");
  await drop(page, "cut.gdr", bytes.subarray(0, bytes.length / 2));
  await sees(page.locator(".problem"), "cut.gdr: ");
  await drop(page, "WHOLE.GDR", bytes);
  await press(page, "Last move");
  await frameWhere(page, ({ outcome }) => outcome.finished);
});

test("an SGF file opens, and the HTML in its names and comments stays text", async (t) => {
  const page = await site.visit(t, "lobby");
  await drop(
    page,
    "<i>.sgf",
    "(;GM[1]SZ[9]PB[<img src=x>]PW[<b>]GC[<script>alert(1)</script>];B[ee]C[<img src=x>];W[cc])",
  );
  assert.deepEqual(cellsOf(await frameWhere(page, ({ index }) => index === 2), "piece_1"), [{ row: 2, column: 2 }]);
  await sees(region(page, "This record"), "<img src=x>");
  await sees(page.locator("h1"), "<i>.sgf");
  assert.equal(await page.locator("main :is(img, script, i)").count(), 0);
});

test("a PDN file in UTF-16 opens, and one broken game does not lose the others", async (t) => {
  const page = await site.visit(t, "replays");
  const games = '\ufeff[Black "Zoë"]\r\n1. 11-15 23-19 2. 8-11 *\r\n\r\n[Black "Broken"]\r\n1. 11-20 *\r\n';
  await choose(page, "match.pdn", Buffer.from(games, "utf16le"));
  await frameWhere(page, ({ index }) => index === 3);
  await sees(region(page, "This record").locator("dd"), "Zoë");
  await page.getByLabel("Game", { exact: true }).selectOption("2. Broken (unreadable)");
  await sees(page.locator(".problem"), "11-20");
});

test("a file that is too big for the server is refused by name", async (t) => {
  const page = await site.visit(t, "replays");
  await choose(page, "all.pdn", "\n".repeat(3 << 20));
  await sees(page.locator(".problem"), "all.pdn: this server reads at most 4,194,304 bytes");
});

test("the three demos answer to their sliders", async (t) => {
  const page = await site.visit(t, "gate");
  const learn = region(page, "Learn when to trust it");
  await sees(learn.locator(".mark"), "threshold");
  await learn.getByLabel("Error rate allowed").fill("0.01");
  await sees(learn.locator("dd"), "None");

  const runtime = region(page, "Run it behind checks");
  await sees(runtime, "Overridden");
  await runtime.getByLabel("Balance").fill("400");
  await sees(runtime.locator(".badge.act"), "Passed");
  await runtime.getByLabel("Currency").selectOption("XYZ");
  await sees(runtime, "No safe action");

  const monitor = region(page, "Watch that the promise holds");
  const alarm = await monitor.locator(".mark").textContent();
  assert.ok(Number(alarm.replace("case ", "")) > 400, "the alarm comes after the drift");
  await monitor.getByLabel("True rate").fill("0.05");
  await sees(monitor.locator("dd"), "None");
});
