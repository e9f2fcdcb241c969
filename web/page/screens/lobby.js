// The lobby: who is looking for a game, the rooms, and the leaderboard.

import { address, go, specAddress } from "../address.js";
import { fill, h } from "../dom.js";
import { intervalPlots } from "../parts/intervals.js";
import { clockName, hasOpenSeat, nameField, roomForm, seekGame } from "../parts/room-form.js";
import { gameMenu } from "../parts/spec-form.js";
import { catalogue, gameInfo, sharedClient } from "../server.js";
import { coalesced, every, onAbort } from "../timing.js";
import { button, card, dataTable, field, heading, linkButton, toggle } from "../widgets.js";

/** @import { GameInfo, LeaderboardRow, OpenSeek, Player, RoomOptions, RoomState, SessionSpec } from "../../client/protocol.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../main.js" */

/** The server pushes changes to rooms, but not to seeks. */
const SEEKS_EVERY_MS = 3000;
const LIST_GAP_MS = 250;

/** @param {Visit} visit */
export async function show({ root, query, signal }) {
  const filter = { game: query.get("game") ?? undefined, mine: query.has("mine") };
  const [client, { games }, first] = await Promise.all([sharedClient(), catalogue(), gameInfo(filter.game)]);
  const titleOf = (/** @type {string} */ name) => games.find((game) => game.name === name)?.title ?? name;
  signal.throwIfAborted();
  const lobby = await client.lobby(filter);
  onAbort(signal, () => lobby.close());

  const [seekList, roomList] = [h("div", "stack"), h("div", "stack")];
  const more = button("Show more", () => lobby.more());
  const drawSeeks = redrawn(seekList, (/** @type {OpenSeek[]} */ seeks) =>
    listing(
      seeks.map((seek) => seekLine(seek, titleOf, signal)),
      "Nobody is looking for a game just now.",
    ),
  );
  const drawRooms = redrawn(roomList, (/** @type {RoomState[]} */ rooms) =>
    listing(
      rooms.map((room) => roomLine(room, titleOf, client.player)),
      "There are no rooms yet. Make the first.",
    ),
  );
  const draw = coalesced(() => {
    drawSeeks(lobby.seeks);
    drawRooms(lobby.rooms);
    more.hidden = !lobby.hasMore;
  }, LIST_GAP_MS);
  lobby.addEventListener("change", draw);
  every(
    SEEKS_EVERY_MS,
    signal,
    coalesced(() => lobby.refreshSeeks()),
  );
  draw();

  const refilter = (/** @type {Partial<typeof filter>} */ change) => go(address("lobby", { ...filter, ...change }));
  const shown = gameMenu(games, filter.game ?? "", (game) => refilter({ game }));
  shown.prepend(h("option", { value: "" }, "All games"));
  Object.assign(shown, { value: filter.game ?? "", ariaLabel: "Games to list" });
  const filters = h(
    "div",
    "row",
    shown,
    toggle("Only mine", filter.mine, (mine) => refilter({ mine })),
  );
  fill(
    root,
    heading("Lobby", "Play people and bots. A room outlives your connection, and the server too."),
    h(
      "div",
      "split",
      h("div", "stack", starter(games, first, nameField(client), signal)),
      h(
        "div",
        "stack",
        card("Looking for a game", seekList),
        card("Rooms", filters, roomList, h("p", {}, more)),
        leaderboard(games, first),
      ),
    ),
  );
}

/**
 * Draws only when the data has changed, since drawing takes the keyboard's focus away.
 * @template Data
 * @param {HTMLElement} parent
 * @param {(data: Data) => Child} draw
 */
function redrawn(parent, draw) {
  let drawn = "";
  return (/** @type {Data} */ data) => {
    const text = JSON.stringify(data);
    if (text !== drawn) fill(parent, draw(data));
    drawn = text;
  };
}

/**
 * @param {HTMLElement[]} lines
 * @param {string} whenEmpty
 */
