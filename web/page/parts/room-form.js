// Starting a game with other people: making a room, or seeking whoever wants the same game.

import { address, go } from "../address.js";
import { h } from "../dom.js";
import { sharedClient } from "../server.js";
import { button, field, menu, textBox, toggle } from "../widgets.js";

/** @import { Clock, RoomOptions, RoomState, SessionSpec } from "../../client/protocol.js" */
/** @import { Client, Room } from "../../client/client.js" */

/** @type {(Clock | null)[]} */
const CLOCKS = [
  null,
  { initial_ms: 60_000 },
  { initial_ms: 180_000, increment_ms: 2000 },
  { initial_ms: 600_000, increment_ms: 5000 },
  { per_move_ms: 30_000 },
];

/** @param {Clock | null | undefined} clock */
export function clockName(clock) {
  if (!clock) return "No clock";
  if (clock.per_move_ms) return `${clock.per_move_ms / 1000} s a move`;
  const minutes = Number(((clock.initial_ms ?? 0) / 60_000).toFixed(2));
  return clock.increment_ms ? `${minutes} min + ${clock.increment_ms / 1000} s` : `${minutes} min`;
}

/** @param {RoomState} state */
export const hasOpenSeat = ({ status, seats }) =>
  status === "waiting" && seats.some(({ player, agent }) => !player && !agent);

/** @type {Room | undefined} */
let arriving;

/**
 * Shows a room that the client is in already.
 * @param {Room} room
 * @param {Record<string, unknown>} [query]
 */
export function goToRoom(room, query) {
  arriving = room;
  go(address(`room/${room.id}`, query));
}

/**
 * The room that `goToRoom` was given, if it is this one.
 * @param {string} id
 */
export function takeArrival(id) {
  const room = arriving;
  arriving = undefined;
  return room?.id === id ? room : undefined;
}

/**
 * Waits for a match behind a dialog that can call the wait off.
 * @param {SessionSpec} spec
 * @param {Partial<RoomOptions>} options
 * @param {AbortSignal} signal
 */
export async function seekGame(spec, options, signal) {
  const seeking = new AbortController();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "card", "aria-label": "Looking for players", onclose: () => seeking.abort() },
    h("h2", {}, "Looking for players"),
    h("p", {}, "The lobby shows that you are waiting. The game starts when someone wants the same one."),
    h(
      "p",
      {},
      button("Stop looking", () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  try {
    const client = await sharedClient();
    goToRoom(await client.seek(spec, options, { signal: AbortSignal.any([signal, seeking.signal]) }));
  } finally {
    dialog.remove();
  }
}

/**
 * @param {() => SessionSpec} currentSpec
 * @param {AbortSignal} signal
 */
export function roomForm(currentSpec, signal) {
  const title = textBox({ maxlength: 100, placeholder: "Optional" });
  const clock = menu(
    CLOCKS.map((clock, place) => [String(place), clockName(clock)]),
    "0",
  );
  const [isPrivate, isRated] = [toggle("Only by invitation", false), toggle("Rated", false)];
  const terms = () => ({ clock: CLOCKS[clock.selectedIndex], rated: isRated.input.checked });

  async function create() {
    const options = { ...terms(), title: title.value.trim() || null, private: isPrivate.input.checked };
    const room = await (await sharedClient()).create(currentSpec(), options);
    if (hasOpenSeat(room.state)) await room.join();
    goToRoom(room);
  }

  const seek = () => seekGame({ ...currentSpec(), agents: [] }, terms(), signal);
  return [
    h("div", "fields", field("Title", title), field("Clock", clock)),
    h("div", "row", isPrivate, isRated),
    h("div", "row", button("Make a room", create, "primary"), button("Find players", seek)),
  ];
}

/**
 * The field in which a player names themselves.
 * @param {Client} client
 */
export function nameField(client) {
  const input = textBox({ maxlength: 40, value: client.player.name, autocomplete: "nickname" });
  input.addEventListener("change", async () => {
    if (input.value.trim()) await client.rename(input.value.trim());
    input.value = client.player.name;
  });
  return field("Your name", input);
}
