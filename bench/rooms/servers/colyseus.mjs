// Each move's patch is sent at once, and the periodic one is slowed to once a minute.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { play, serveOnFreePort } from "./tictactoe.mjs";

const Board = schema({ cells: t.array("uint8"), over: t.boolean(), turn: t.uint8() }, "Board");

class TicTacToe extends Room {
  maxClients = 2;
  /** @type {string[]} */
  seats = [];

  onCreate() {
    const board = new Board({ over: false, turn: 0 });
    board.cells.push(...Array(9).fill(0));
    this.state = board;
    this.patchRate = 60_000;
    this.onMessage("place", (client, cell) => {
      if (this.seats[board.turn] !== client.sessionId || !play(board, board.turn, cell)) return;
      board.turn = 1 - board.turn;
      this.broadcastPatch();
    });
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin(client) {
    this.seats.push(client.sessionId);
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("tictactoe", TicTacToe);
await serveOnFreePort((port) => server.listen(port, "127.0.0.1"));
