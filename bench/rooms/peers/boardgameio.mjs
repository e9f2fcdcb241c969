// boardgame.io's Socket.IO messages on a plain WebSocket, so the client runs no reducer of its own.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import WebSocket from "ws";
import { cellAt } from "../servers/tictactoe.mjs";

// Its store copies a match's whole log on each move, so an endless match would be unfair to it.
const MOVES_PER_MATCH = 210;
const NAMESPACE = "/tictactoe,";

/**
 * @param {string} address
 * @param {(event: string, data: any) => void} onEvent
 */
async function connect(address, onEvent) {
  const socket = new WebSocket(`ws://${address}/socket.io/?EIO=4&transport=websocket`);
  socket.on("message", (data) => {
    const text = String(data);
    if (text.startsWith(`42${NAMESPACE}`)) {
      const [event, , payload] = JSON.parse(text.slice(2 + NAMESPACE.length));
      onEvent(event, payload);
    } else if (text === "2") socket.send("3");
    else if (text.startsWith("0")) socket.send(`40${NAMESPACE}`);
    else if (text.startsWith("40")) socket.emit("joined");
  });
  await once(socket, "joined");
  return (/** @type {unknown[]} */ ...event) => socket.send(`42${NAMESPACE}${JSON.stringify(event)}`);
}

/** @returns {import("../measure.mjs").Peer} */
export default function boardgameio() {
  return {
    command: [process.execPath, fileURLToPath(new URL("../servers/boardgameio.mjs", import.meta.url))],
    async openRoom(address, onSeen) {
      let [match, unsynced, onSynced] = ["", 0, () => {}];
      const listen = (/** @type {string} */ seat) =>
        connect(address, (event, state) => {
          if (event === "sync" && --unsynced === 0) onSynced();
          if (event === "update" && state.ctx.currentPlayer === seat) onSeen();
        });
      const seats = await Promise.all(["0", "1"].map(listen));
      const newMatch = (/** @type {() => void} */ then) => {
        [match, unsynced, onSynced] = [randomUUID(), 2, then];
        seats.forEach((emit, seat) => emit("sync", match, String(seat), null, 2));
      };
      await new Promise((resolve) => newMatch(() => resolve(null)));
      return (ply) => {
        const [playerID, inMatch] = [String(ply % 2), ply % MOVES_PER_MATCH];
        const action = { type: "MAKE_MOVE", payload: { type: "place", args: [cellAt(ply)], playerID } };
        const send = () => seats[ply % 2]("update", action, inMatch, match, playerID);
        if (ply > 0 && inMatch === 0) newMatch(send);
        else send();
      };
    },
  };
}
