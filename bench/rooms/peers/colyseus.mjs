// Colyseus through its own client, matchmaking included.
import { fileURLToPath } from "node:url";
import { Client } from "@colyseus/sdk";
import { cellAt } from "../servers/tictactoe.mjs";

/** @returns {import("../measure.mjs").Peer} */
export default function colyseus() {
  /** @param {import("@colyseus/sdk").Room} room */
  const withState = async (room) => {
    await new Promise((resolve) => room.onStateChange.once(resolve));
    return room;
  };
  return {
    command: [process.execPath, fileURLToPath(new URL("../servers/colyseus.mjs", import.meta.url))],
    async openRoom(address, onSeen) {
      const client = new Client(`ws://${address}`);
      const first = await withState(await client.create("tictactoe"));
      const seats = [first, await withState(await client.joinById(first.roomId))];
      seats.forEach((room, seat) => room.onStateChange((state) => state.turn === seat && onSeen()));
      return (ply) => seats[ply % 2].send("place", cellAt(ply));
    },
  };
}
