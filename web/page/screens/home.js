// The front page: a live game in which the gate steps in, and all the games.

import { address, specAddress } from "../address.js";
import { fill, h, icon } from "../dom.js";
import { blurbOf, quickSpec, showing, watchSpec } from "../games.js";
import { posterMaker, tile } from "../parts/posters.js";
import { showcase } from "../parts/showcase.js";
import { catalogue, gameInfo, withinLevel } from "../server.js";
import { linkButton } from "../widgets.js";

/** @import { GameInfo } from "../../client/protocol.js" */
/** @import { Visit } from "../main.js" */

/** @param {Visit} visit */
export async function show({ root, signal }) {
  document.title = "grounded-decision";
  const first = await gameInfo();
  const agents = first.players.map((_, seat) => (seat === 0 ? "you" : withinLevel("search:2")));
  const firstGame = specAddress("play", { game: first.name, agents, guarded: first.guardable });
  const play = linkButton([icon("play"), `Play ${first.title}`], firstGame, "primary large");
  const live = showcase(first, signal);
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
    h("p", "row", play, linkButton("See how it works", "#/lessons", "large")),
  );
  fill(root, h("section", "hero", pitch, live.stage, live.evidence), h("h2", {}, "Pick a game"), games);

  let hasOnlyRooms = false;
  await live.start().catch((error) => {
    if (error.reason !== "not_allowed") throw error;
    hasOnlyRooms = live.stage.hidden = live.evidence.hidden = true;
    play.href = address("lobby", { game: first.name });
  });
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
    (await catalogue()).games.map((game) => (hasOnlyRooms ? roomTile(game) : gameTile(game, poster))),
    elsewhere,
  );
}

/** @param {GameInfo} game */
function roomTile(game) {
  const href = address("lobby", { game: game.name });
  return tile({ title: game.title, href, text: blurbOf(game), poster: h("div") });
}

/**
 * @param {GameInfo} game
 * @param {ReturnType<typeof posterMaker>} makePoster
 */
function gameTile(game, makePoster) {
  const { moves, poster, isForPeople } = showing(game.name);
  const link = (/** @type {string} */ label, /** @type {string} */ href, style = "") =>
    Object.assign(linkButton(label, href, `small ${style}`), { ariaLabel: `${label} ${game.title}` });
  const href = specAddress("play", quickSpec(game));
  return tile(
    {
      title: game.title,
      href,
      text: blurbOf(game),
      poster: makePoster({ game: game.name, agents: ["search:1"], seed: 1, ...poster }, moves),
    },
    link("Play", href, "primary"),
    isForPeople
      ? link("Invite", address("lobby", { game: game.name }))
      : link("Watch", specAddress("play", watchSpec(game))),
    link("Set up", specAddress("new", { game: game.name })),
  );
}
