/* global board, drawn, played, session, start */

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { themes } from "../client/tokens.js";
import { openBoardPage } from "./board-page.js";
import { launchBrowser, startServer, until } from "./support.js";

let server, browser, desk;
before(async () => {
  [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  desk = await openBoardPage(browser, server.url, { colorScheme: "dark" });
});
after(async () => {
  await desk?.close().finally(() => Promise.all([browser.close(), server.stop()]));
});

/** What a test does with a page that has opened this game for a person. */
async function table(game, settings = {}, { page } = desk) {
  await page.evaluate((spec) => start(spec), { game, agents: ["you"], ...settings });
  const locate = (row, column) => page.evaluate((cell) => board.locate(cell), { row, column });
  return {
    page,
    locate,
    legal: await page.evaluate(() => session.frame.legal_moves),
    played: () => page.evaluate(() => played),
    async click(row, column, options) {
      const { x, y } = await locate(row, column);
      await page.mouse.click(x, y, options);
    },
    async press(...keys) {
      for (const key of keys) await page.locator("grounded-board").press(key);
    },
    async drag(from, to) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y, { steps: 3 });
      await page.mouse.up();
    },
    picture: () => page.evaluate(async () => (await drawn(), board.shadowRoot.querySelector("canvas").toDataURL())),
    async colourAt(row, column) {
      const read = async ({ x, y }) => {
        await drawn();
        const [canvas, { left, top }] = [board.shadowRoot.querySelector("canvas"), board.getBoundingClientRect()];
        return [
          ...canvas
            .getContext("2d")
            .getImageData(x - left, y - top, 1, 1)
            .data.slice(0, 3),
        ];
      };
      return `#${Buffer.from(await page.evaluate(read, await locate(row, column))).toString("hex")}`;
    },
  };
}

const LOOKS = {
  tictactoe: "paper",
  connect4: "rack",
  checkers: "chequer",
  go: "wood",
  hexxagon: "honeycomb",
  chinese_checkers: "star",
  snake: "lawn",
  tetris: "well",
  minesweeper: "field",
  2048: "tray",
  breakout: "arcade",
};

for (const [game, look] of Object.entries(LOOKS)) {
  test(`${game} gets its look with no info, and is played by clicks`, async () => {
    const { page, legal, click, played } = await table(game);
    const shownLook = await page.evaluate(async () => {
      await board.show(session.frame, { info: null });
      await drawn();
      return board.shadowRoot.querySelector("canvas").dataset.look;
    });
    assert.equal(shownLook, look);
    const { cells, notation } = legal.find(({ cells }) => cells.length > 0);
    for (const { row, column } of cells.length === 2 ? cells : cells.slice(0, 1)) await click(row, column);
    assert.deepEqual(await until(async () => (await played()).join()), notation);
  });
}

test("a piece is moved by a drag, on a flipped board too, and by keys alone", async () => {
  const { page, locate, drag, press, played } = await table("checkers");
  await page.evaluate(() => board.toggleAttribute("flipped"));
  const [from, to] = [await locate(2, 5), await locate(3, 4)];
  await drag(from, to);
  await until(async () => (await played()).length === 1);
  await page.evaluate(() => board.toggleAttribute("flipped"));
  await press(
    "Enter",
    "Escape",
    "ArrowDown",
    "ArrowLeft",
    "Enter",
    "ArrowUp",
    "ArrowRight",
    "Space",
    "ArrowDown",
    "ArrowRight",
  );
  assert.match(await page.getByRole("status").textContent(), /row 4, column 3: empty/);
  await press("Enter");
  await until(async () => (await played()).length === 2);
  assert.deepEqual([to.y < from.y, await played()], [true, ["11-15", "9-14"]]);
});

