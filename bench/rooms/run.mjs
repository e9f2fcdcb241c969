// Rooms beside Colyseus and boardgame.io, each in turn; see docs/performance.md.
//
//   node run.mjs BINARY
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROUNDS = 3;
const MOST_KIB = 14;
const binary = process.argv[2];

/**
 * @typedef {object} Entrant
 * @property {string} peer
 * @property {{ view?: string, durable?: boolean, roomsPerSocket?: number }} [settings]
 * @property {Record<string, number>} [targets] How many times each peer's CPU must be ours.
 */

/** @type {Record<string, Entrant>} */
const ENTRANTS = {
  Colyseus: { peer: "colyseus" },
  "boardgame.io": { peer: "boardgameio" },
  "bare relay": { peer: "floor" },
  "memory, lean": { peer: "ours", targets: { Colyseus: 2 } },
  "durable, lean": {
    peer: "ours",
    settings: { durable: true },
    targets: { Colyseus: 1, "boardgame.io": 6 },
  },
  "durable, bots": {
    peer: "ours",
    settings: { durable: true, roomsPerSocket: 100 },
    targets: { Colyseus: 3 },
  },
  "durable, delta": { peer: "ours", settings: { durable: true, view: "delta" } },
  "durable, full": { peer: "ours", settings: { durable: true, view: "full" } },
};

/**
 * @param {"load" | "idle"} mode
 * @param {number} rooms
 * @param {Entrant} entrant
 * @returns {Record<string, number>}
 */
function measure(mode, rooms, { peer, settings }) {
  // Beside the binary, since the system's scratch folder may be in memory.
  const folder = mkdtempSync(join(dirname(binary), "store-"));
  const given = { ...settings, binary, store: settings?.durable ? folder : "memory" };
  const script = fileURLToPath(new URL("measure.mjs", import.meta.url));
  try {
    const command = [script, mode, String(rooms), peer, JSON.stringify(given)];
    return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const verdict = (/** @type {boolean} */ isMet) => (isMet ? "met" : "MISSED");
const column = (/** @type {number} */ value, /** @type {number} */ digits) =>
  value.toFixed(digits).padStart(9);

/**
 * @param {number} rooms
 * @param {string[]} names
 * @param {number} rounds
 */
function load(rooms, names, rounds) {
  const results = Array.from({ length: rounds }, () =>
    Object.fromEntries(names.map((name) => [name, measure("load", rooms, ENTRANTS[name])])),
  );
  const median = (/** @type {string} */ name, /** @type {string} */ figure) =>
    results.map((round) => round[name][figure]).sort((a, b) => a - b)[rounds >> 1];
  console.log(`\n${`${rooms} rooms`.padEnd(15)}   CPU µs  moves/s   p50 ms   p99 ms`);
  for (const name of names) {
    const figures = Object.entries({ cpu: 1, rate: 0, p50: 2, p99: 2 });
    const targets = Object.entries(ENTRANTS[name].targets ?? {}).filter(([peer]) => peer in results[0]);
    const verdicts = targets.map(([peer, target]) => {
      const ratio = median(peer, "cpu") / median(name, "cpu");
      return `  ${peer} ${ratio.toFixed(2)}x, ${target}x ${verdict(ratio >= target)}`;
    });
    const cells = figures.map(([figure, digits]) => column(median(name, figure), digits));
    console.log(name.padEnd(15) + cells.join("") + verdicts.join(""));
  }
}

console.log("Server CPU for a move, and the time until the opponent sees it");
load(1, ["memory, lean", "durable, lean"], 1);
load(50, Object.keys(ENTRANTS), ROUNDS);
load(500, Object.keys(ENTRANTS), ROUNDS);
console.log("\nKiB for a seated connection, at 1,000 rooms");
for (const [name, entrant] of Object.entries(ENTRANTS).filter(([name]) => !/bots|relay/.test(name))) {
  const { kib } = measure("idle", 1000, entrant);
  const target = name.endsWith("lean") ? `  ${MOST_KIB} KiB ${verdict(kib <= MOST_KIB)}` : "";
  console.log(name.padEnd(15) + column(kib, 1) + target);
}
