// Measures the page's weight, and the script time of a frame in the two fastest games.
//
//   GROUNDED_BIN=target/release/grounded-decision node bench/web.mjs

import { openBoardPage } from "../web/tests/board-page.js";
import { launchBrowser, openPage, startServer } from "../web/tests/support.js";

const MOST_KILOBYTES = 100;
const FRAME_MS = 1000 / 60;
const FRAMES = 600;
const VIEWPORT = { width: 1000, height: 800 };

/**
 * A snake that has filled the top rows of 100x100, to and fro.
 * @param {number} rows An even number.
 */
function longSnake(rows) {
  const links = Array.from({ length: rows }, (_, row) => (row % 2 ? "l" : "r").repeat(99)).join("u");
  return { game: "snake", size: "100x100", agents: ["greedy"], position: `${rows},1 ${links}` };
}

const GAMES = [
  { name: "Snake 100x100, 5,000 long", spec: longSnake(50), isWhole: false },
  { name: "Snake 100x100, 5,000 long, shown whole", spec: longSnake(50), isWhole: true },
  { name: "Breakout", spec: { game: "breakout" }, isWhole: false },
];

/**
 * Runs in the page. A frame's time is that of its message (parsing and the delta), of `show` and of drawing.
 * @param {{spec: import("../web/client/protocol.js").SessionSpec, isWhole: boolean, count: number}} game
 */
async function timeFrames({ spec, isWhole, count }) {
  let spent = 0;
  /** @type {<Parts extends unknown[]>(work: (...parts: Parts) => unknown) => (...parts: Parts) => void} */
  const timed =
    (work) =>
    (...parts) => {
      const start = performance.now();
      work(...parts);
      spent += performance.now() - start;
    };
  class TimedSocket extends WebSocket {
    set onmessage(/** @type {(event: MessageEvent) => void} */ listener) {
      super.onmessage = listener && timed(listener);
    }
  }
  const request = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) => request(timed(draw));

  /** @type {typeof import("../web/client/client.js")} */
  const { connect } = await import(new URL("client.js", location.href).href);
  const session = await (await connect("../ws", { WebSocket: TimedSocket })).open(spec);
  const board = /** @type {import("../web/client/board.js").GroundedBoard} */ (
    document.querySelector("grounded-board")
  );
  board.toggleAttribute("whole", isWhole);
  const times = [];
  while (times.length < count && session.frame.to_move !== null) {
    spent = 0;
    const [frame] = await session.step();
    timed(() => board.show(frame, { info: session.info }))();
    await new Promise(request);
    times.push(spent);
  }
  return times;
}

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
  console.log(`Script time of a frame in ms; the target is ${FRAME_MS.toFixed(1)} at the 99th percentile`);
  for (const { name, ...game } of GAMES) {
    const { page, close } = await openBoardPage(browser, server.url, { viewport: VIEWPORT });
    const times = (await page.evaluate(timeFrames, { ...game, count: FRAMES })).sort((a, b) => a - b);
    const [median, high, worst] = [0.5, 0.99, 1].map((share) => times[Math.ceil(share * times.length) - 1]);
    const figures = `median ${median.toFixed(1)}, 99th ${high.toFixed(1)}, worst ${worst.toFixed(1)}`;
    console.log(`  ${name}: ${figures} over ${times.length} frames: ${verdict(high < FRAME_MS)}`);
    await close();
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
