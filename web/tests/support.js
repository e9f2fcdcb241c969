// What the web tests and the web benchmark share: a server and a browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = process.env.GROUNDED_BIN ?? join(ROOT, "target/debug/grounded-decision");

/**
 * The first example on a page of the manual that has `word` in it.
 * @param {string} page
 * @param {string} word
 */
export function manualExample(page, word) {
  const blocks = readFileSync(join(ROOT, `docs/${page}.md`), "utf8").matchAll(/^```\w*\n(.*?)^```/gms);
  const found = [...blocks].find(([, code]) => code.includes(word));
  if (!found) throw new Error(`docs/${page}.md has no example with ${word}`);
  return found[1];
}

/** Generous, since it only matters when a test is failing. */
const PATIENCE_MS = 30_000;
const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** A new folder, which is removed when the process ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "grounded-web-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Waits until `probe` gives something truthy, and gives that.
 * @template T
 * @param {() => T | Promise<T>} probe
 */
export async function until(probe) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(10)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`this never came true: ${probe}`);
}

/**
 * Starts a server on a free loopback port. `stop` kills it, and `start` or `restart` brings it back
 * on the same port: with its rooms if it is `durable`, and otherwise with a new store and key.
 * @param {{durable?: boolean, flags?: string[]}} [options]
 */
export async function startServer({ durable = false, flags = [] } = {}) {
  const settings = ["--store", durable ? scratch() : "memory", "--log", "error", ...flags];
  let address = "127.0.0.1:0";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  let running;
  process.once("exit", () => running?.kill("SIGKILL"));

  async function start() {
    const child = spawn(BINARY, ["serve", "--listen", address, ...settings], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    running = child.once("exit", () => (running = undefined));
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) {
      address = new URL(line.replace("listening on ", "")).host;
      return;
    }
    throw new Error(`${BINARY} ended before it listened`);
  }

  async function stop() {
    if (running?.kill("SIGKILL")) await once(running, "exit");
  }

  await start();
  const restart = () => stop().then(start);
  return { url: `http://${address}/`, socketUrl: `ws://${address}/ws`, start, stop, restart };
}

export function launchBrowser() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.GROUNDED_CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("put chromium on PATH, or name it in GROUNDED_CHROMIUM");
  return chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
}

/**
 * Opens a page with storage of its own. `close` throws if the page logged an error, threw or broke
 * the content security policy. A socket that cannot connect is no error, since tests stop servers.
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions & {allow?: RegExp}} [options]
 */
export async function openPage(browser, { allow, ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
  // Chromium logs each violation of the policy as an error.
  page.on("console", (message) => {
    const text = `${message.text()} (${message.location().url})`;
    const isExpected = text.startsWith("WebSocket connection to") || allow?.test(text);
    if (message.type() === "error" && !isExpected) problems.push(text);
  });

  async function close() {
    await context.close();
    if (problems.length > 0) throw new Error(`the page had errors:\n${problems.join("\n")}`);
  }

  return { page, context, problems, close };
}
