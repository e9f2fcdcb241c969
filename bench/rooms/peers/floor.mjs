// No game server: a bare relay that answers each message and passes one on, as a move must.
import { once } from "node:events";
import { dirname, join } from "node:path";
import WebSocket from "ws";

/** About the size of a lean update, and of a move. */
const [REPLY_BYTES, MOVE] = [200, "x".repeat(90)];

/**
 * @param {{ binary: string }} settings
 * @returns {import("../measure.mjs").Peer}
 */
export default function floor({ binary }) {
  let opened = 0;
  return {
    command: [join(dirname(binary), "examples/benchmarks"), "floor", String(REPLY_BYTES)],
    async openRoom(address, onSeen) {
      const url = `ws://${address}/relay/${opened++}`;
      const players = [0, 1].map((seat) => {
        let heard = 0;
        // The messages alternate between the first seat's move and the second's.
        return new WebSocket(url).on("message", () => heard++ % 2 !== seat && onSeen());
      });
      await Promise.all(players.map((player) => once(player, "open")));
      return (ply) => players[ply % 2].send(MOVE);
    },
  };
}
