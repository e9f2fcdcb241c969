// The tabletop on the page: in a room, on one screen, in a replay, and from a person's own package.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, boardOf, frameOf, frameWhere, press, region, sees, useSite } from "./page-support.js";
import { scratch } from "./support.js";

const site = useSite();
const HOT_SEAT = "play?game=tabletop&seed=1&agents=you,you";
const PACKAGE = `role: part
type: token
id: gem
label: "<b>é"
size: [30, 30]
---
role: surface
type: board
id: main
layout:
  - {route: /bag, x: 0, y: 0}
  - {route: /purse, x: 100, y: 0, facing: [face]}
---
role: setup
id: standard
surfaces: [main]
zones:
  - {path: /purse, max: 1}
place:
  - {path: /bag, part: gem, count: 3}
`;

const stackAt = (page, path) => boardOf(page).locator(`[data-path="${path}"]`);
const piecesAt = (page, path) => stackAt(page, path).locator(".piece");
const labelsAt = (page, path) => stackAt(page, path).locator(".label").allTextContents();
const heldAt = ({ table }, path) => table.stacks.find((stack) => stack.path === path).pieces;
/** Pieces in a hand overlap, all but their left edges. */
const pick = (piece) => piece.click({ position: { x: 6, y: 12 } });

/** Does something that makes one move, and waits until each of `pages` shows it. */
async function moving(pages, act) {
  const { index } = await frameOf(pages[0]);
  await act();
  return Promise.all(pages.map((page) => frameWhere(page, (frame) => frame.index === index + 1)));
}

