// Clients whose sockets a test can cut, deafen or answer in the server's place.

import { WebSocket } from "ws";
import { connect } from "../client/client.js";

/** A client that is closed when the test ends. */
export async function faultyClient(test, url, options) {
  const wire = {
    /** Every request, parsed. */
    sent: [],
    /** While set, nothing that the server sends arrives. */
    isDeaf: false,
    /** While set, no new socket gets through. */
    isDown: false,
    /** May give a reply to a request, which then never reaches the server. */
    answer: () => undefined,
    sockets: [],
    cut: () => wire.sockets.at(-1).terminate(),
  };

  class FaultySocket extends WebSocket {
    constructor(address) {
      super(wire.isDown ? `${address}/nowhere` : address);
      wire.sockets.push(this);
    }

    send(text) {
      const request = JSON.parse(text);
      const reply = wire.answer(request);
      wire.sent.push(request);
      if (reply) setImmediate(() => this.emit("message", JSON.stringify({ ...reply, id: request.id }), false));
      else super.send(text);
    }

    emit(type, ...parts) {
      return type === "message" && wire.isDeaf ? false : super.emit(type, ...parts);
    }
  }

  const client = await connect(url, { ...options, WebSocket: FaultySocket });
  test.after(() => client.close());
  return { client, wire };
}
