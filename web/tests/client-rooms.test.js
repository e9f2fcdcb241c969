import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { faultyClient } from "./faulty.js";
import { startServer, until } from "./support.js";

let server;
before(async () => (server = await startServer({ durable: true })));
after(() => server.stop());

const signIn = (t, options) => faultyClient(t, server.socketUrl, options);
const SPEC = { game: "connect4", agents: ["you", "you"] };

/** Two seated players in a game that has started. */
async function match(t, options, clientOptions) {
  const [first, second] = [await signIn(t, clientOptions), await signIn(t)];
  first.room = await (await first.client.create(SPEC, options)).join({ seat: 0 });
  second.room = await second.client.join(first.room.id, { invite: first.room.invite });
  const rooms = [first.room, second.room];
  await until(() => rooms.every(({ state }) => state.status === "playing"));
  const play = async (...moves) => {
    for (const move of moves) {
      const { version } = await rooms[first.room.frame.to_move].move(move);
      await until(() => rooms.every((room) => room.version === version));
    }
  };
  return { first, second, play };
}

async function goOffline({ client, wire }) {
  wire.isDown = true;
  wire.cut();
  await until(() => client.status === "reconnecting");
}

test("a room follows moves, clocks, chat and a takeback", async (t) => {
  const { first, second, play } = await match(t, { clock: { initial_ms: 600_000 } });
  await play("4", "4", "3");
  await first.room.say("<b>hello</b>");
  assert.deepEqual([second.room.seat, second.room.running], [1, 1]);
  const [mine, theirs] = second.room.clocks();
  await until(() => second.room.clocks()[1] < theirs);
  assert.equal(second.room.clocks()[0], mine);
  await first.room.act("offer_takeback");
  await until(() => second.room.state.offer);
  await second.room.act("accept");
  assert.deepEqual(second.room.moves, ["4", "4"]);
  await until(() => first.room.version === second.room.version);
  await play("5");
  assert.deepEqual(second.room.frame, await second.room.frameAt());
  assert.deepEqual([second.room.moves, second.room.chat.map(({ text }) => text)], [["4", "4", "5"], ["<b>hello</b>"]]);
});

test("a move whose reply is lost is played once, though it would be legal again", async (t) => {
  const [{ client, wire }, { client: onlooker }] = [await signIn(t), await signIn(t)];
  const room = await (
    await client.create({ game: "2048", agents: ["you"], position: "0,0,2,2/0,0,2,2/0,0,0,0/4,4,4,4" })
  ).join();
  const seen = await onlooker.watch(room.id);
  wire.isDeaf = true;
  const moved = room.move("left");
  await until(() => seen.version === 1);
  wire.cut();
  await until(() => client.status === "reconnecting");
  wire.isDeaf = false;
  assert.equal((await moved).version, 1);
  assert.deepEqual(
    wire.sent.filter(({ type }) => type === "move").map(({ version }) => version),
    [0, 0],
  );
  assert.deepEqual([room.moves, (await seen.frameAt()).index], [["left"], 1]);
  assert.ok(room.frame.legal_moves.some(({ notation }) => notation === "left"));
});

test("a request that is told to retry is sent again", async (t) => {
  const { first } = await match(t);
  let refusals = 2;
  first.wire.answer = ({ type }) =>
    type === "move" && refusals-- > 0 && { type: "error", code: "session", reason: "retry", message: "" };
  await first.room.move("4");
  assert.deepEqual([first.room.moves, refusals], [["4"], -1]);
});

test("a link that swallows everything is noticed, and is not the game's end", async (t) => {
  const { first, second, play } = await match(t, { private: true }, { heartbeatMs: 1500 });
  await play("4");
  await until(() => first.wire.sent.some(({ type }) => type === "ping"));
  first.room.addEventListener("lost", () => assert.fail("the room was given up"));
  first.wire.isDeaf = true;
  await second.room.move("5");
  await until(() => first.client.status === "reconnecting");
  assert.deepEqual([first.room.state.status, first.room.moves], ["playing", ["4"]]);
  await assert.rejects(first.room.input("4"), { reason: "lost" });
  first.wire.isDeaf = false;
  await until(() => first.room.moves.length === 2);
  await play("6");
});

