// What has been said and seen at a tabletop. Claims and observations are kept apart, since only
// the second are vouched for.

import { h } from "../dom.js";
import { card } from "../widgets.js";

/** @import { Observation, SessionInfo, Table, ViewReply } from "../../client/protocol.js" */

const MOST_LISTED = 8;

/**
 * @param {Table} table
 * @param {SessionInfo} info
 * @param {{view?: ViewReply, isShared: boolean}} reader On a shared screen, observations stay folded until asked for.
 */
export function knowledgeCards({ claims, agreed }, { seats }, { view, isShared }) {
  /**
   * Each line has the number of its move, which follows the snapshot that it was about.
   * @type {<Entry extends Observation>(title: string, entries: Entry[], say: (entry: Entry) => string, note: string) => HTMLElement | false}
   */
  const list = (title, entries, say, note) => {
    const lines = entries
      .slice(-MOST_LISTED)
      .map((entry) => h("li", {}, h("span", {}, entry.snapshot + 1), say(entry)));
    return lines.length > 0 && card(title, h("ol", "events", lines), h("small", {}, note));
  };
  const nameOf = (/** @type {number} */ seat) => seats[seat]?.player;
  const isEnding = agreed.length > 0 && agreed.length < seats.length;
  const observed = list(
    "Your observations",
    view?.observations ?? [],
    ({ piece, value }) => `${piece} was ${value}`,
    "The server vouches for these.",
  );
  return [
    isEnding && h("p", "card accented", `${agreed.map(nameOf).join(" and ")} would like to end the game.`),
    list(
      "Claims",
      claims,
      ({ speaker, piece, value }) => `${nameOf(speaker)} claims that ${piece} is ${value}`,
      "A claim about a hidden piece may be a bluff.",
    ),
    observed && isShared ? h("details", {}, h("summary", {}, "Show your observations"), observed) : observed,
  ];
}