async function drag(page, piece, path) {
  await piece.hover({ position: { x: 6, y: 12 } });
  await page.mouse.down();
  const { x, y, width, height } = await stackAt(page, path).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

/** With GROUNDED_SCREENSHOTS set to a folder, keeps pictures there for a person to look at. */
async function keepPicture(page, name) {
  const folder = process.env.GROUNDED_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

test("two browsers deal, peek, show, bluff and discard, while a third watches", async (t) => {
  const size = { viewport: { width: 1400, height: 900 } };
  const host = await site.visit(t, "lobby?game=tabletop", size);
  await press(host, "Make a room");
  const watcher = await site.visit(t, await host.getByLabel("Link to watch").inputValue(), size);
  const guest = await site.visit(t, await host.getByLabel("Link to play").inputValue(), {
    ...size,
    colorScheme: "dark",
  });
  await press(guest, "Take a seat");
  await sees(host, "Your move");
  const all = [host, guest, watcher];
  const shownAt = async (path) => Promise.all(all.map(async (page) => (await labelsAt(page, path)).length));

  for (const seat of [0, 1]) {
    await piecesAt(host, "/draw").last().click();
    await host.getByLabel("How many").fill("5");
    await host.getByLabel("Deal to").selectOption({ index: seat });
    await moving(all, () => press(host, "Deal"));
  }
  assert.deepEqual(
    [await shownAt("/hand/0"), await shownAt("/hand/1")],
    [
      [5, 0, 0],
      [0, 5, 0],
    ],
  );
  assert.equal(await piecesAt(watcher, "/hand/0").count(), 5);
  const hand = heldAt(await frameOf(host), "/hand/0").map(({ part }) => part);
  assert.deepEqual(
    await labelsAt(host, "/hand/0"),
    hand.map(({ label }) => label),
  );

  await piecesAt(host, "/draw").last().click();
  await keepPicture(host, "dealt");
  await moving(all, () => press(host, "Peek"));
  assert.deepEqual(await shownAt("/draw"), [1, 0, 0]);
  await stackAt(guest, "/draw").locator('[data-text="seen"]').waitFor();

  await pick(piecesAt(host, "/hand/0").nth(1));
  await moving(all, () => press(host, "Show"));
  // What every seat knows is open to spectators too.
  for (const page of [guest, watcher]) assert.deepEqual(await labelsAt(page, "/hand/0"), [hand[1].label]);

  await pick(piecesAt(host, "/hand/0").first());
  await host.getByLabel("Lay it").selectOption("face down");
  await moving(all, () => stackAt(host, "/table").click());
  await piecesAt(host, "/table").click();
  await host.getByLabel("Claim that it is").fill(hand[4].id);
  await moving(all, () => press(host, "Claim"));
  await sees(region(guest, "Claims"), `is ${hand[4].id}`);
  await stackAt(watcher, "/table").locator(`[data-text="claim: ${hand[4].id}"]`).waitFor();
  assert.deepEqual(await labelsAt(guest, "/table"), []);

  await moving(all, () => drag(host, piecesAt(host, "/hand/0").nth(1), "/discard"));
  for (const page of all) assert.deepEqual(await labelsAt(page, "/discard"), [hand[2].label]);
  await moving(all, () => press(host, "Pass"));

  await pick(piecesAt(guest, "/hand/0").first());
  await moving(all, () => press(guest, "Observe"));
  await sees(region(guest, "Your observations"), `was ${hand[1].id}`);
  await piecesAt(guest, "/table").click();
  for (const [name, page] of Object.entries({ host, guest, watcher })) await keepPicture(page, `bluff-${name}`);
  await moving(all, () => press(guest, "Turn face up"));
  for (const page of all) assert.deepEqual(await labelsAt(page, "/table"), [hand[0].label]);
  assert.equal(await region(host, "Your observations").count(), 0);

  await piecesAt(guest, "/draw").last().click();
  await moving(all, () => press(guest, "Shuffle"));
  assert.deepEqual(await shownAt("/draw"), [0, 0, 0]);

  await moving(all, () => press(guest, "End"));
  await sees(host, "would like to end the game");
  await moving(all, () => press(host, "End"));
  await watcher.getByRole("link", { name: "Replay", exact: true }).click();
  await press(watcher, "Last move");
  await sees(stackAt(watcher, "/discard"), hand[2].label);
});

test("on one screen, the next hand is covered until its player asks, and a reload resumes", async (t) => {
  const page = await site.visit(
    t,
    `${HOT_SEAT}&moves=move /draw /hand/0 3;move /draw /hand/1 2;pass;observe /hand/1;pass`,
  );
  await pick(piecesAt(page, "/hand/0").first());
  await page.getByLabel("Claim that it is").fill("a;b%3B");
  await press(page, "Claim");
  await press(page, "Pass");
  const ask = page.getByRole("button", { name: "Show Seat 1's pieces" });
  await ask.waitFor();
  assert.deepEqual([await labelsAt(page, "/hand/0"), await labelsAt(page, "/hand/1")], [[], []]);
  await sees(page, "Show your observations");
  assert.equal(await region(page, "Your observations").count(), 0);
  await ask.click();
  assert.equal((await labelsAt(page, "/hand/1")).length, 2);
  await page.waitForURL(/claim.*;pass$/);
  await page.reload();
  await sees(region(page, "Claims"), "is a;b%3B");
});

test("a tile is laid by keys alone, and a meeple put on it by touch", async (t) => {
  const page = await site.visit(t, `${HOT_SEAT}&rule.package=tiles`, PHONE);
  await piecesAt(page, "/draw").last().focus();
  await page.keyboard.press("Enter");
  await stackAt(page, "/grid/4/5").getByRole("button").focus();
  for (const key of ["ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  const [laid] = await moving([page], () => page.keyboard.press("Enter"));
  assert.deepEqual(
    heldAt(laid, "/grid/5/4").map(({ facing }) => facing),
    ["face"],
  );
  await piecesAt(page, "/meeples").last().tap();
  const [manned] = await moving([page], () => piecesAt(page, "/grid/5/4").tap());
  assert.deepEqual(
    heldAt(manned, "/grid/5/4").map(({ type }) => type),
    ["tile", "meeple"],
  );
  await keepPicture(page, "tiles-phone");
});

test("a package of one's own is mended, played, saved, replayed and shared", async (t) => {
  const page = await site.visit(t, "new?game=tabletop");
  const choose = (text, encoding) =>
    page
      .getByLabel("Package file")
      .setInputFiles({ name: "gems.yaml", mimeType: "", buffer: Buffer.from(text, encoding) });
  await choose(PACKAGE, "latin1");
  await sees(page, "gems.yaml: line 4 is not UTF-8");
  await choose("#".repeat(300_000));
  await sees(page, "over the limit of 256 KiB");
  await choose(PACKAGE.replace("size:", "sise:"));
  await sees(page.locator(".problem"), /line 5.*sise/);
  await choose(`\uFEFF${PACKAGE.replaceAll("\n", "\r\n")}`, "utf16le");
  await page.locator('[data-path="/purse"]').waitFor();
  await press(page, "Start");

  await moving([page], () => drag(page, piecesAt(page, "/bag").last(), "/purse"));
  assert.deepEqual(await labelsAt(page, "/purse"), ["<b>é"]);
  await drag(page, piecesAt(page, "/bag").last(), "/purse");
  await sees(page.locator("#notice"), "/purse");
  assert.equal((await frameOf(page)).index, 1);

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save .gdr")]);
  const file = join(scratch(), "gems.gdr");
  await download.saveAs(file);
  await page.goto(site.at("replays"));
  await page.getByLabel("Open a file").setInputFiles(file);
  await press(page, "Last move");
  await sees(stackAt(page, "/purse"), "<b>é");

  await page.goto(site.at("replays"));
  await page.getByLabel("Open a file").setInputFiles({ name: "gems.YML", mimeType: "", buffer: Buffer.from(PACKAGE) });
  await page.locator('.poster [data-path="/purse"]').waitFor();
  await press(page, "Make a room");
  const guest = await site.visit(t, await page.getByLabel("Link to play").inputValue());
  const [copy] = await Promise.all([guest.waitForEvent("download"), press(guest, "Save the package")]);
  assert.equal(readFileSync(await copy.path(), "utf8"), PACKAGE);
});

test("the tabletop's code is fetched only when a table is first shown", async (t) => {
  const page = await site.visit(t, "play?game=tictactoe");
  const isFetched = () => page.evaluate(() => performance.getEntries().some(({ name }) => name.includes("/tabletop/")));
  await frameWhere(page, Boolean);
  assert.equal(await isFetched(), false);
  await page.goto(site.at(HOT_SEAT));
  await stackAt(page, "/draw").waitFor();
  assert.equal(await isFetched(), true);
});
