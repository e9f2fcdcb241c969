// The form that sets a game up, beside the board that it would start on.

import { go, keepAddress, readSpec, specAddress } from "../address.js";
import { fill, h, icon } from "../dom.js";
import { FIRST_OPPONENT, quickSpec } from "../games.js";
import { picture } from "../parts/board.js";
import { promiseList } from "../parts/guide.js";
import { roomForm } from "../parts/room-form.js";
import { agentField, gameMenu, markRefused, settingFields } from "../parts/spec-form.js";
import { catalogue, gameInfo, sharedClient } from "../server.js";
import { coalesced } from "../timing.js";
import { button, card, field, heading, problem, textBox, toggle } from "../widgets.js";

/** @import { GameInfo, SeatInfo, SessionSpec } from "../../client/protocol.js" */
/** @import { Visit } from "../main.js" */

const PREVIEW_GAP_MS = 200;

/** @param {Visit} visit */
export async function show({ root, query, signal }) {
  const spec = readSpec(query);
  const [client, { games }, game] = await Promise.all([sharedClient(), catalogue(), gameInfo(spec.game)]);
  spec.agents ??= quickSpec(game).agents;
  const [seats, preview, refusal] = [h("div", "fields"), h("div", "poster"), h("div", "stack")];
  let sides = "";

  const changed = coalesced(async () => {
    try {
      // The rules decide the number of seats, so the line-up follows the preview.
      const session = await client.open({ ...spec, agents: [], you: false, you_play: null });
      session.close();
      const names = session.info.seats.map((seat) => seat.player).join();
      if (names !== sides) fill(seats, seatFields(game, spec, session.info.seats, changed));
      sides = names;
      fill(preview, picture(session.frame, session.info));
      fill(refusal);
      markRefused(root);
    } catch (error) {
      fill(refusal, problem(error));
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
 * @param {SeatInfo[]} seats
 * @param {() => void} changed
 */
function seatFields(game, spec, seats, changed) {
  const agents = seats.map(({ seat }) => spec.agents?.[seat] ?? FIRST_OPPONENT);
  spec.agents = agents;
  return seats.map(({ seat, player }) =>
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
