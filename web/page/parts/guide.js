// What a newcomer needs to know of a game: how to move, and what its gate promises.

import { h } from "../dom.js";
import { showing } from "../games.js";
import { card, definitions } from "../widgets.js";
import { spoken } from "../words.js";

/** @import { GameInfo } from "../../client/protocol.js" */

/** @param {GameInfo} game */
export const promiseList = (game) =>
  definitions(game.checks.map(({ name, description }) => [spoken(name), description]));

/**
 * @param {GameInfo} game
 * @param {boolean} isPlaying Whether the reader has a seat.
 */
export function guideCard(game, isPlaying) {
  const { how = game.guide } = showing(game.name);
  const promises = h("details", {}, h("summary", {}, "What the gate checks"), promiseList(game));
  return isPlaying ? card("How to play", h("p", {}, how), promises) : h("div", "card", promises);
}
