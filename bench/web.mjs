// Measures the page's weight, and the script time of a frame in the two fastest games.
//
//   GROUNDED_BIN=target/release/grounded-decision node bench/web.mjs

import { openBoardPage } from "../web/tests/board-page.js";
import { launchBrowser, openPage, startServer } from "../web/tests/support.js";

const MOST_KILOBYTES = 100;
const FRAME_MS = 1000 / 60;
const FRAMES = 300;
const VIEWPORT = { width: 1000, height: 800 };

/** It fills the top half of 100x100, and turns at every cell. */
const LONG_SNAKE = {
  game: "snake",
  size: "100x100",
  agents: ["greedy"],
  position: `50,1 ${Array.from({ length: 25 }, (_, band) => (band % 2 ? "uldl" : "urdr").repeat(49) + "u").join("u")}`,
};

const GAMES = [
  { name: "Snake 100x100, 4,950 long", spec: LONG_SNAKE, isWhole: false },
  { name: "The same, shown whole", spec: LONG_SNAKE, isWhole: true },
  { name: "Breakout", spec: { game: "breakout" }, isWhole: false },
];

/**
 * The main thread's CPU milliseconds for each frame, which other programs' load hardly changes. `all` has
 * the message, its delta, `show`, drawing and, with no GPU, filling the pixels. `script` leaves out what
 * the browser does outside callbacks.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {{spec: object, isWhole: boolean}} game
 */
async function timeFrames(browser, url, { spec, isWhole }) {
  const { page, context, close } = await openBoardPage(browser, url, { viewport: VIEWPORT });
  const tools = await context.newCDPSession(page);
  const run = async (/** @type {string} */ expression) =>
    (await tools.send("Runtime.evaluate", { expression, awaitPromise: true })).result.value;
  const read = async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return Object.fromEntries(metrics.map(({ name, value }) => [name, 1000 * value]));
  };
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  await run(`board.toggleAttribute("whole", ${isWhole}); start(${JSON.stringify(spec)})`);
  /** @type {{script: number[], all: number[]}} */
  const times = { script: [], all: [] };
  const NEXT = "session.step().then(([frame]) => frame && board.show(frame).then(drawn).then(() => true))";
  for (let before = await read(); times.all.length < FRAMES && (await run(NEXT));) {
    const now = await read();
    times.script.push(now.ScriptDuration - before.ScriptDuration);
    times.all.push(now.TaskDuration - before.TaskDuration);
    before = now;
  }
  await close();
  return times;
}

/** @type {(times: number[], share: number) => number} */
const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

/** @param {number[]} times */
const summary = (times) => `median ${quantile(times, 0.5).toFixed(1)}, 99th ${quantile(times, 0.99).toFixed(1)}`;

/**
 * The bodies, as sent, of all that the page has asked for by the time that it draws a board.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 */
async function weighFirstBoard(browser, url) {
  const { page, close } = await openPage(browser, { viewport: VIEWPORT });
  await page.addInitScript(() => {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    /** @param {any} parts */
    CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
      performance.mark("board");
      CanvasRenderingContext2D.prototype.drawImage = drawImage;
      drawImage.apply(this, parts);
    };
  });
  await page.goto(url, { waitUntil: "networkidle" });
  const files = await page.evaluate(() => {
    const [drawn] = performance.getEntriesByName("board");
    if (!drawn) throw new Error("the page drew no board");
    const loads = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    return /** @type {PerformanceResourceTiming[]} */ (loads)
      .filter(({ startTime }) => startTime <= drawn.startTime)
      .map(({ name, encodedBodySize }) => ({ name, bytes: encodedBodySize }));
  });
  await close();
  return files;
}

/** @type {(isMet: boolean) => string} */
function verdict(isMet) {
  if (!isMet) process.exitCode = 1;
  return isMet ? "met" : "MISSED";
}

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  console.log(`CPU ms for a frame; the target is ${FRAME_MS.toFixed(1)} of script at the 99th percentile`);
  for (const { name, ...game } of GAMES) {
    const { script, all } = await timeFrames(browser, server.url, game);
    const result = verdict(quantile(script, 0.99) < FRAME_MS);
    console.log(`  ${name}, ${all.length} frames: script ${summary(script)}; all ${summary(all)}: ${result}`);
  }

  const files = await weighFirstBoard(browser, server.url);
  const kilobytes = (folder = "") =>
    files.filter(({ name }) => name.startsWith(server.url + folder)).reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
  const parts = ["client", "page", "gallery"].map((folder) => `${folder} ${kilobytes(folder).toFixed(1)}`).join(", ");
  console.log(`Compressed KB until the first board; the target is ${MOST_KILOBYTES}`);
  console.log(
    `  ${kilobytes().toFixed(1)} in ${files.length} files (${parts}): ${verdict(kilobytes() < MOST_KILOBYTES)}`,
  );
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
