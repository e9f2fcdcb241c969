// Pictures of games under way, which the server plays when they are first needed.

import { fill, h } from "../dom.js";
import { ownClient } from "../server.js";
import { onAbort, taskQueue } from "../timing.js";
import { picture } from "./board.js";

/** @import { Client } from "../../client/client.js" */
/** @import { FramesReply, SessionSpec } from "../../client/protocol.js" */

/** @type {Map<string, FramesReply>} */
const taken = new Map();

/**
 * Gives a function that makes a picture of the game `spec` after `moves` moves.
 * @param {AbortSignal} signal
 */
export function posterMaker(signal) {
  const inTurn = taskQueue(signal);
  /** @type {Client<"lean"> | undefined} */
  let client;

  /**
   * @param {SessionSpec} spec
   * @param {number} count
   */
  async function take(spec, count) {
    client ??= await ownClient(signal);
    await client.request({ type: "open", spec });
    if (count > 0) await client.request({ type: "step", count });
    return client.request({ type: "frame" });
  }

  return (/** @type {SessionSpec} */ spec, /** @type {number} */ moves) =>
    lazyPoster(signal, async () => {
      const key = JSON.stringify([spec, moves]);
      const reply = taken.get(key) ?? (await inTurn(() => take(spec, moves)));
      taken.set(key, reply);
      return picture(reply.frames[0], reply.session);
    });
}

/**
 * A box that gets its picture when it is about to be scrolled into sight.
 * @param {AbortSignal} signal
 * @param {() => Promise<HTMLElement>} makePicture
 */
export function lazyPoster(signal, makePicture) {
  const poster = h("div", "poster");
  const whenNear = async (/** @type {IntersectionObserverEntry[]} */ entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    try {
      fill(poster, await makePicture());
    } catch (error) {
      // A tile is of use without its picture, which the operator's limits may not allow.
      if (!["denied", "limit"].includes(Object(error).code)) throw error;
    }
  };
  const watcher = new IntersectionObserver(whenNear, { rootMargin: "600px" });
  watcher.observe(poster);
  onAbort(signal, () => watcher.disconnect());
  return poster;
}

/**
 * A card that is one big link, with room for more links at its foot.
 * @param {{title: string, href: string, text: string, poster: HTMLElement}} tile
 * @param {HTMLElement[]} links
 */
export function tile({ title, href, text, poster }, ...links) {
  const name = h("h3", {}, h("a", { href }, title));
  return h("li", "tile", poster, h("div", {}, name, h("p", "muted", text), links.length > 0 && h("p", "row", links)));
}
