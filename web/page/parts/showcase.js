// The front page's live game. It hurries from one override to the next, and lingers on each.

import { fill, h, setText } from "../dom.js";
import { sharedClient, withinLevel } from "../server.js";
import { prefersStillness } from "../theme.js";
import { nextPaint, onAbort, sleep } from "../timing.js";
import { pictureBoard } from "./board.js";
import { decisionCard } from "./evidence.js";
import { Playback } from "./playback.js";

/** @import { Frame, GameInfo } from "../../client/protocol.js" */

const FIRST_SEED = 3;
const MOVES_A_SECOND = 1.6;
const LINGER_MS = 5500;
/** A game opens on its first override from this move on, when there are discs to look at. */
const OPENING_MOVES = 10;
/** In some games the gate seldom has to step in. */
const MOST_UNSEEN_MOVES = 60;

const isOverride = (/** @type {Frame} */ frame) => frame.decision?.verdict === "degrade";

/**
 * The frames of one game after another.
 * @param {GameInfo} game
 * @param {AbortSignal} signal
 */
async function* endlessGames(game, signal) {
  const client = await sharedClient();
  const agents = game.players.map((_, seat) => (seat === 0 ? withinLevel("gated:2") : "greedy"));
  let unseen = 0;
  for (let seed = FIRST_SEED; !signal.aborted; seed++) {
    const session = await client.open({ game: game.name, agents, seed });
    try {
      let hasOpened = false;
      while (session.frame.to_move !== null && !signal.aborted) {
        for (const frame of await session.step(hasOpened ? 1 : OPENING_MOVES)) {
          hasOpened ||= (frame.index >= OPENING_MOVES && isOverride(frame)) || ++unseen > MOST_UNSEEN_MOVES;
          if (hasOpened) yield { frame, info: session.info };
        }
      }
      if (hasOpened && unseen <= MOST_UNSEEN_MOVES) unseen = 0;
    } finally {
      session.close();
    }
  }
}

/**
 * @param {GameInfo} game
 * @param {AbortSignal} signal
 */
export function showcase(game, signal) {
  const board = pictureBoard();
  const caption = h("p");
  const evidence = h("div", "showcase-evidence");
  const games = endlessGames(game, signal);
  onAbort(signal, () => games.return());
  let lingerMs = 0;

  async function showNext() {
    const { value } = await games.next();
    if (!value) return false;
    const { frame, info } = value;
    const { index, decision, outcome } = frame;
    board.show(frame, { info });
    evidence.classList.toggle("past", !isOverride(frame));
    if (decision && isOverride(frame)) fill(evidence, decisionCard({ index, decision }, { brief: true }));
    const news = isOverride(frame) ? "the gate steps in" : outcome.reason || "a careless agent, behind the gate";
    setText(caption, `Move ${index}: ${news}`);
    lingerMs = isOverride(frame) || outcome.finished ? LINGER_MS : 0;
    return true;
  }

  /** @type {Playback} */
  const playback = new Playback({
    rate: MOVES_A_SECOND,
    signal,
    onchange: () => playback.isPlaying || (lingerMs = 0),
    advance: async () => {
      await sleep(lingerMs);
      await nextPaint();
      return playback.isPlaying && showNext();
    },
  });

  return {
    stage: h(
      "figure",
      "showcase",
      board,
      h("figcaption", {}, h("span", "badge act", "Live"), caption, playback.button),
    ),
    evidence,
    async start() {
      await showNext();
      if (!prefersStillness()) playback.play();
    },
  };
}
