// The page on servers whose operators sign their own users in, or offer only some things.

import assert from "node:assert/strict";
import { createHmac, randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connect } from "../client/client.js";
import { press, sees, turnFrom, useSite } from "./page-support.js";
import { manualExample, scratch, startServer, until } from "./support.js";

const [SECRET, SECRET_FILE] = [randomBytes(24).toString("hex"), join(scratch(), "secret")];
writeFileSync(SECRET_FILE, SECRET);
const KEYS = ["--jwt-secret-file", SECRET_FILE];
const site = useSite({ flags: KEYS });

/** A token as an operator's site would make it. */
function login(sub, { seconds = 3600, ...claims } = {}) {
  const parts = [{ alg: "HS256" }, { sub, exp: Math.floor(Date.now() / 1000) + seconds, ...claims }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`;
}

function visitAs(t, token, url) {
  const localStorage = [{ name: "grounded-login", value: token }];
  return site.visit(t, url, {
    storageState: { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] },
  });
}

async function serverWith(t, ...flags) {
  const server = await startServer({ flags });
  t.after(server.stop);
  return server;
}

async function moderate(t, player, action) {
  const admin = await connect(site.server.socketUrl, { token: login("admin", { role: "admin" }) });
  t.after(() => admin.close());
  await admin.request({ type: "moderate", player, action });
}

test("with guests off, a guest is told to sign in and a user can do everything", async (t) => {
  const { url } = await serverWith(t, ...KEYS, "--guests", "off");
  await sees((await site.visit(t, url)).locator(".problem"), "takes no guests");
  await sees(await visitAs(t, login("member"), `${url}#/compare?game=tictactoe&games=2`), "Latest games");
});

test("the manual's line signs a visitor in", async (t) => {
  const page = await site.visit(t, "lobby");
  await page.evaluate(`const jwt = "${login("member", { name: "Member" })}"; ${manualExample("page", "jwt")}`);
  await page.reload();
  await until(async () => (await page.getByLabel("Your name").inputValue()) === "Member");
});

test("an expired token makes a guest only when the user says so", async (t) => {
  const page = await visitAs(t, login("late", { seconds: -60 }), site.at("lobby"));
  await sees(page.locator(".problem"), "has expired");
  await press(page, "Go on as a guest");
  assert.match(await page.getByLabel("Your name").inputValue(), /^Guest/);
});

test("a client reconnects with a renewed token, and gives up on an expired one", async (t) => {
  const server = await serverWith(t, ...KEYS);
  let token = login("member");
  const client = await connect(server.socketUrl, { token: () => token });
  t.after(() => client.close());
  token = login("member", { seconds: 7200 });
  await server.restart();
  await until(() => client.token === token);
  token = login("member", { seconds: -60 });
  await server.restart();
  await until(() => client.status === "closed");
  await assert.rejects(client.describe(), { reason: "bad_token" });
});

test("a player is told of being muted, and then banned, and the page stops calling", async (t) => {
  const page = await visitAs(t, login("loud"), site.at("lobby"));
  await press(page, "Make a room");
  await page.getByLabel("Message", { exact: true }).fill("hello");
  await moderate(t, "u:loud", "mute");
  await press(page, "Send");
  await sees(page, "You are muted");

  let sockets = 0;
  page.on("websocket", () => sockets++);
  await moderate(t, "u:loud", "ban");
  await sees(page.locator("#link-notice"), "You are banned");
  assert.equal(sockets, 0);
  await page.reload();
  await sees(page.locator(".problem"), "You are banned");
});

test("a server without Connect Four, and with a cap on levels, has a front page that plays", async (t) => {
  const { url } = await serverWith(t, "--games", "tictactoe,go", "--max-level", "1");
  const page = await site.visit(t, url);
  await page.locator(".tile").first().waitFor();
  assert.equal(await page.locator(".tile").count(), 2);
  await page.locator(".pitch .primary").click();
  await turnFrom(page, 0);
  await page.goto(`${url}#/new?agents=you,search:7`);
  const levels = page.getByLabel(/^Level of/).filter({ visible: true });
  await levels.waitFor();
  assert.deepEqual(await levels.locator("option").allTextContents(), ["Level 1"]);
  await press(page, "Start");
  await turnFrom(page, 0);
});

test("a server that offers only rooms leads to them", async (t) => {
  const { url } = await serverWith(t, "--allow", "rooms");
  const page = await site.visit(t, url);
  await page.getByRole("link", { name: "Go", exact: true }).click();
  await press(page, "Make a room");
  await sees(page, "Waiting for players");
  await page.goto(`${url}#/play`);
  await sees(page.locator(".problem"), "switched off here");
});
