// A room: a game that people in several browsers share.

import { address } from "../address.js";
import { fill, h } from "../dom.js";
import { AnalysisView } from "../parts/analysis.js";
import { packageButton, saveButtons, shareBox } from "../parts/exports.js";
import { guideCard } from "../parts/guide.js";
import { MoveEntry } from "../parts/move-entry.js";
import { chatCard, offerLine, openActions, seatViews, sitterName } from "../parts/room-cards.js";
import { goToRoom, hasOpenSeat, nameField, takeArrival } from "../parts/room-form.js";
import { supplyView } from "../parts/supply.js";
import { Table } from "../parts/table.js";
import { gameInfo, sharedClient } from "../server.js";
import { onAbort, taskQueue } from "../timing.js";
import { button, card, form, heading, linkButton, problem } from "../widgets.js";
import { counted, result } from "../words.js";

/** @import { Action, GameInfo } from "../../client/protocol.js" */
/** @import { Room } from "../../client/room.js" */
/** @import { Visit } from "../main.js" */

/** @param {Room} room */
const isOver = ({ state }) => state.status === "finished" || state.status === "aborted";

/** @param {Visit} visit */
export async function show({ root, name: id, query, signal }) {
  const client = await sharedClient();
  const invite = query.get("invite") ?? undefined;
  const room = takeArrival(id) ?? (await client.watch(id, { invite }));
  onAbort(signal, () => room.leave());
  const game = await gameInfo(room.info.game);
  signal.throwIfAborted();
  const maySit = () => room.seat === null && hasOpenSeat(room.state) && !query.has("watch");
  if (maySit() && query.has("sit")) await room.join();

  const table = new Table(room.info, room.frame);
  table.statusFor = () => status(room);
  table.occupantOf = seatViews(room, signal);
  const analysis = new AnalysisView(table, (options) => room.analyse(options), signal);
  const supply = supplyView(room.info, (depth) => room.supply(depth));
  const [offer, actions, links, entryBox] = [
    h("div", { role: "status" }),
    h("div", "row"),
    h("div", "stack"),
    h("div", "stack"),
  ];
  /** @type {MoveEntry | undefined} */
  let entry;
  const inTurn = taskQueue(signal);
  const seatForm = form(
    "card accented seat-form",
    () => room.join().then(() => table.focusBoard()),
    nameField(client),
    h("button", "button primary", "Take a seat"),
  );

  function drawPosition() {
    const isMyTurn = room.state.status === "playing" && room.frame.to_move === room.seat;
    const legal_moves = isMyTurn ? room.frame.legal_moves : [];
    const tickMs = room.info.controls?.tick_ms;
    table.show([{ ...room.frame, legal_moves, to_move: isOver(room) ? null : room.frame.to_move }], {
      duration: tickMs,
    });
    if (room.seat !== null && !entry) {
      entry = new MoveEntry(table, (move) => (tickMs ? room.input(move) : inTurn(() => room.move(move))), signal);
      table.board.selector = (cell, index) => room.select(cell, index);
      table.askView = () => room.view();
      table.face(room.seat, room);
      fill(entryBox, entry.element);
    }
    entry?.offer(legal_moves);
    entryBox.hidden = room.state.status !== "playing";
    analysis.update();
    supply.update();
  }

  let drawnActions = "";
  function drawActions() {
    const open = openActions(room, client.player.id);
    // Drawing them again would take the keyboard's focus away.
    if (drawnActions === String(open)) return;
    drawnActions = String(open);
    fill(actions, ...open.map(([label, action]) => actionButton(room, label, action)));
  }

  function drawState() {
    seatForm.hidden = !maySit();
    fill(offer, offerLine(room));
    fill(links, linksCard(room, game, invite));
    analysis.switch.hidden = Boolean(room.state.options.rated) && !isOver(room);
  }

  room.addEventListener("update", ({ detail }) => {
    if (!detail || detail.state) drawState();
    if (!detail || detail.state || detail.frame || detail.delta) drawPosition();
    drawActions();
  });
  room.addEventListener("rematch", ({ detail }) => goToRoom(detail, { invite }));
  room.addEventListener("lost", ({ detail }) => table.lead.prepend(problem(detail)));

  fill(table.controls, seatForm, offer, h("div", "row tools", actions, analysis.switch), entryBox);
  fill(table.lead, links, analysis.element);
  fill(table.foot, guideCard(game, room.seat !== null || maySit()), packageButton(game, room.state.spec));
  fill(table.extras, chatCard(room), supply.element);
  const title = heading(room.state.options.title ?? room.info.title);
  fill(root, title, table.element);
  drawState();
  drawPosition();
  drawActions();
  table.focusBoard();
}

/**
 * @param {Room} room
 * @param {string} label
 * @param {Action} action
 */
function actionButton(room, label, action) {
  let isSure = action !== "resign";
  const element = button(label, () => {
    if (isSure) return room.act(action);
    isSure = true;
    fill(element, "Really resign?");
  });
  if (!isSure) element.addEventListener("blur", () => ((isSure = false), fill(element, label)));
  return element;
}

/** @param {Room} room */
function status(room) {
  const { status, outcome, seats } = room.state;
  const names = seats.map(({ seat }) => sitterName(room, seat));
  const mover = room.frame.to_move;
  if (status === "waiting") return "Waiting for players";
  if (status === "aborted") return "The game was called off";
  if (outcome && status === "finished") return result(outcome, names);
  if (mover === null || room.info.controls) return undefined;
  return mover === room.seat ? `Your move, as ${room.info.seats[mover].player}` : `${names[mover]} to move`;
}

/**
 * Whom to send where: players while seats are open, spectators during play, and then the record.
 * @param {Room} room
 * @param {GameInfo} game
 * @param {string} [givenInvite]
 */
function linksCard(room, game, givenInvite) {
  const path = `room/${room.id}`;
  const invite = room.watchInvite ?? givenInvite;
  if (isOver(room)) {
    const replay = linkButton("Replay", address("replays", { room: room.id, invite }), "small");
    return card(
      "This game",
      h(
        "div",
        "row",
        replay,
        saveButtons(game, (format) => room.export(format)),
      ),
    );
  }
  const toWatch = shareBox("Link to watch", address(path, { invite, watch: true }));
  if (hasOpenSeat(room.state) && room.seat !== null) {
    const invitation = card("Invite", shareBox("Link to play", address(path, { invite: room.invite })), toWatch);
    invitation.classList.add("accented");
    return invitation;
  }
  return h("details", {}, h("summary", {}, `Share (${counted(room.state.spectators, "spectator")})`), toWatch);
}
