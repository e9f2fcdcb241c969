// A page that holds only a board and a client, under the server's own content security policy.

import { openPage } from "./support.js";

/**
 * In the page, `board` is the element and `client` a client. `start(spec, agentsMoves)` opens `session` and
 * shows it, and `played` lists the notation of each `move` event since.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url The server's.
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function openBoardPage(browser, url, options) {
  const opened = await openPage(browser, { viewport: { width: 640, height: 640 }, ...options });
  await opened.page.route(`${url}favicon.ico`, (route) => route.fulfill({ status: 204 }));
  // Any file comes with the policy, and a script's source makes a document that runs nothing.
  await opened.page.goto(`${url}client/errors.js`);
  await opened.page.evaluate(async (url) => {
    const [{ connect }] = await Promise.all(["client", "board"].map((name) => import(`${url}client/${name}.js`)));
    const page = /** @type {any} */ (window);
    const [client, board] = [await connect("../ws"), /** @type {any} */ (document.createElement("grounded-board"))];
    document.documentElement.style.colorScheme = "light dark";
    board.style.maxHeight = "calc(100vh - 16px)";
    board.style.width = "100%";
    board.addEventListener("move", (/** @type {CustomEvent} */ { detail }) => page.played.push(detail.notation));
    document.head.append(
      Object.assign(document.createElement("meta"), { name: "viewport", content: "width=device-width" }),
    );
    document.body.replaceChildren(board);
    const drawn = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const start = async (/** @type {object} */ spec, agentsMoves = 0) => {
      page.session?.close();
      const session = await client.open(spec);
      if (agentsMoves > 0) await session.step(agentsMoves);
      Object.assign(page, { session, played: [] });
      Object.assign(board, {
        interactive: true,
        analysis: null,
        selector: (/** @type {object} */ cell) => session.select(cell),
      });
      await board.show(session.frame, { info: session.info, animate: false });
      await drawn();
    };
    Object.assign(page, { client, board, start, drawn });
  }, url);
  return opened;
}
