// Every game is played on the page with real clicks, keys and touches.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  PHONE,
  boardOf,
  cellsOf,
  clickCell,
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
import { BINARY, until } from "./support.js";

const site = useSite();
const ARROWS = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" };

/** The moves that the address has recorded, once there are `count`. */
const movesPlayed = (page, count) =>
  until(() => {
    const moves = new URLSearchParams(page.url().split("?")[1]).get("moves")?.split(";") ?? [];
    return moves.length >= count && moves;
  });

const byCell = (page, { cells }) => clickCell(page, cells[0]);
const byArrow = (page, { notation }) => page.keyboard.press(ARROWS[notation]);
const byButton = (page, { notation }) => press(page, notation[0].toUpperCase() + notation.slice(1));

async function byTwoClicks(page, { cells }) {
  await clickCell(page, cells[0]);
  await clickCell(page, cells.at(-1));
}

async function byDragging(page, { cells }) {
  const [from, to] = [await spotOf(page, cells[0]), await spotOf(page, cells.at(-1))];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

const byTyping = (page, { notation }) => typeMove(page, notation);

async function byList(page, { notation }) {
  await page.getByText(/^Legal moves/).click();
  await page.locator(".legal-moves").getByText(notation, { exact: true }).click();
}

const RIVAL = "agents=you,greedy";
/** Each game's settings, and the ways in which its moves are made besides typing and the list. */
const HANDS = {
  tictactoe: [RIVAL, byCell],
  connect4: [RIVAL, byCell],
  checkers: [RIVAL, byTwoClicks, byDragging],
  go: [RIVAL, byCell],
  hexxagon: [RIVAL, byTwoClicks, byDragging],
  chinese_checkers: [RIVAL, byTwoClicks, byDragging],
  snake: ["agents=you", byArrow, byButton],
  2048: ["agents=you", byArrow, byButton],
  // The guard tells which cells are safe.
  minesweeper: ["agents=you&guarded=true&size=expert&rule.first_click=opening", byCell],
  tetris: ["agents=you"],
  game42: [RIVAL, byCell],
};

/** These have tests of their own. */
const APART = ["breakout", "tabletop"];
const { catalogue } = JSON.parse(execFileSync(BINARY, ["serve", "--stdio"], { input: '{"type":"describe"}' }));

for (const { name: game, players } of catalogue.games.filter(({ name }) => !APART.includes(name))) {
  const [settings, ...hands] = HANDS[game] ?? [`agents=${players.map((_, seat) => (seat ? "random" : "you"))}`];
  const ways = [...hands, byTyping, byList];
  test(`${game} is played ${ways.map((way) => way.name).join(", ")}`, async (t) => {
    const page = await site.visit(t, `play?game=${game}&seed=1&${settings}`);
    let index = 0;
    for (const way of ways) {
      const frame = await turnFrom(page, index);
      const move = frame.legal_moves.find(({ cells, certified }) => cells.length > 0 && certified !== false);
      await way(page, move);
      assert.equal((await movesPlayed(page, frame.index + 1))[frame.index], move.notation, way.name);
      index = frame.index + 1;
    }
  });
}

test("a right click plants a flag", async (t) => {
  const page = await site.visit(t, "play?game=minesweeper&seed=1&agents=you&moves=5,5");
  const [cell] = cellsOf(await turnFrom(page, 1), "covered");
  await clickCell(page, cell, { button: "right" });
  assert.deepEqual(cellsOf(await turnFrom(page, 2), "flag"), [cell]);
});

test("a Tetris piece is placed where the mouse points, beside the odds of those to come", async (t) => {
  const page = await site.visit(t, "play?game=tetris&seed=1&agents=you");
  const cell = (await turnFrom(page, 0)).legal_moves.find((move) => move.cells.length > 0).cells[0];
  // Of a bag of seven, the active piece and five previews leave one, and then a new bag begins.
  const odds = region(page, "Pieces to come").getByRole("listitem");
  await sees(odds, "1/7");
  assert.equal(await odds.first().locator(".piece").count(), 6);
  await clickCell(page, cell);
  const { move_cells } = await turnFrom(page, 1);
  assert.ok(move_cells.some(({ row, column }) => row === cell.row && column === cell.column));
});

test("a move with no cell has a button", async (t) => {
  const page = await site.visit(t, "play?game=go&size=5x5&agents=you,you&moves=C3;pass");
  await press(page, "Pass");
  await sees(page.getByRole("status"), "Black wins");
});

test("Snake waits for a key, runs by itself, and pauses", async (t) => {
  const page = await site.visit(
    t,
    "play?game=snake&seed=1&agents=you&size=200x200&rule.mode=realtime&rule.tick_ms=250",
  );
  await sees(page, "Paused until you move");
  const [start] = cellsOf(await frameOf(page), "snake_head");
  await page.keyboard.press("ArrowUp");
  const frame = await frameWhere(page, ({ index }) => index >= 3);
  assert.deepEqual(cellsOf(frame, "snake_head"), [{ row: start.row - frame.index, column: start.column }]);
  await page.keyboard.press("p");
  await sees(page, "Paused until you move");
});

test("Tetris in real time takes keys and buttons", async (t) => {
  const page = await site.visit(t, "play?game=tetris&seed=1&agents=you&rule.mode=realtime");
  await sees(page, "Paused until you move");
  await page.keyboard.press("Space");
  await frameWhere(page, ({ panel }) => panel.stats.pieces === 1);
  await page.getByRole("button", { name: "Hard drop" }).click();
  await frameWhere(page, ({ panel }) => panel.stats.pieces === 2);
});

test("Breakout's paddle keeps moving while a key or a button is held", async (t) => {
  const page = await site.visit(t, "play?game=breakout&seed=1&agents=you&rule.lives=9");
  const touches = (column) => (frame) => cellsOf(frame, "paddle").some((cell) => cell.column === column);
  const { board } = await frameWhere(page, (frame) => !touches(1)(frame));
  await page.keyboard.down("ArrowLeft");
  await frameWhere(page, touches(1));
  await page.keyboard.up("ArrowLeft");
  await page.getByRole("button", { name: "Right" }).hover();
  await page.mouse.down();
  await frameWhere(page, touches(board.columns - 2));
});

test("a phone plays by taps and swipes", async (t) => {
  const page = await site.visit(t, "play?game=connect4&agents=you,you", PHONE);
  const { x, y } = await spotOf(page, (await turnFrom(page, 0)).legal_moves[2].cells[0]);
  await page.touchscreen.tap(x, y);
  assert.deepEqual(await movesPlayed(page, 1), ["3"]);

  await page.goto(site.at("play?game=2048&agents=you&seed=1&position=0,2,0,0/0,0,4,0/0,0,0,0/0,0,0,0"));
  await page.getByRole("button", { name: "Left" }).tap();
  assert.deepEqual(await movesPlayed(page, 1), ["left"]);
  const box = await boardOf(page).boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...shares) => {
    const touchPoints = shares.map((share) => ({ x: box.x + box.width / 2, y: box.y + box.height * share }));
    return screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  // Sent together, so that a slow machine cannot make a long press of them.
  await Promise.all([touch("touchStart", 0.2), touch("touchMove", 0.8)]);
  await touch("touchEnd");
  assert.deepEqual(await movesPlayed(page, 2), ["left", "down"]);
});

test("the Game of 42 ignites a row from any of its slots, and takes a proposal back", async (t) => {
  const page = await site.visit(t, "play?game=game42&agents=you,you");
  const slot = { row: 2, column: 1 };
  for (const index of [0, 1, 2]) {
    await turnFrom(page, index);
    if (index === 2) await clickCell(page, slot, { button: "right" });
    await clickCell(page, slot);
  }
  const [ignited, proposed, withdrawn] = await movesPlayed(page, 3);
  assert.equal(ignited, "ignite delegation");
  assert.match(proposed, /^propose delegation.head-heart/);
  assert.equal(withdrawn, "withdraw delegation.head-heart");
});

test("a loop is told of, and one that nobody can leave is ended with a count", async (t) => {
  const position = encodeURIComponent("x#./####/#####/####/o#. x");
  const page = await site.visit(t, `play?game=hexxagon&agents=you,you&size=3&position=${position}&rule.loops=end`);
  for (let frame = await turnFrom(page, 0); !frame.loop; frame = await turnFrom(page, frame.index + 1)) {
    assert.equal(await page.getByText("has occurred before").count(), 0);
    await typeMove(page, frame.legal_moves[0].notation);
  }
  await sees(page, "say how often it runs");
  await typeMove(page, "loop 3");
  await sees(page.locator(".status"), "after 3");
});
