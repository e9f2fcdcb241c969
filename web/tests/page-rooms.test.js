// People in separate browsers meet and play.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../client/client.js";
import { cellsOf, clickMove, frameOf, frameWhere, press, region, sees, useSite } from "./page-support.js";
import { startServer, until } from "./support.js";

const site = useSite({ durable: true });
const MARKUP = "<img src=x onerror=alert(1)><b>hi</b>";

async function enterLobby(t, name, game = "tictactoe") {
  const page = await site.visit(t, `lobby?game=${game}`);
  await page.getByLabel("Your name").fill(name);
  return page;
}

async function takeSeat(t, link, name) {
  const page = await site.visit(t, link);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Take a seat");
  return page;
}

const linkOf = (page, label) => page.getByLabel(label).inputValue();
const statusIs = (page, text) => sees(page.locator(".status"), text);

async function say(page, text) {
  await page.getByLabel("Message", { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function resign(page) {
  await press(page, "Resign");
  await press(page, "Really resign?");
}

test("two browsers meet by invite link, and finish across a reload and a restart", async (t) => {
  const host = await enterLobby(t, "Host");
  await host.getByLabel("Only by invitation").check();
  await press(host, "Make a room");
  const link = await linkOf(host, "Link to play");

  const stranger = await site.visit(t, link.split("?")[0]);
  await sees(stranger.locator(".problem"), "invit");

  const guest = await takeSeat(t, link, "Visitor");
  await clickMove(host, "1");
  await clickMove(guest, "4");
  await host.reload();
  await clickMove(host, "2");

  await site.server.stop();
  await sees(guest, "Reconnecting");
  // A move that is made during the outage is played after it.
  const moved = clickMove(guest, "5");
  await site.server.start();
  await moved;
  await clickMove(host, "3");
  for (const page of [host, guest]) await statusIs(page, "Host wins");

  await guest.getByRole("link", { name: "Replay", exact: true }).click();
  await press(guest, "Last move");
  await statusIs(guest, "Host wins");
  assert.equal((await frameOf(guest)).index, 5);
  await press(guest, "Audit");
  await sees(guest.locator(".place"), "/ 5");
  await sees(guest, "Every move is judged");
});

test("names, titles and chat that hold HTML stay text", async (t) => {
  const host = await enterLobby(t, MARKUP);
  await host.getByLabel("Title").fill(MARKUP);
  await press(host, "Make a room");
  await say(host, MARKUP);
  const other = await enterLobby(t, "Reader");
  const listed = region(other, "Rooms").getByRole("listitem").filter({ hasText: MARKUP });
  await listed.waitFor();
  assert.equal(await other.locator("main img").count(), 0);
  await listed.getByRole("link", { name: "Join" }).click();
  await press(host, "Offer a draw");
  for (const place of ["h1", ".players", ".chat", ".status", ".offer"]) await sees(other.locator(place), MARKUP);
  assert.equal(await other.title(), `${MARKUP} · grounded-decision`);
  for (const page of [host, other]) assert.equal(await page.locator("main img").count(), 0);
});

test("clocks run, offers are answered, and a spectator follows it all into a rematch", async (t) => {
  const host = await enterLobby(t, "First");
  await host.getByLabel("Clock").selectOption("10 min + 5 s");
  await press(host, "Make a room");
  const [toPlay, toWatch] = [await linkOf(host, "Link to play"), await linkOf(host, "Link to watch")];
  const guest = await takeSeat(t, toPlay, "Second");
  const spectator = await site.visit(t, toWatch);
  await clickMove(host, "5");
  await clickMove(guest, "1");
  await sees(spectator.locator(".clock.running"), /^9:\d\d$/);
  assert.deepEqual((await frameOf(spectator)).legal_moves, []);

  await press(guest, "Take back");
  await press(host, "Accept");
  await frameWhere(spectator, ({ index }) => index === 1);
  await press(host, "Offer a draw");
  await press(guest, "Decline");
  await say(guest, "not yet");
  await sees(spectator.getByRole("log"), "not yet");
  await resign(guest);
  await statusIs(spectator, "First wins");

  await press(guest, "Rematch");
  await press(host, "Accept");
  await statusIs(guest, "Your move, as X");
  await statusIs(spectator, "Second to move");
  await until(() => host.url() === guest.url() && host.url() !== toPlay);
});

test("a seek is accepted from the lobby, and its rated result reaches the leaderboard", async (t) => {
  const seeker = await enterLobby(t, "Seeker", "connect4");
  const taker = await enterLobby(t, "Taker", "connect4");
  await seeker.getByLabel("Rated").check();
  await press(seeker, "Find players");
  await press(region(taker, "Looking for a game"), "Accept");
  await resign(seeker);
  await statusIs(taker, "Taker wins");
  await taker.getByRole("link", { name: "Lobby" }).click();
  const rows = taker.getByRole("table", { name: "Ratings" }).locator("tbody tr");
  await sees(rows.nth(0), "Taker");
  await sees(rows.nth(1), "Seeker");
});

test("a token that the server does not know gives way to a new guest", async (t) => {
  const another = await startServer();
  t.after(another.stop);
  const stranger = await connect(another.socketUrl);
  stranger.close();
  const localStorage = [{ name: "grounded-token", value: stranger.token }];
  const storageState = { origins: [{ origin: new URL(site.server.url).origin, localStorage }] };
  const page = await site.visit(t, "lobby", { storageState });
  const name = await page.getByLabel("Your name").inputValue();
  await page.reload();
  assert.equal(await page.getByLabel("Your name").inputValue(), name);
});

test("the server ticks a real-time room, and keys steer it", async (t) => {
  const page = await site.visit(t, "new?game=snake&agents=you&size=200x200&rule.mode=realtime&rule.tick_ms=500");
  await press(page, "Make a room");
  const [start] = cellsOf(await frameWhere(page, ({ index }) => index > 0), "snake_head");
  await page.keyboard.press("ArrowUp");
  await frameWhere(page, (frame) => cellsOf(frame, "snake_head")[0].row < start.row);
});