const listing = (lines, whenEmpty) => (lines.length > 0 ? h("ul", "listing", lines) : h("p", "muted", whenEmpty));

/** @param {Player} player */
const playerName = ({ name, bot }) => (bot ? `${name} (bot)` : name);

/**
 * @param {SessionSpec} spec
 * @param {RoomOptions} options
 */
function terms({ size, world, guarded }, { clock, rated, private: isPrivate }) {
  return [size, world, clockName(clock), guarded && "guarded", rated && "rated", isPrivate && "private"].filter(
    Boolean,
  );
}

/**
 * @param {OpenSeek} seek
 * @param {(game: string) => string} titleOf
 * @param {AbortSignal} signal
 */
function seekLine({ player, rating, options, ...seek }, titleOf, signal) {
  const spec = /** @type {SessionSpec} */ (/** @type {unknown} */ (seek.spec));
  const about = [titleOf(spec.game), ...terms(spec, options)].join(" · ");
  const who = h("p", {}, h("b", {}, `${playerName(player)}, rated ${Math.round(rating)}`), h("small", {}, about));
  return h(
    "li",
    {},
    who,
    button("Accept", () => seekGame(spec, options, signal), "primary small"),
  );
}

/**
 * @param {RoomState} room
 * @param {(game: string) => string} titleOf
 * @param {Player} me
 */
function roomLine(room, titleOf, me) {
  const { id, spec, options, seats, status } = room;
  const sitters = seats.map(({ player, agent }) => (player ? playerName(player) : (agent ?? "open seat"))).join(", ");
  const about = [titleOf(spec.game), options.title && sitters, ...terms(spec, options)].filter(Boolean).join(" · ");
  const isMine = seats.some(({ player }) => player?.id === me.id);
  return h(
    "li",
    {},
    h("p", {}, h("b", {}, options.title ?? sitters), h("small", {}, about)),
    h("span", `badge ${status === "playing" ? "act" : ""}`, status),
    hasOpenSeat(room) && !isMine && linkButton("Join", address(`room/${id}`, { sit: true }), "primary small"),
    linkButton(isMine ? "Return" : "Watch", address(`room/${id}`), "small"),
  );
}

/**
 * @param {GameInfo[]} games
 * @param {GameInfo} first
 * @param {HTMLElement} name
 * @param {AbortSignal} signal
 */
function starter(games, first, name, signal) {
  const choice = gameMenu(games, first.name);
  const spec = () => ({ game: choice.value, agents: games[choice.selectedIndex].players.map(() => "you") });
  const allSettings = button("All settings", () => go(specAddress("new", spec())), "small");
  return card("Start a game", name, field("Game", choice), roomForm(spec, signal), h("p", {}, allSettings));
}

/**
 * @param {GameInfo[]} games
 * @param {GameInfo} first
 */
function leaderboard(games, first) {
  const rated = games.filter((game) => game.players.length > 1);
  if (rated.length === 0) return null;
  const ranking = h("div");
  const draw = async (/** @type {string} */ game) =>
    fill(ranking, rankingTable(await (await sharedClient()).leaderboard(game)));
  const choice = Object.assign(gameMenu(rated, first.name, draw), { ariaLabel: "Game of the leaderboard" });
  draw(choice.value);
  return card("Leaderboard", h("p", {}, choice), ranking);
}

/** @param {LeaderboardRow[]} rows */
function rankingTable(rows) {
  if (rows.length === 0) return h("p", "muted", "No rated game has finished yet.");
  const plots = intervalPlots(
    rows.map(({ rating, deviation }) => ({ value: rating, low: rating - 2 * deviation, high: rating + 2 * deviation })),
  );
  const cells = rows.map(({ player, rating, games }, place) => [
    place + 1,
    playerName(player),
    Math.round(rating),
    plots[place],
    games,
  ]);
  return dataTable("Ratings", ["Rank", "Player", "Rating", "95% interval", "Games"], cells);
}
