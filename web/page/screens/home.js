// The front page: a live game in which the gate steps in, and all the games.

import { specAddress } from "../address.js";
import { fill, h, icon } from "../dom.js";
import { quickSpec, showing, watchSpec } from "../games.js";
import { posterMaker, tile } from "../parts/posters.js";
import { showcase } from "../parts/showcase.js";
import { catalogue } from "../server.js";
import { linkButton } from "../widgets.js";

/** @import { GameInfo } from "../../client/protocol.js" */
/** @import { Visit } from "../main.js" */

const FIRST_GAME = { game: "connect4", agents: ["you", "search:2"], guarded: true };

/** @param {Visit} visit */
export async function show({ root, signal }) {
  document.title = "grounded-decision";
  const live = showcase(signal);
  const games = h("ul", "tiles");
  const pitch = h(
    "div",
    "pitch",
    h("h1", {}, "Every move is checked ", h("em", {}, "before it is played.")),
    h(
      "p",
      {},
      "An agent proposes. A gate tests the move and shows its evidence. If a check fails, a safe move is played instead.",
    ),
    h(
      "p",
      "row",
      linkButton([icon("play"), "Play Connect Four"], specAddress("play", FIRST_GAME), "primary large"),
      linkButton("See how it works", "#/lessons", "large"),
    ),
  );
  fill(root, h("section", "hero", pitch, live.stage, live.evidence), h("h2", {}, "Pick a game"), games);

  await live.start();
  const poster = posterMaker(signal);
  const elsewhere = h(
    "li",
    "card waiting elsewhere",
    h("h3", {}, "Or bring company"),
    h("p", {}, "Meet friends and bots in a room, with clocks, chat and ratings."),
    h("p", {}, linkButton("Go to the lobby", "#/lobby", "small")),
  );
  fill(
    games,
    (await catalogue()).games.map((game) => gameTile(game, poster)),
    elsewhere,
  );
}

/**
 * @param {GameInfo} game
 * @param {ReturnType<typeof posterMaker>} makePoster
 */
function gameTile(game, makePoster) {
  const { blurb, moves, poster } = showing(game.name);
  const link = (/** @type {string} */ label, /** @type {string} */ href, style = "") =>
    Object.assign(linkButton(label, href, `small ${style}`), { ariaLabel: `${label} ${game.title}` });
  const href = specAddress("play", quickSpec(game));
  return tile(
    {
      title: game.title,
      href,
      text: blurb,
      poster: makePoster({ game: game.name, agents: ["search:1"], seed: 1, ...poster }, moves),
    },
    link("Play", href, "primary"),
    link("Watch", specAddress("play", watchSpec(game))),
    link("Set up", specAddress("new", { game: game.name })),
  );
}
