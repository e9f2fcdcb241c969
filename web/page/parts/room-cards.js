// What a room adds to the table: seats with their clocks, offers and actions, and chat.

import { fill, h, setText } from "../dom.js";
import { every } from "../timing.js";
import { button, card, form, textBox } from "../widgets.js";
import { clockTime } from "../words.js";

/** @import { Action, ChatLine } from "../../client/protocol.js" */
/** @import { Room } from "../../client/room.js" */

const CLOCK_EVERY_MS = 200;
const OFFERED = { draw: "a draw", takeback: "a takeback", rematch: "a rematch" };

/**
 * @param {Room} room
 * @param {number} seat
 */
export function sitterName(room, seat) {
  const { player, agent } = room.state.seats[seat];
  return player?.name ?? agent ?? "Open seat";
}

/**
 * Gives what to show for a seat. Its clock and its countdown keep themselves current.
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export function seatViews(room, signal) {
  const views = room.state.seats.map(() => ({ note: h("small"), clock: h("span", { class: "clock", role: "timer" }) }));
  const tick = () => {
    const [clocks, absences] = [room.clocks(), room.absences()];
    for (const { seat, player, agent, present } of room.state.seats) {
      const { note, clock } = views[seat];
      const left = absences[seat];
      const away = player && !present && (left === null ? "away" : `away, ${clockTime(left)} left`);
      const notes = [seat === room.seat && "you", player?.bot && "bot", away, player && agent && `${agent} stands in`];
      setText(note, notes.filter(Boolean).join(", "));
      clock.hidden = !clocks || (!player && Boolean(agent));
      clock.classList.toggle("running", room.running === seat);
      setText(clock, clocks ? clockTime(clocks[seat]) : "");
    }
  };
  every(CLOCK_EVERY_MS, signal, tick);
  return (/** @type {number} */ seat) => {
    tick();
    return [h("span", "occupant", h("bdi", {}, sitterName(room, seat)), views[seat].note), views[seat].clock];
  };
}

/**
 * The open offer, with the answers that this player can give.
 * @param {Room} room
 */
export function offerLine(room) {
  const { offer } = room.state;
  if (!offer) return null;
  const answer = (/** @type {string} */ label, /** @type {Action} */ action, style = "") =>
    button(label, () => room.act(action, offer.id), `small ${style}`);
  const isMine = offer.seat === room.seat;
  const isAsked = room.seat !== null && offer.awaiting.includes(room.seat);
  return h(
    "p",
    "row offer",
    `${isMine ? "You offer" : `${sitterName(room, offer.seat)} offers`} ${OFFERED[offer.kind]}.`,
    isAsked && [answer("Accept", "accept", "primary"), answer("Decline", "decline")],
    isMine && answer("Withdraw", "decline"),
  );
}

/**
 * What this player can do in the room as it stands, as labels and actions.
 * @param {Room} room
 * @param {string} me The player's id.
 * @returns {[string, Action][]}
 */
export function openActions({ state, seat, frame, info }, me) {
  const { status, seats, creator, options, offer } = state;
  if (status === "waiting")
    return creator.id === me
      ? [
          ["Give open seats to agents", "fill"],
          ["Abort", "abort"],
        ]
      : [];
  if (seat === null) return [];
  if (status !== "playing") return offer || state.next_room ? [] : [["Rematch", "offer_rematch"]];
  const movesMade = frame.index - (state.spec.moves?.length ?? 0);
  const people = seats.filter((seat) => seat.player);
  /** @type {[string, Action, boolean][]} */
  const actions = [
    ["Abort", "abort", people.some((person) => person.seat >= movesMade)],
    ["Take back", "offer_takeback", !offer && !options.rated && !info.controls && movesMade > seat],
    ["Offer a draw", "offer_draw", !offer && people.length > 1 && people.length === seats.length],
    ["Resign", "resign", true],
  ];
  return actions.filter(([, , isOpen]) => isOpen).map(([label, action]) => [label, action]);
}

/** @param {Room} room */
export function chatCard(room) {
  const log = h("div", { class: "chat", role: "log", "aria-label": "Messages", tabindex: 0 });
  const line = (/** @type {ChatLine} */ { player, seat, text }) =>
    h(
      "p",
      {},
      h("b", {}, h("bdi", {}, player.name)),
      seat === null && h("small", {}, " (watching)"),
      " ",
      h("bdi", {}, text),
    );
  const input = textBox({ maxlength: 500, "aria-label": "Message", placeholder: "Say something", spellcheck: "true" });
  const send = async () => {
    const text = input.value.trim();
    if (!text) return;
    await room.say(text);
    if (input.value.trim() === text) input.value = "";
  };
  const draw = () => {
    fill(log, room.chat.map(line)).hidden = room.chat.length === 0;
    log.scrollTop = log.scrollHeight;
  };
  room.addEventListener("update", ({ detail }) => {
    if (!detail) draw();
    if (!detail?.said) return;
    // One more line, rather than all of them again, is what a screen reader should hear.
    log.append(line(detail.said));
    while (log.children.length > room.chat.length) log.children[0].remove();
    log.hidden = false;
    log.scrollTop = log.scrollHeight;
  });
  requestAnimationFrame(draw);
  return card("Chat", log, form("joined", send, input, h("button", "button", "Send")));
}