test("of two routes to one square, either can be chosen", async () => {
  const { legal, click, played } = await table("checkers", { position: "B:W6,7,14,15:B2" });
  const [
    {
      cells: [from, , to],
    },
  ] = legal;
  for (const buttons of [["left"], ["right", "left"]]) {
    await click(from.row, from.column);
    await desk.page.evaluate(() => session.frameAt());
    for (const button of buttons) await click(to.row, to.column, { button });
  }
  assert.deepEqual((await played()).sort(), ["2x11x18", "2x9x18"]);
});

test("the selector offers a clone that the list gives to another piece", async () => {
  const { page, legal, click, played } = await table("hexxagon", { agents: ["you", "you"], moves: ["a2", "a4"] });
  const { from, to, notation } = await page.evaluate(async (legal) => {
    const listed = new Set(legal.map(({ cells }) => JSON.stringify(cells)));
    const selections = await Promise.all(legal.map(({ cells }) => session.select(cells[0])));
    const { cells, notation } = selections
      .flatMap(({ moves }) => moves)
      .find(({ cells }) => !listed.has(JSON.stringify(cells)));
    return { from: cells[0], to: cells[1], notation };
  }, legal);
  await click(from.row, from.column);
  await click(to.row, to.column);
  assert.equal(await until(async () => (await played()).join()), notation);
});

test("the cursor reaches every hexagon, in both layouts and on the star", async () => {
  for (const [game, rules] of [
    ["hexxagon", { layout: "flat" }],
    ["hexxagon", { layout: "pointy" }],
    ["chinese_checkers", {}],
  ]) {
    const { page } = await table(game, { rules });
    const [reached, all] = await page.evaluate(async () => {
      const [{ Geometry }, { DIRECTIONS }] = await Promise.all([
        import("./board/geometry.js"),
        import("./board/reading.js"),
      ]);
      const geometry = new Geometry(session.frame.board, "honeycomb", false);
      const cells = new Set([geometry.hexagons[0]]);
      for (const cell of cells)
        Object.values(DIRECTIONS).forEach((direction) => cells.add(geometry.neighbour(cell, direction)));
      return [cells.size, session.frame.board.cells.flat().filter((kind) => kind !== "void").length];
    });
    assert.equal(reached, all);
  }
});

test("a right click and F flag a cover, and a click on a flag only lifts it", async () => {
  const { page, click, press, played } = await table("minesweeper");
  await click(1, 2, { button: "right" });
  await page.evaluate(async () => board.show((await session.submit(played[0]))[0]));
  await click(1, 2);
  await press("ArrowRight", "f", "Enter");
  assert.deepEqual(await played(), ["f 2,3", "f 2,3", "f 2,4", "2,4"]);
});

test("a finger flags by holding, sees a shape before playing it, and swipes", async (t) => {
  const phone = await openBoardPage(browser, server.url, {
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
  });
  t.after(phone.close);
  const screen = await phone.context.newCDPSession(phone.page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });

  const field = await table("minesweeper", {}, phone);
  await touch("touchStart", await field.locate(0, 0));
  await until(async () => (await field.played()).length > 0);
  await touch("touchEnd");
  assert.deepEqual(await field.played(), ["f 1,1"]);

  const well = await table("tetris", {}, phone);
  const { x, y } = await well.locate(10, 8);
  await phone.page.touchscreen.tap(x, y);
  await phone.page.getByText(/\(1 of \d+/).waitFor();
  assert.deepEqual(await well.played(), []);
  await phone.page.touchscreen.tap(x, y);
  assert.equal((await well.played()).length, 1);

  const tray = await table("2048", { position: "0,0,0,0/0,2,0,0/0,0,0,0/0,0,0,0" }, phone);
  await touch("touchStart", await tray.locate(0, 0));
  await touch("touchMove", await tray.locate(1, 0));
  await touch("touchEnd");
  await tray.press("ArrowLeft");
  assert.deepEqual(await tray.played(), ["down", "left"]);
});

test("F goes through the placements that fit", async () => {
  const { press, played } = await table("tetris");
  await press("ArrowRight", "Enter", "f", "Enter");
  assert.equal(new Set(await played()).size, 2);
});

