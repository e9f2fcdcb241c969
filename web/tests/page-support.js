// What the tests of the page share: a server and a browser for each file, and a person's hands.

import { after, before } from "node:test";
import { launchBrowser, openPage, startServer, until } from "./support.js";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Starts a server and a browser for the tests of the calling file. */
export function useSite(serverOptions) {
  const site = {
    /** Opens an address as a new visitor. The test fails if the page logs an error. */
    async visit(t, path, options) {
      const { page, close } = await openPage(site.browser, { reducedMotion: "reduce", ...options });
      t.after(close);
      await page.goto(path.startsWith("http") ? path : site.at(path));
      return page;
    },
    at: (path) => `${site.server.url}#/${path}`,
  };
  before(async () => ([site.server, site.browser] = await Promise.all([startServer(serverOptions), launchBrowser()])));
  after(() => Promise.all([site.server?.stop(), site.browser?.close()]));
  return site;
}

export const boardOf = (page) => page.locator(".stage grounded-board");
export const frameOf = (page) => boardOf(page).evaluate((board) => board.frame);
export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
export const sees = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();
export const region = (page, name) => page.getByRole("region", { name, exact: true });

/** Waits for a frame that fits, and gives it. */
export function frameWhere(page, fits) {
  return until(async () => {
    const frame = await frameOf(page);
    return frame && fits(frame) && frame;
  });
}

/** Waits until this page's person is to move at `index` or later. */
export const turnFrom = (page, index) =>
  frameWhere(page, (frame) => frame.index >= index && frame.legal_moves.length > 0);

export async function spotOf(page, cell) {
  await boardOf(page).scrollIntoViewIfNeeded();
  return boardOf(page).evaluate((board, cell) => board.locate(cell), cell);
}

export async function clickCell(page, cell, options) {
  const { x, y } = await spotOf(page, cell);
  await page.mouse.click(x, y, options);
}

/** Plays a move of one cell with the mouse, once it is on offer. */
export async function clickMove(page, notation) {
  const named = (frame) => frame.legal_moves.find((move) => move.notation === notation);
  const frame = await frameWhere(page, named);
  await clickCell(page, named(frame).cells[0]);
  await frameWhere(page, ({ index }) => index > frame.index);
}

export async function typeMove(page, text) {
  await page.getByLabel("Type a move").fill(text);
  await page.keyboard.press("Enter");
}

/** The cells of a frame that hold `kind`. */
export function cellsOf(frame, kind) {
  return frame.board.cells.flatMap((kinds, row) =>
    kinds.flatMap((held, column) => (held === kind ? [{ row, column }] : [])),
  );
}
