// A server on loopback, and its CPU time and memory as Linux counts them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createInterface } from "node:readline";

/**
 * @typedef {object} Server
 * @property {string} address Its host and port.
 * @property {() => number} cpuMicros
 * @property {() => number} residentKiB
 * @property {() => Promise<unknown>} stop
 */

/**
 * Starts a program whose first line is `listening on http://ADDRESS`.
 * @param {string[]} command
 * @returns {Promise<Server>}
 */
export async function start([program, ...options]) {
  const env = { ...process.env, NODE_ENV: "production" };
  const child = spawn(program, options, { env, stdio: ["ignore", "pipe", "inherit"] });
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  const exited = once(child, "exit").then(() => process.off("exit", kill));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const address = /listening on http:\/\/(.*)/.exec((await lines.next()).value)?.[1];
  if (!address) throw new Error(`${program} did not start`);
  const read = (/** @type {string} */ file) => readFileSync(`/proc/${child.pid}/${file}`, "utf8");
  return {
    address,
    // In nanoseconds for each thread, where `stat` has only hundredths of a second.
    cpuMicros: () =>
      readdirSync(`/proc/${child.pid}/task`)
        .map((thread) => parseInt(read(`task/${thread}/schedstat`)) / 1000)
        .reduce((sum, micros) => sum + micros),
    residentKiB: () => Number(/VmRSS:\s+(\d+)/.exec(read("status"))?.[1]),
    stop: () => (kill(), exited),
  };
}
