// Our rooms hold one game each, so two checkers kings go to and fro for ever.
import { once } from "node:events";
import WebSocket from "ws";

const SPEC = {
  game: "checkers",
  agents: ["you", "you"],
  position: "B:WK32:BK1",
  rules: { repetition: false, quiet_plies: null },
};
const MOVES = ["1-5", "32-28", "5-1", "28-32"];

/** One player's connection, which may be in many rooms. */
class Player {
  /** @type {Map<string, () => void>} By room, what to call when the opponent has moved. */
  onSeen = new Map();
  /** @type {Map<number, (reply: any) => void>} */
  #awaited = new Map();
  #lastId = 0;

  /** @param {string} address */
  constructor(address) {
    this.socket = new WebSocket(`ws://${address}/ws`).on("message", (data) => {
      const message = JSON.parse(String(data));
      if (message.type === "error") throw new Error(message.message);
      if (message.id) this.#awaited.get(message.id)?.(message);
      else if (message.id === undefined && message.version > 0) this.onSeen.get(message.room)?.();
    });
  }

  /**
   * @param {object} request
   * @returns {Promise<any>}
   */
  ask(request) {
    this.socket.send(JSON.stringify({ ...request, id: ++this.#lastId }));
    return new Promise((resolve) => this.#awaited.set(this.#lastId, resolve));
  }
}

/**
 * @param {{ binary: string, store: string, view?: string, roomsPerSocket?: number }} settings
 * @returns {import("../measure.mjs").Peer}
 */
export default function ours({ binary, store, view = "lean", roomsPerSocket = 1 }) {
  const connect = async (/** @type {string} */ address) => {
    const player = new Player(address);
    await once(player.socket, "open");
    await player.ask({ type: "hello", view });
    return player;
  };
  let [opened, pair] = [0, Promise.resolve(/** @type {Player[]} */ ([]))];
  return {
    command: [binary, "serve", "--listen", "127.0.0.1:0", "--store", store, "--log", "warn"],
    async openRoom(address, onSeen) {
      if (opened++ % roomsPerSocket === 0) pair = Promise.all([connect(address), connect(address)]);
      const players = await pair;
      const { room } = await players[0].ask({ type: "create", spec: SPEC });
      for (const player of players) {
        await player.ask({ type: "join", room });
        player.onSeen.set(room, onSeen);
      }
      return (version) => {
        const request = { type: "move", room, version, move: MOVES[version % MOVES.length] };
        players[version % 2].socket.send(JSON.stringify(request));
      };
    },
  };
}
