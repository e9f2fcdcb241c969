import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { applyPatch } from "../client/patch.js";
import { ReplayError, readReplay } from "../client/replay.js";
import { BINARY, ROOT, scratch } from "./support.js";

const path = join(scratch(), "game.gdr");
execFileSync(BINARY, [
  "record",
  "2048",
  "--agents",
  "greedy",
  "--max-steps",
  "30",
  "--keyframe-interval",
  "8",
  "-o",
  path,
]);
const FILE = readFileSync(path);
const LINES = gunzipSync(FILE).toString().trimEnd().split("\n");

const withLines = (lines) => gzipSync(lines.join("\n"));
const withHeader = (changes) => withLines(LINES.with(0, JSON.stringify({ ...JSON.parse(LINES[0]), ...changes })));
const withRecord = (record) => withLines([...LINES, typeof record === "string" ? record : JSON.stringify(record)]);
const withOperation = (operation) => withRecord({ c: [], o: [[3, operation]] });
const verified = async (file) => (await readReplay(file)).verify();

test("every replay of the gallery verifies", async () => {
  const folder = join(ROOT, "web/gallery");
  const { replays } = JSON.parse(readFileSync(join(folder, "index.json")));
  assert.ok(replays.length > 0);
  for (const { file, frame_count } of replays) {
    const replay = await readReplay(readFileSync(join(folder, file)));
    assert.equal(replay.length, frame_count);
    await replay.verify();
  }
});

test("frames are the same in any order, and stay as they were handed out", async () => {
  const [replay, other] = [await readReplay(FILE), await readReplay(new Blob([FILE]))];
  const inOrder = Array.from(other, (frame) => structuredClone(frame));
  const order = inOrder.map((_, place) => (place * 17) % inOrder.length);
  assert.deepEqual(
    order.map((index) => replay.frame(index)),
    order.map((index) => inOrder[index]),
  );
  for (const index of [-1, 31, 1.5, "1"]) assert.throws(() => replay.frame(index), RangeError);
});

test("a seek applies no patch from before its keyframe", async () => {
  const replay = await readReplay(withOperation([["missing"], 1]));
  assert.equal(replay.frame(15).index, 15);
  assert.throws(() => replay.frame(7), {
    name: "ReplayError",
    message: `line ${LINES.length + 1}, frame 3: an operation's path leads to nothing`,
  });
});

test("layout and unknown fields make no difference", async () => {
  const relaid = LINES.map((line) =>
    JSON.stringify({ 'no"te': ["}:,\\"], ...JSON.parse(line) }, null, 1).replaceAll("\n", " "),
  );
  await verified(gzipSync(`\n${relaid.join("\r\n\r\n")}\r\n`));
});

test("no path reaches a prototype, or a list's own machinery", async () => {
  for (const steps of [
    ["__proto__", "polluted"],
    ["constructor", "prototype", "polluted"],
    ["__proto__"],
    ["arrows", "length"],
  ]) {
    await assert.rejects(verified(withOperation([steps, 1])), /leads to nothing/);
  }
  const patched = applyPatch(JSON.parse('{"__proto__": {"a": 1}}'), [
    [["__proto__", "a"], 2],
    [["__proto__"], { polluted: 1 }],
  ]);
  assert.deepEqual(
    [patched.polluted, {}.a, JSON.stringify(patched)],
    [undefined, undefined, '{"__proto__":{"polluted":1}}'],
  );
});

const FAULTS = [
  [/not gzip/, () => Buffer.from(LINES.join("\n"))],
  [/not gzip/, () => new Uint8Array()],
  [/damaged or cut short/, () => FILE.subarray(0, -20)],
  [/line 1: .* no header/, () => gzipSync("")],
  [/line 1: .* no header/, () => gzipSync("[1]")],
  [/line 1: .* format 3, but only 2/, () => withHeader({ format_version: 3 })],
  [/keyframe_interval must be/, () => withHeader({ keyframe_interval: 0 })],
  [/needs 125000000000 keyframes/, () => withHeader({ frame_count: 1e12 })],
  [/changes for only 31/, () => withHeader({ frame_count: 32 })],
  [/changes, but frame_count is 30/, () => withHeader({ frame_count: 30 })],
  [/outcome is not the last/, () => withHeader({ outcome: {} })],
  [/line 1: .* 32 MiB/, () => withHeader({ padding: "x".repeat(32 << 20) })],
  [/line 2: a keyframe must be an object/, () => withLines(LINES.with(1, '{"k":[]}'))],
  [/keyframes come before/, () => withRecord({ k: {} })],
  [/second time/, () => withRecord({ t: [] })],
  [/no keyframe, channel or list/, () => withRecord({})],
  [/brackets or quotes/, () => withRecord('{"c":[],"o":[[1,[["index}')],
  [/an object was expected/, () => withRecord("<html>")],
  [/an entry is/, () => withRecord({ c: [], o: [[-1, []]] })],
  [/frame 8 changes, but it is a keyframe/, () => withRecord({ c: [], o: [[8, []]] })],
  [/more than 1024 channels/, () => withLines([...LINES, ...Array(1024).fill('{"c":[],"o":[]}')])],
  [
    /stills pass the limit/,
    () =>
      withLines([
        ...LINES.filter((line) => !line.startsWith('{"t"')),
        JSON.stringify({ t: [[1, Array(9999).fill([1, []])]] }),
      ]),
  ],
  [/more than 128 steps/, () => withOperation([Array(129).fill(0), 1])],
  [/an operation is/, () => withOperation([["index"], "+", 0.5])],
  [/adds to something/, () => withOperation([["assumption"], "+", 1])],
  [/past its end/, () => withOperation([["arrows"], 0, 1, []])],
  [/a frame must be an object/, () => withOperation([[], null])],
  [/content_hash/, () => withOperation([["assumption"], "changed"])],
];

test("a file that is at fault is refused with the cause", async () => {
  for (const [message, make] of FAULTS) {
    await assert.rejects(verified(make()), (error) => {
      assert.ok(error instanceof ReplayError && error.reason === "damaged", error.stack);
      return assert.match(error.message, message) ?? true;
    });
  }
  await assert.rejects(readReplay("game.gdr"), /takes a file's bytes/);
});

test("a file that expands past 1 GiB is refused", async () => {
  const member = gzipSync(Buffer.alloc(1 << 24));
  await assert.rejects(readReplay(Buffer.concat(Array(65).fill(member))), /past the limit of 1 GiB/);
});

test("without crypto.subtle a replay still plays, and verify does not blame the file", async (t) => {
  t.mock.getter(globalThis, "crypto", () => ({}));
  const replay = await readReplay(FILE);
  assert.equal(replay.frame(30).index, 30);
  await assert.rejects(replay.verify(), { reason: "unverifiable" });
});