test("a game goes on across a server that is killed, with a move made while it is down", async (t) => {
  const { first, second, play } = await match(t);
  const { token } = first.client;
  await play("1", "2");
  await server.stop();
  const moved = first.room.move("1");
  await server.start();
  await moved;
  await until(() => second.room.moves.length === 3);
  await play("2", "1", "2", "1");
  assert.deepEqual([second.room.state.outcome.winner, first.client.token], [0, token]);
});

test("a server that has forgotten everything makes a new guest, and the room is lost", async (t) => {
  const forgetful = await startServer();
  t.after(forgetful.stop);
  const { client } = await faultyClient(t, forgetful.socketUrl, { name: "kept" });
  const [{ player, token }, room] = [client, await client.create(SPEC)];
  const events = Promise.all([once(client, "player"), once(room, "lost")]);
  await forgetful.restart();
  const [[renewed], [lost]] = await events;
  assert.notEqual(renewed.detail.id, player.id);
  assert.deepEqual([client.player.name, lost.detail.reason, room.state.outcome], ["kept", "no_room", null]);
  assert.notEqual((await faultyClient(t, forgetful.socketUrl, { token })).client.token, token);
});

test("a rematch takes everyone along, a spectator who was offline too", async (t) => {
  const { first, second, play } = await match(t, { private: true });
  const onlooker = await signIn(t);
  const seen = await onlooker.client.watch(first.room.id, { invite: first.room.watchInvite });
  const rematches = Promise.all([first.room, second.room, seen].map((room) => once(room, "rematch")));
  await play("4", "4");
  await goOffline(onlooker);
  await first.room.act("resign");
  await first.room.act("offer_rematch");
  await until(() => second.room.state.offer);
  await second.room.act("accept");
  onlooker.wire.isDown = false;
  const rooms = (await rematches).map(([{ detail }]) => detail);
  assert.deepEqual(
    rooms.map(({ id, seat }) => [id, seat]),
    [1, 0, null].map((seat) => [first.room.state.next_room, seat]),
  );
  await until(() => rooms[1].state.status === "playing");
  await rooms[1].move("7");
  await until(() => rooms[2].moves[0] === "7");
});

test("a seek outlives its connection, and can be withdrawn", async (t) => {
  const [first, second] = [await signIn(t), await signIn(t)];
  const lobby = await second.client.lobby({ game: "go" });
  const seeks = async () => (await lobby.refreshSeeks(), lobby.seeks.length);
  const stop = new AbortController();
  const withdrawn = assert.rejects(first.client.seek({ game: "go" }, {}, { signal: stop.signal }), {
    name: "AbortError",
  });
  await until(seeks);
  stop.abort();
  await withdrawn;
  await until(async () => (await seeks()) === 0);
  await assert.rejects(first.client.seek({ game: "chess" }), { reason: "unknown_game" });

  const found = first.client.seek({ game: "go" });
  await until(seeks);
  await goOffline(first);
  await until(async () => (await seeks()) === 0);
  first.wire.isDown = false;
  const rooms = await Promise.all([found, second.client.seek({ game: "go" })]);
  assert.deepEqual([rooms[0].id, rooms[0].seat + rooms[1].seat], [rooms[1].id, 1]);
});

test("the lobby pages, follows its filter, and catches up after a gap", async (t) => {
  const [maker, reader] = [await signIn(t), await signIn(t)];
  const made = [];
  const make = async () => made.unshift(await maker.client.create({ game: "checkers", agents: ["you", "you"] }));
  const isListed = (rooms) => lobby.rooms.map(({ id }) => id).join() === rooms.map(({ id }) => id).join();
  for (let count = 0; count < 3; count += 1) await make();
  const lobby = await reader.client.lobby({ game: "checkers", status: "waiting", limit: 2 });
  assert.ok(isListed(made.slice(0, 2)) && lobby.hasMore);
  await make();
  await lobby.more();
  assert.ok(isListed(made) && !lobby.hasMore);
  await made.splice(1, 1)[0].act("abort");
  await until(() => isListed(made));
  await goOffline(reader);
  await make();
  reader.wire.isDown = false;
  await until(() => isListed(made.slice(0, 2)));
});

test("a room that was left is not resumed, and can be entered again", async (t) => {
  const { first, second } = await match(t);
  await second.room.leave();
  await goOffline(second);
  second.wire.isDown = false;
  await first.room.move("4");
  await second.client.describe();
  assert.deepEqual([second.room.moves, first.room.state.seats[1].present], [[], false]);
  assert.deepEqual((await second.client.join(first.room.id)).moves, ["4"]);
});
