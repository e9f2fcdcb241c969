// Opens the screen that the address names. A screen's code is fetched when it is first needed.

import { fill, h } from "./dom.js";
import { recall, remember } from "./storage.js";
import { addThemeSwitch } from "./theme.js";
import { button, heading, linkButton, messageOf, notify, problem } from "./widgets.js";

/**
 * @typedef {object} Visit One stay on a screen.
 * @property {HTMLElement} root What the screen fills.
 * @property {string} name What follows the screen's own name in the path, or nothing.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the screen is left.
 * @property {File} [file] One that was dropped on the page, or given to `openFile`.
 * @property {(file: File) => void} openFile
 */

/** @type {Map<string, () => Promise<{show: (visit: Visit) => Promise<void>}>>} */
const SCREENS = new Map(
  Object.entries({
    "": () => import("./screens/home.js"),
    new: () => import("./screens/setup.js"),
    play: () => import("./screens/play.js"),
    lobby: () => import("./screens/lobby.js"),
    room: () => import("./screens/room.js"),
    compare: () => import("./screens/compare.js"),
    audit: () => import("./screens/audit.js"),
    replays: () => import("./screens/replays.js"),
    lessons: () => import("./screens/lessons.js"),
    gate: () => import("./screens/gate.js"),
  }),
);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {AbortController | undefined} */
let stay;

/** @param {File} [file] */
async function route(file) {
  if (stay) main.focus({ preventScroll: true });
  stay?.abort();
  stay = new AbortController();
  const [, screen = "", name = "", query] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${screen}` ? "page" : null;
  }
  const root = h("div", "screen");
  const visit = { root, name, query: new URLSearchParams(query), signal: stay.signal, file, openFile };
  fill(main, root);
  scrollTo(0, 0);
  try {
    const load = SCREENS.get(screen);
    if (!load) throw new Error(`There is no page called "${screen}".`);
    await (await load()).show(visit);
  } catch (error) {
    if (visit.signal.aborted) return;
    stay.abort();
    const asGuest = Object(error).reason === "bad_token" && button("Go on as a guest", becomeGuest);
    const ways = h("p", "row", linkButton("Back to the games", "#/"), asGuest);
    fill(root, heading("That did not work"), problem(error), ways);
  }
}

function becomeGuest() {
  remember(recall("login") ? "login" : "token", null);
  location.reload();
}

/** @param {File} file */
function openFile(file) {
  history.pushState(null, "", "#/replays/file");
  route(file);
}

addEventListener("hashchange", () => route());

// Handlers are plain async functions, and what they fail with is told here.
addEventListener("unhandledrejection", (event) => {
  const { name, reason } = Object(event.reason);
  const isOfLeftScreen = name === "AbortError" || reason === "closed";
  if (!isOfLeftScreen) notify(messageOf(event.reason));
  if (isOfLeftScreen || name === "ProtocolError" || name === "ReplayError") event.preventDefault();
});

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file);
});

addThemeSwitch(/** @type {HTMLElement} */ (document.querySelector(".masthead")));
route();
