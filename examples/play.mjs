// Plays one game against the `gated` agent, and prints what its gate decides.
//
//   npm install ws ajv
//   node play.mjs [URL] [GAME]

import { on, once } from "node:events";
import { Ajv2020 } from "ajv/dist/2020.js";
import WebSocket from "ws";

/**
 * The fields that this client reads; the schema has them all.
 * @typedef {{name: string, passed: boolean, explanation: string}} Check
 * @typedef {{player: string, move: string, proposal: ?string, verdict: ?string, checks: Check[]}} Decision
 * @typedef {{reason: string}} Outcome
 * @typedef {{to_move: ?number, legal_moves: {notation: string}[], decision: ?Decision, outcome: Outcome}} Frame
 * @typedef {{type: "frames", frames: Frame[]}} FramesReply
 * @typedef {{type: "error", reason: string, message: string}} ErrorReply
 */

/**
 * Fetches the schema that is served beside the socket.
 * @param {string} url
 * @returns {Promise<import("ajv").ValidateFunction<FramesReply | ErrorReply>>}
 */
async function replyValidator(url) {
  const response = await fetch(new URL("schema.json", url.replace("ws", "http")));
  if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
  const { $defs } = /** @type {{$defs: object}} */ (await response.json());
  return new Ajv2020({ allowUnionTypes: true }).compile({ $defs, $ref: "#/$defs/Reply" });
}

/**
 * Your strategy goes here. This one takes the first legal move.
 * @param {Frame} frame
 */
function chooseMove(frame) {
  return frame.legal_moves[0].notation;
}

/** @param {Decision} decision */
function show({ player, move, proposal, verdict, checks }) {
  console.log(`${player} plays ${move}`);
  if (verdict !== null) console.log(`  gate: ${verdict}, on the proposal ${proposal}`);
  for (const { name, passed, explanation } of checks) {
    console.log(`    ${name} ${passed ? "passed" : "failed"}: ${explanation}`);
  }
}

const [url = "ws://127.0.0.1:8787/ws", game = "tictactoe"] = process.argv.slice(2);
const isValid = await replyValidator(url);
const socket = new WebSocket(url);
const messages = on(socket, "message", { close: ["close"] });
await once(socket, "open");

/** @param {object} request */
async function ask(request) {
  socket.send(JSON.stringify(request));
  const { done, value } = await messages.next();
  if (done) throw new Error("the server closed the connection");
  const reply = JSON.parse(String(value[0]));
  if (!isValid(reply)) throw new Error(`invalid reply: ${JSON.stringify(isValid.errors)}`);
  if (reply.type === "error") {
    console.error(`${reply.reason}: ${reply.message}`);
    process.exit(1);
  }
  return reply;
}

let reply = await ask({ type: "open", spec: { game, agents: ["you", "gated"] } });
let frame = reply.frames[0];
while (frame.to_move !== null) {
  reply = await ask({ type: "submit", move: chooseMove(frame), respond: true });
  for (frame of reply.frames) {
    if (frame.decision) show(frame.decision);
  }
}
socket.close();
console.log(`Result: ${frame.outcome.reason}`);
