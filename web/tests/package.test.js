// The package as its users get it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { ROOT, launchBrowser, manualExample, openPage, scratch, startServer, until } from "./support.js";

const project = scratch();
const TOOLS = join(ROOT, "node_modules");
const GOLDEN = join(ROOT, "tests/golden");

async function run(command, ...parts) {
  const failed = (error) => assert.fail(`${error.message}${error.stdout}`);
  return (await promisify(execFile)(command, parts, { cwd: project }).catch(failed)).stdout;
}

/** The first of the guide's examples that has `word`, pointed at the test's server. */
const example = (word) => manualExample("javascript", word).replaceAll("ws://127.0.0.1:8787/ws", server.socketUrl);

let server;
before(async () => {
  server = await startServer();
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  await run("npm", "pack", join(ROOT, "web/client"));
  // Its dependency comes from the checkout's copy, so that no registry is needed.
  await run("npm", "pack", "--ignore-scripts", join(TOOLS, "ws"));
  await run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    "--no-fund",
    ...readdirSync(project).filter((name) => name.endsWith(".tgz")),
  );
});
after(() => server.stop());

test("the generated types and tokens are up to date", () => run("node", join(ROOT, "web/generate.js"), "--check"));

const runInNode = (code) => run("node", "--input-type=module", "--eval", code);

test("the first game and the first room run in Node", async () => {
  assert.match(await runInNode(example("client.open")), /(act|degrade)\n(.*\n)*Result: \w/);
  assert.equal(await runInNode(example("visitor")), "Result: X wins with the rising diagonal\n");
});

test("the examples of keys and replays run", async () => {
  const given = `
    import { connect } from "grounded-decision";
    const client = await connect("${server.socketUrl}");
    const session = await client.open({ game: "snake", agents: ["you"], rules: { mode: "realtime" } });
    const addEventListener = (_, listener) => listener({ key: "ArrowUp", preventDefault() {} });
    const board = { show: (frame) => console.log(frame.decision.notation) };`;
  const file = 'const file = new Blob([await session.export("gdr")]);';
  const parts = [given, example("new Inputs"), file, example("readReplay("), "client.close();"];
  assert.equal(await runInNode(parts.join("\n")), "up\n");
});

test("both examples run in a page, where the reader works too", async (t) => {
  const imports = { "grounded-decision": "./node_modules/grounded-decision/client.js" };
  const script = `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module">${example("client.open")}</script>`;
  writeFileSync(join(project, "script.html"), script);
  writeFileSync(join(project, "board.html"), example("<!doctype"));
  const site = createServer((request, response) => {
    const file = join(project, new URL(request.url, "http://site").pathname);
    if (!existsSync(file)) return response.writeHead(404).end();
    response
      .writeHead(200, { "content-type": file.endsWith(".js") ? "text/javascript" : "text/html" })
      .end(readFileSync(file));
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const browser = await launchBrowser();
  t.after(() => browser.close().finally(() => site.close()));
  const { page, close } = await openPage(browser, { allow: /favicon/ });
  const base = `http://127.0.0.1:${site.address().port}`;

  const result = page.waitForEvent("console", (message) => message.text().startsWith("Result: "));
  await page.goto(`${base}/script.html`);
  await result;

  await page.goto(`${base}/board.html`);
  await page.getByRole("application", { name: /Connect Four board.*move 0/ }).click();
  const frame = () => page.evaluate(() => document.querySelector("grounded-board").frame);
  await until(async () => (await frame()).index === 2);
  assert.equal((await frame()).board.cells[5][3], "piece_0");

  const bytes = [
    ...readFileSync(
      join(
        GOLDEN,
        readdirSync(GOLDEN).find((name) => name.endsWith(".gdr")),
      ),
    ),
  ];
  const verify = async (bytes) => {
    const { readReplay } = await import("./node_modules/grounded-decision/replay.js");
    return (await readReplay(Uint8Array.from(bytes))).verify();
  };
  await page.evaluate(verify, bytes);
  await assert.rejects(page.evaluate(verify, bytes.slice(0, -9)), /damaged or cut short/);
  await close();
});

test("its reader matches every golden replay", async () => {
  writeFileSync(join(project, "reader.js"), 'export * from "grounded-decision/replay";');
  const { readReplay } = await import(pathToFileURL(join(project, "reader.js")));
  const files = readdirSync(GOLDEN).filter((name) => name.endsWith(".gdr"));
  assert.ok(files.length > 0);
  for (const name of files) {
    const replay = await readReplay(readFileSync(join(GOLDEN, name)));
    const frames = JSON.parse(readFileSync(join(GOLDEN, name.replace(/gdr$/, "frames.json"))));
    assert.deepEqual([...replay], frames, name);
    await replay.verify();
  }
});

test("its types accept the example and refuse mistakes", async () => {
  const usage = `
    import type { Room } from "grounded-decision";
    import { GroundedBoard, type MoveEvent } from "grounded-decision/board";
    import { Inputs } from "grounded-decision/inputs";
    import type { Frame } from "grounded-decision/protocol";
    import { readReplay } from "grounded-decision/replay";
    import { themes } from "grounded-decision/tokens";

    const frame: Frame = (await readReplay(await session.export("gdr"))).frame(0);
    const board: GroundedBoard | null = document.querySelector("grounded-board");
    board?.addEventListener("move", (event: MoveEvent) => session.submit(event.detail.notation));
    const room: Room = await client.create({ game: "go" }, { clock: { per_move_ms: 1 } });
    room.addEventListener("rematch", ({ detail }) => detail.move("E5"));
    const found: boolean = (await client.request({ type: "cancel", target: 1 })).found;
    const lean = await (await connect("", { view: "lean" })).open({ game: "go" });
    const texts: string[] = [...lean.turn.legal, themes.dark.board, new Inputs(session.info.controls!).take(frame)];
    // @ts-expect-error
    client.open({ gmae: "go" });
    // @ts-expect-error
    client.request({ type: "cancel" });
    // @ts-expect-error
    room.act("dance");
    // @ts-expect-error
    frame.board.cells[0][0] === "pawn";
    // @ts-expect-error
    lean.frame.board;`;
  writeFileSync(join(project, "usage.ts"), example("client.open") + usage);
  await run(join(TOOLS, ".bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "--target", "es2023", "usage.ts");
});
