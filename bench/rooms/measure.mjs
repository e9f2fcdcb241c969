// One measurement of one server, printed as JSON. run.mjs starts it afresh for each.
//
//   node measure.mjs load|idle ROOMS PEER [SETTINGS]
import { setTimeout as sleep } from "node:timers/promises";
import { start } from "./process.mjs";

/**
 * @typedef {object} Peer
 * @property {string[]} command Starts its server.
 * @property {(address: string, onSeen: () => void) => Promise<Move>} openRoom Seats two players.
 *   `onSeen` is called whenever one of them has seen the other's move.
 *
 * @typedef {(ply: number) => void} Move Sends the move of the player whose turn it is.
 */

const WARM_UP_MS = 2000;
const MEASURED_MS = 3000;

const [mode, count, name, settings = "{}"] = process.argv.slice(2);
const rooms = Number(count);
/** @type {Peer} */
const peer = (await import(`./peers/${name}.mjs`)).default(JSON.parse(settings));
const server = await start(peer.command);

/**
 * @template T
 * @param {() => Promise<T>} open
 */
async function openRooms(open) {
  /** @type {T[]} */
  const opened = [];
  while (opened.length < rooms) {
    const batch = Array.from({ length: Math.min(20, rooms - opened.length) }, open);
    opened.push(...(await Promise.all(batch)));
  }
  return opened;
}

/** Each player moves as soon as it sees the other's move. */
async function load() {
  /** @type {number[]} */
  let latencies = [];
  const starts = await openRooms(async () => {
    let [ply, sentAt] = [0, 0];
    const next = () => {
      sentAt = performance.now();
      move(ply++);
    };
    const move = await peer.openRoom(server.address, () => {
      latencies.push(performance.now() - sentAt);
      next();
    });
    return next;
  });
  starts.forEach((begin) => begin());
  await sleep(WARM_UP_MS);
  latencies = [];
  const [cpu, began] = [server.cpuMicros(), performance.now()];
  await sleep(MEASURED_MS);
  const [spent, took] = [server.cpuMicros() - cpu, performance.now() - began];
  const sorted = Float64Array.from(latencies).sort();
  const quantile = (/** @type {number} */ share) => sorted[Math.floor(sorted.length * share)];
  const rate = (1000 * sorted.length) / took;
  return { cpu: spent / sorted.length, rate, p50: quantile(0.5), p99: quantile(0.99) };
}

async function idle() {
  await sleep(500);
  const empty = server.residentKiB();
  await openRooms(() => peer.openRoom(server.address, () => {}));
  await sleep(WARM_UP_MS);
  return { kib: (server.residentKiB() - empty) / (2 * rooms) };
}

console.log(JSON.stringify(await (mode === "idle" ? idle() : load())));
process.exit(0);
