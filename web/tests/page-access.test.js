// The page serves everyone: by keyboard, on a phone, in both themes, and over a slow link.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PHONE, boardOf, frameOf, frameWhere, press, sees, turnFrom, useSite } from "./page-support.js";
import { until } from "./support.js";

const site = useSite();
const MOST_FIRST_BYTES = 100_000;

/** Each screen, with what brings it to its fullest. */
const SCREENS = {
  "": (page) => page.locator(".tile").first().waitFor(),
  "new?game=tetris": (page) => page.locator("grounded-board").waitFor(),
  "play?game=tictactoe&agents=you,gated:1&guarded=true&moves=1;5;8;4": async (page) => {
    await page.getByRole("switch", { name: "Analysis" }).check();
    await page.getByText(/^Legal moves/).click();
    await press(page, "2 not certified");
    await sees(page, "Overridden");
    await sees(page, "Proved after move 6");
  },
  "play?game=tetris&agents=you&rule.mode=realtime": (page) => sees(page, "1/7"),
  "play?game=tabletop&agents=you,you&moves=move /draw /hand/0 3;claim /hand/0 AS;peek /draw": async (page) => {
    await page.locator('[data-path="/draw"] .piece').last().click();
    await sees(page, "may be a bluff");
  },
  "new?game=tabletop": (page) => page.locator(".piece").first().waitFor(),
  lobby: (page) => sees(page, "No rated game"),
  "new?game=go&agents=you,you": async (page) => {
    await page.getByLabel("Clock").selectOption("1 min");
    await press(page, "Make a room");
    await page.getByLabel("Message", { exact: true }).fill("hello");
    await press(page, "Send");
    await sees(page.getByRole("log"), "hello");
  },
  "compare?game=tictactoe&games=10": (page) => sees(page, "Latest games"),
  "audit?game=tictactoe&agents=you,you&moves=1;5;8;4;2;6": (page) => page.locator(".judgement").waitFor(),
  replays: (page) => sees(page, "The gallery"),
  lessons: (page) => page.locator(".tile").first().waitFor(),
  "lessons/lapse?step=3": (page) => sees(page, "Step 3"),
  gate: (page) => page.locator(".mark").nth(1).waitFor(),
};

for (const [name, options] of [
  ["a light desktop", { colorScheme: "light" }],
  ["a dark phone", { colorScheme: "dark", ...PHONE }],
]) {
  test(`axe finds no fault, and nothing spills sideways, on ${name}`, async (t) => {
    const page = await site.visit(t, "nowhere", options);
    await page.evaluate(axe.source);
    const faults = [];
    for (const [path, prepare] of Object.entries(SCREENS)) {
      await page.goto(site.at(path));
      await prepare(page);
      const { violations } = await page.evaluate(() =>
        globalThis.axe.run({ preload: false, resultTypes: ["violations"] }),
      );
      faults.push(
        ...violations.map(({ id, nodes }) => `${path}: ${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`),
      );
      const width = await page.locator("html").evaluate((html) => html.scrollWidth);
      if (width > page.viewportSize().width) faults.push(`${path}: ${width} pixels wide`);
    }
    assert.deepEqual(faults, []);
  });
}

test("a game is chosen and played to its end with the keyboard alone", async (t) => {
  const page = await site.visit(t, "");
  const link = page.getByRole("link", { name: "Play Connect Four" }).first();
  await until(async () => {
    await page.keyboard.press("Tab");
    return link.evaluate((link) => link.matches(":focus"));
  });
  await page.keyboard.press("Enter");
  let frame = await turnFrom(page, 0);
  while (frame.to_move !== null) {
    // The guard plays a safe move in place of most of these, so only a full column needs care.
    const column = Number(frame.legal_moves[0].notation);
    for (const key of [...Array(7).fill("ArrowLeft"), ...Array(column - 1).fill("ArrowRight"), "Enter"])
      await page.keyboard.press(key);
    const { index } = frame;
    frame = await frameWhere(page, (next) => next.index > index && (next.awaiting_input || next.to_move === null));
  }
  await sees(page.locator(".status"), /wins|No winner/);
  assert.ok(await boardOf(page).evaluate((board) => board.matches(":focus")));
});

test("with reduced motion nothing plays until it is asked to", async (t) => {
  for (const [reducedMotion, name] of [
    ["reduce", "Play"],
    ["no-preference", "Pause"],
  ]) {
    const page = await site.visit(t, "", { reducedMotion });
    await page.locator(".tile").first().waitFor();
    assert.equal(await page.locator(".showcase button").getAttribute("aria-label"), name);
    await page.goto(site.at("replays/checkers"));
    await frameOf(page);
    await page.getByRole("button", { name, exact: true }).waitFor();
  }
});

test("the theme follows the system until it is switched, and then is remembered", async (t) => {
  const page = await site.visit(t, "lessons", { colorScheme: "dark" });
  const background = () => page.locator("html").evaluate((html) => globalThis.getComputedStyle(html).backgroundColor);
  const dark = await background();
  await press(page, "Switch between dark and light");
  const light = await background();
  await page.reload();
  assert.notEqual(light, dark);
  assert.equal(await background(), light);
});

test("the first board is drawn from under 100 KB", async (t) => {
  const page = await site.visit(t, "");
  await sees(page, "Overridden");
  const sizes = await page.evaluate(() => performance.getEntries().map((entry) => entry.encodedBodySize ?? 0));
  const bytes = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${bytes} bytes in ${sizes.filter(Boolean).length} files`);
  assert.ok(bytes > 10_000 && bytes < MOST_FIRST_BYTES, `${bytes} bytes`);
});
