// The page's links to the server that it came from.

import { connect } from "../client/client.js";
import { readSpec } from "./address.js";
import { setText } from "./dom.js";
import { recall, remember } from "./storage.js";
import { onAbort } from "./timing.js";
import { messageOf } from "./widgets.js";

/** @import { Client } from "../client/client.js" */
/** @import { SessionSpec } from "../client/protocol.js" */

const SOCKET = "ws";
const USUAL_GAME = "connect4";

/** Read at each greeting, so that a site can renew its user's token while the page is open. */
const token = () => recall("login") || recall("token");

/** The highest level that the server lets an agent have. It is known before any game is. */
export let mostLevel = Infinity;

/** @param {string} agent Such as `search:3`. */
export const withinLevel = (agent) =>
  agent.replace(/(?<=:)\d+$/, (level) => String(Math.min(Number(level), mostLevel)));

/**
 * Keeps what `make` gives, but not a failure, so that the next caller tries again.
 * @template Value
 * @param {() => Promise<Value>} make
 */
function kept(make) {
  /** @type {Promise<Value> | undefined} */
  let made;
  return () =>
    (made ??= make().catch((error) => {
      made = undefined;
      throw error;
    }));
}

/**
 * The connection that all screens share, as the player whom this browser remembers.
 * @type {() => Promise<Client>}
 */
export const sharedClient = kept(async () => {
  const client = await connect(SOCKET, { view: "delta", token });
  mostLevel = client.limits.level;
  const saveToken = () => client.player.id.startsWith("g:") && remember("token", client.token);
  saveToken();
  client.addEventListener("player", saveToken);
  client.addEventListener("status", () => {
    const notice = /** @type {HTMLElement} */ (document.getElementById("link-notice"));
    const passing = client.status === "reconnecting" ? "The connection is lost. Reconnecting…" : "";
    setText(notice, client.refusal ? messageOf(client.refusal) : passing);
  });
  return client;
});

export const catalogue = kept(async () => (await sharedClient()).describe());

/** @param {?string} [name] By default Connect Four, or the first game of a server that does not offer it. */
export async function gameInfo(name) {
  const { games } = await catalogue();
  const game = games.find((game) => game.name === (name || USUAL_GAME)) ?? (!name && games[0]);
  if (game) return game;
  throw new Error(`There is no game called "${name}". The games are ${games.map((game) => game.name).join(", ")}.`);
}

/**
 * The spec in an address, and its game.
 * @param {URLSearchParams} query
 */
export async function readGame(query) {
  const game = await gameInfo(query.get("game"));
  return { game, spec: readSpec(game.name, query) };
}

/**
 * A connection for long work, which would hold up the shared one. Closing it cancels the work.
 * It has the lean view, which spares the server a frame for each move.
 * @param {AbortSignal} signal Closes it.
 */
export async function ownClient(signal) {
  await sharedClient();
  const client = await connect(SOCKET, { view: "lean", token });
  onAbort(signal, () => client.close());
  signal.throwIfAborted();
  return client;
}

/**
 * @param {SessionSpec} spec
 * @param {AbortSignal} signal Closes it.
 */
export async function openSession(spec, signal) {
  const session = await (await sharedClient()).open(spec);
  onAbort(signal, () => session.close());
  signal.throwIfAborted();
  return session;
}

/** @param {string} path A JSON file of the page's own. */
export async function fetchJson(path) {
  return (await fetchFile(path)).json();
}

/** @param {string} path */
export async function fetchFile(path) {
  const response = await fetch(path);
  if (response.ok) return response;
  throw new Error(`The server did not give ${path.split("?")[0]}: ${(await response.text()) || response.status}`);
}
