// The form that sets a game up, beside the board that it would start on.

import { go, keepAddress, specAddress } from "../address.js";
import { fill, h, icon } from "../dom.js";
import { firstOpponent, quickSpec, showing } from "../games.js";
import { picture } from "../parts/board.js";
import { promiseList } from "../parts/guide.js";
import { roomForm } from "../parts/room-form.js";
import { agentField, gameMenu, markRefused, settingFields } from "../parts/spec-form.js";
import { catalogue, readGame, sharedClient, withinLevel } from "../server.js";
import { coalesced } from "../timing.js";
import { button, card, field, heading, problem, textBox, toggle } from "../widgets.js";

/** @import { GameInfo, SessionSpec } from "../../client/protocol.js" */
/** @import { Visit } from "../main.js" */

const PREVIEW_GAP_MS = 200;

/** @param {Visit} visit */
export async function show({ root, query, signal }) {
  const [client, { games }, { game, spec }] = await Promise.all([sharedClient(), catalogue(), readGame(query)]);
  spec.agents = spec.agents?.map(withinLevel) ?? quickSpec(game).agents;
  const [seats, preview, refusal] = [h("div", "fields"), h("div", "poster"), h("div", "stack")];
  let sides = "";

  /** @param {string[]} names */
  function drawSeats(names) {
    if (String(names) !== sides) fill(seats, seatFields(game, spec, names, changed));
    sides = String(names);
  }

  const changed = coalesced(async () => {
    try {
      // The rules decide the number of seats, so the line-up follows the preview.
      const session = await client.open({ ...spec, agents: [], you: false, you_play: null });
      session.close();
      drawSeats(session.info.seats.map((seat) => seat.player));
      fill(preview, picture(session.frame, session.info));
      fill(refusal);
      markRefused(root);
    } catch (error) {
      // A server that offers only rooms gives no preview, but still makes the room.
      if (Object(error).reason === "not_allowed") drawSeats(game.players);
      else fill(refusal, problem(error));
      markRefused(root, error);
    }
    keepAddress(specAddress("new", spec), signal);
  }, PREVIEW_GAP_MS);

  const guard = toggle("Guard people's moves with the gate", Boolean(spec.guarded), (isOn) => {
    spec.guarded = isOn;
    changed();
  });
  const gameField = field(
    "Game",
    gameMenu(games, game.name, (name) => go(specAddress("new", { game: name }))),
  );
  const start = button([icon("play"), "Start"], () => go(specAddress("play", spec)), "primary");
  const compare = button("Compare agents", () => go(specAddress("compare", { ...spec, agents: undefined })));
  fill(
    root,
    heading(`Set up ${game.title}`, "The address keeps these settings, so you can bookmark it or pass it on."),
    h(
      "div",
      "split reversed",
      h(
        "div",
        "stack",
        card("Players", seats, game.guardable && guard, h("div", "row", start, compare)),
        card(
          "Settings",
          refusal,
          h("div", "fields", gameField, settingFields(game, spec, changed), startFields(spec, changed)),
        ),
        card(
          "Or play it online",
          roomForm(() => spec, signal),
        ),
      ),
      h("div", "stack", preview, card("What the gate checks", promiseList(game))),
    ),
  );
  changed();
}

/**
 * @param {GameInfo} game
 * @param {SessionSpec} spec
 * @param {string[]} players
 * @param {() => void} changed
 */
function seatFields(game, spec, players, changed) {
  const newcomer = showing(game.name).isForPeople ? "you" : firstOpponent();
  const agents = players.map((_, seat) => spec.agents?.[seat] ?? newcomer);
  spec.agents = agents;
  return players.map((player, seat) =>
    agentField(game, { label: player, agent: agents[seat], allowsPerson: true }, (agent) => {
      agents[seat] = agent;
      changed();
    }),
  );
}

/**
 * @param {SessionSpec} spec
 * @param {() => void} changed
 */
function startFields(spec, changed) {
  const seed = textBox({ name: "spec.seed", type: "number", value: spec.seed, placeholder: "Random" }, (text) => {
    spec.seed = text ? Number(text) : undefined;
    changed();
  });
  const position = textBox({ name: "spec.position", value: spec.position, placeholder: "The usual start" }, (text) => {
    spec.position = text || undefined;
    changed();
  });
  return [
    field("Seed", seed, "The same seed and moves give the same game."),
    field("Position", position, "Where to start, in the game's position text."),
  ];
}