test("a board that is not interactive takes no move, and a rack takes a click anywhere in a column", async () => {
  const { page, click, press, played } = await table("connect4");
  await click(0, 2);
  await page.evaluate(() => (board.interactive = false));
  await click(5, 3);
  await press("Enter");
  assert.deepEqual(await played(), ["3"]);
});

test("the theme follows color-scheme, unless the attribute sets it", async () => {
  const { page, colourAt } = await table("connect4");
  await page.mouse.move(0, 0);
  const shows = (theme) => until(async () => (await colourAt(0, 0)) === themes[theme].board);
  await shows("dark");
  await page.emulateMedia({ colorScheme: "light" });
  await shows("light");
  await page.evaluate(() => (board.theme = "dark"));
  await shows("dark");
  await page.evaluate(() => (board.theme = null));
  await shows("light");
});

test("certificates, an analysis and each overlay change the picture, each in its own way", async () => {
  const pictures = [await (await table("tictactoe")).picture()];
  const { page, picture } = await table("tictactoe", { guarded: true });
  pictures.push(await picture());
  await page.evaluate(async () => (board.analysis = await session.analyse()));
  pictures.push(await picture());
  for (const overlay of [...Object.keys(themes.dark.marks), null]) {
    await page.evaluate((overlay) => (board.marks = overlay && [{ row: 1, column: 1, overlay }]), overlay);
    if (overlay) pictures.push(await picture());
  }
  assert.equal(new Set(pictures).size, pictures.length);
});

test("a move is animated until another frame takes over, and not at all with reduced motion", async () => {
  const { page } = await table("checkers", { agents: ["you", "you"] });
  const isAnimated = (move) =>
    page.evaluate(async (move) => {
      const shown = board.show((await session.submit(move))[0], { duration: 600_000 });
      const isRunning = await Promise.race([shown.then(() => false), drawn().then(() => true)]);
      await board.show({ ...session.frame });
      await shown;
      return isRunning;
    }, move);
  assert.equal(await isAnimated("11-15"), true);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await isAnimated("22-18"), false);
  assert.match(await page.getByRole("status").textContent(), /White plays 22-18\. Black to move/);
});

test("a big board follows its focus, scrolls by a drag, and can be shown whole", async () => {
  const { page, locate, drag, click, played } = await table("minesweeper", { size: "80x80", moves: ["70,70"] });
  const picked = async () => {
    const cell = page.evaluate(
      () => new Promise((resolve) => board.addEventListener("cell", ({ detail }) => resolve(detail))),
    );
    await page.evaluate(() => drawn());
    await page.mouse.click(320, 320);
    return cell;
  };
  const first = await picked();
  assert.ok(first.row > 55 && first.column > 55, JSON.stringify(first));
  await drag({ x: 100, y: 300 }, { x: 500, y: 300 });
  assert.deepEqual(await picked(), { row: first.row, column: first.column - 20 });
  await click(0, 0, { button: "right" });
  assert.equal((await played()).at(-1), "f 1,1");
  await page.evaluate(() => board.toggleAttribute("whole"));
  assert.ok((await locate(0, 1)).x - (await locate(0, 0)).x < 8);
  await page.evaluate(() => board.toggleAttribute("whole"));
});

test("a frame from a later version is drawn, and a broken one is refused with the cause", async () => {
  const { page, picture } = await table("go");
  const show = (changes) =>
    page.evaluate(
      (changes) => board.show({ ...session.frame, board: { ...session.frame.board, ...changes } }),
      changes,
    );
  const before = await picture();
  await assert.rejects(show({ rows: 1e9 }), /from 1 to 1024 rows/);
  await assert.rejects(show({ cells: [[]] }), /not 9 rows of 9/);
  await assert.rejects(show({ paths: null }), /paths must be a list/);
  assert.equal(await picture(), before);
  await show({
    cells: Array(9).fill(Array(9).fill("constructor")),
    overlays: [{ row: 99, column: 0, overlay: "toString" }],
  });
  assert.notEqual(await picture(), before);
});
