import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { ProtocolError, connect } from "../client/client.js";
import { Inputs } from "../client/inputs.js";
import { readReplay } from "../client/replay.js";
import { faultyClient } from "./faulty.js";
import { startServer, until } from "./support.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const signIn = (t, options) => faultyClient(t, server.socketUrl, options);
const TWO_PEOPLE = { game: "tictactoe", agents: ["you", "you"] };

test("deltas give the full view's frames in every game, and leave earlier frames alone", async (t) => {
  const [{ client }, { client: full }] = [await signIn(t), await signIn(t, { view: "full" })];
  for (const { name, agents } of (await client.describe()).games) {
    const spec = { game: name, agents: [agents.find(({ name }) => /greedy|random/.test(name)).name], seed: 5 };
    const play = async (session) => [session.frame, ...(await session.step(40))];
    const frames = await play(await client.open(spec));
    assert.ok(frames.length > 1, name);
    assert.deepEqual(frames, await play(await full.open(spec)), name);
  }
});

test("a session keeps its moves and position through submit, undo and export", async (t) => {
  const session = await (await signIn(t)).client.open({ ...TWO_PEOPLE, moves: ["5"] });
  await Promise.all(["1", "9", "3"].map((move) => session.submit(move)));
  assert.deepEqual([session.moves, session.position], [["5", "1", "9", "3"], null]);
  assert.equal((await session.frameAt(1)).index, 1);
  assert.equal(session.position, null);
  assert.equal((await session.undo(2)).index, 2);
  assert.deepEqual([session.moves, session.position], [["5", "1"], "O../.X./..."]);
  const [frame] = await session.submit("2");
  assert.deepEqual(frame, await session.frameAt());
  assert.equal(session.position, "OX./.X./...");
  assert.equal((await session.analyse()).exact, true);
  assert.deepEqual((await readReplay(await session.export("gdr"))).frame(3).board, frame.board);
  session.close();
  await assert.rejects(session.submit("8"), { code: "connection", reason: "closed" });
});

test("the lean view gives turns", async (t) => {
  const session = await (
    await signIn(t, { view: "lean" })
  ).client.open({ game: "tictactoe", agents: ["you", "greedy"] });
  const turns = await session.submit("5", { respond: true });
  assert.deepEqual(
    session.moves,
    turns.map(({ move }) => move),
  );
  assert.deepEqual([session.turn, session.position, session.frame], [turns[1], turns[1].position, undefined]);
});

test("a refusal rejects with its reason and path, and costs nothing else", async (t) => {
  const { client, wire } = await signIn(t);
  await assert.rejects(client.open({ game: "chess" }), {
    name: "ProtocolError",
    reason: "unknown_game",
    path: "spec.game",
  });
  const session = await client.open(TWO_PEOPLE);
  await assert.rejects(session.submit("ten"), { code: "session", reason: "unreadable_move" });
  await assert.rejects(session.submit("\ud83d"), { reason: "unreadable_move" });
  await assert.rejects(session.submit("é".repeat(client.limits.request_bytes / 2)), {
    code: "limit",
    reason: "request_bytes",
  });
  await assert.rejects(client.request({ type: "dance" }), { reason: "unknown_type" });
  assert.equal((await session.submit("5")).length, 1);
  assert.equal(wire.sockets.length, 1);
});

test("connect names what is wrong", async () => {
  await assert.rejects(connect("localhost:8787"), /no address of a socket/);
  await assert.rejects(
    connect(`${server.url}nowhere`),
    (error) => error instanceof ProtocolError && error.reason === "unreachable",
  );
  await assert.rejects(connect(server.socketUrl, { name: "n".repeat(41) }), { path: "name" });
});

test("a stream is cancelled by its signal or by leaving the loop, and the session keeps in step", async (t) => {
  const { client, wire } = await signIn(t);
  const session = await client.open({ game: "go", size: "19x19", agents: ["search:4"] });
  const stop = new AbortController();
  const indexes = [];
  for await (const { index } of session.stream(300, { signal: stop.signal })) {
    indexes.push(index);
    stop.abort();
  }
  assert.deepEqual(
    indexes,
    session.moves.map((_, place) => place + 1),
  );
  for await (const frame of session.stream(300)) if (frame) break;
  assert.deepEqual(await session.frameAt(), session.frame);
  assert.ok(session.frame.to_move !== null && session.frame.index < 300);
  assert.equal(wire.sent.filter(({ type }) => type === "cancel").length, 2);
});

test("a raw stream gives each reply, the last one too", async (t) => {
  const { client } = await signIn(t, { view: "lean" });
  await client.request({ type: "open", spec: { game: "snake", agents: ["greedy"], size: "30x30" } });
  const replies = [];
  for await (const reply of client.stream({ type: "step", count: 200 })) replies.push(reply);
  assert.equal(replies.flatMap(({ turns }) => turns).length, 200);
  assert.equal(replies.at(-1).stopped, "count");
});

test("a session whose reply is lost is opened again, and the move is played once", async (t) => {
  const { client, wire } = await signIn(t);
  const session = await client.open({ game: "2048", agents: ["you"], seed: 2 });
  await session.submit(session.frame.legal_moves[0].notation);
  wire.isDeaf = true;
  const unsafe = assert.rejects(client.request({ type: "submit", move: "left", slot: 7 }), { reason: "lost" });
  const safe = session.submit(session.frame.legal_moves[0].notation);
  await until(() => wire.sent.filter(({ type }) => type === "submit").length === 3);
  wire.cut();
  await unsafe;
  wire.isDeaf = false;
  await safe;
  assert.deepEqual([wire.sockets.length, session.moves.length], [2, 2]);
  const twin = await client.open({ game: "2048", agents: ["you"], seed: 2, moves: session.moves });
  assert.deepEqual(session.frame.board, twin.frame.board);
});

test("closing rejects what is waiting, and stops the reconnecting", async (t) => {
  const { client, wire } = await signIn(t);
  wire.isDown = true;
  wire.cut();
  await until(() => client.status === "reconnecting");
  const waiting = client.describe();
  client.close();
  await assert.rejects(waiting, { reason: "closed" });
  assert.equal(client.status, "closed");
});

test("a token signs the same player in, under a new name", async (t) => {
  const { client } = await signIn(t, { name: "first" });
  await client.rename("second");
  const { client: again } = await signIn(t, { token: client.token });
  assert.deepEqual(again.player, { id: client.player.id, name: "second", bot: false });
});

test("two keys within one tick turn the snake twice, and never reverse it", async (t) => {
  const session = await (await signIn(t)).client.open({ game: "snake", agents: ["you"], rules: { mode: "realtime" } });
  const inputs = new Inputs(session.info.controls);
  const tick = async (...keys) => {
    keys.forEach((key) => inputs.press(key, session.frame));
    return (await session.submit(inputs.take(session.frame)))[0].decision.notation;
  };
  assert.equal(inputs.press("q", session.frame), false);
  assert.deepEqual(
    [await tick(), await tick("ArrowUp", "ArrowLeft"), await tick(), await tick()],
    ["right", "up", "left", "left"],
  );
  assert.equal(await tick("ArrowRight"), "left");
  assert.equal(await tick("a", "a", "a", "S"), "down");
  assert.deepEqual(
    [await tick("a", "w", "d", "s"), await tick(), await tick(), await tick()],
    ["left", "up", "right", "right"],
  );
});
