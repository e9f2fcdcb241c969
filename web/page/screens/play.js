// A game in this browser alone: a person against agents, people taking turns, or agents to watch.

import { Inputs } from "../../client/inputs.js";
import { go, keepAddress, randomSeed, specAddress } from "../address.js";
import { fill, h } from "../dom.js";
import { showing } from "../games.js";
import { AnalysisView } from "../parts/analysis.js";
import { isIntervention } from "../parts/evidence.js";
import { saveButtons } from "../parts/exports.js";
import { guideCard } from "../parts/guide.js";
import { isFreeKey } from "../parts/keys.js";
import { MoveEntry } from "../parts/move-entry.js";
import { Playback } from "../parts/playback.js";
import { supplyView } from "../parts/supply.js";
import { Table } from "../parts/table.js";
import { openSession, readGame } from "../server.js";
import { coalesced, nextPaint, taskQueue } from "../timing.js";
import { button, card, heading, iconButton, linkButton, toggle } from "../widgets.js";

/** @import { Session } from "../../client/client.js" */
/** @import { Frame, GameInfo, SessionSpec } from "../../client/protocol.js" */
/** @import { Visit } from "../main.js" */

/** Past this an address is too long to pass on. */
const MOST_MOVES_IN_ADDRESS = 1000;
/** Browsers limit how often an address may change. */
const ADDRESS_GAP_MS = 400;

/** @param {Visit} visit */
export async function show({ root, query, signal }) {
  const { game, spec } = await readGame(query);
  spec.seed ??= randomSeed();
  keepAddress(specAddress("play", spec), signal);
  const session = await openSession(spec, signal);
  const match = new Match(spec, session, game, signal);
  const people = session.info.seats.filter((seat) => seat.human);
  if (people.length === 1) await match.table.face(people[0].seat, session);
  match.table.isShared = people.length > 1;
  signal.throwIfAborted();
  fill(root, heading(game.title), match.table.element);
  match.start();
}

class Match {
  /** @type {MoveEntry | undefined} */
  #entry;
  /** @type {Inputs | undefined} A person's keys in real time. */
  #inputs;
  /** @type {Playback | undefined} Runs any game that does not wait for a person. */
  #playback;
  #stopsAtGate = toggle("Stop at overrides", false);
  #undoButton = button("Undo", () => this.#inTurn(() => this.#undo()));
  #spec;
  #session;
  #signal;
  #inTurn;
  #analysis;
  #supply;

  /**
   * @param {SessionSpec} spec
   * @param {Session} session
   * @param {GameInfo} game
   * @param {AbortSignal} signal
   */
  constructor(spec, session, game, signal) {
    const { info } = session;
    this.#spec = spec;
    this.#session = session;
    this.#signal = signal;
    this.#inTurn = taskQueue(signal);
    this.table = new Table(info, session.frame);
    this.table.statusFor = (frame) => this.#status(frame);
    this.#analysis = new AnalysisView(this.table, (options) => this.#session.analyse(options), signal);
    this.#supply = supplyView(info, (depth) => this.#session.supply(depth));

    const hasPerson = info.seats.some((seat) => seat.human);
    const guard = toggle("Guard my moves", Boolean(spec.guarded), (isOn) => this.#inTurn(() => this.#guard(isOn)));
    const own = !hasPerson ? this.#watchControls() : info.controls ? this.#realTimeControls() : [this.#undoButton];
    if (hasPerson) {
      this.#entry = new MoveEntry(this.table, (move) => this.#play(move), signal);
      this.table.board.selector = (cell, index) => this.#session.select(cell, index);
      this.table.askView = () => this.#session.view();
    }
    const again = button("New game", () => go(specAddress("play", { ...this.#spec, moves: [], seed: randomSeed() })));
    const stops = !hasPerson && info.panel.gated && this.#stopsAtGate;
    const switches = h("div", "row", stops, hasPerson && game.guardable && guard, this.#analysis.switch);
    const tools = h("div", "row tools", own, again, switches);
    fill(this.table.controls, tools, this.#entry?.element);
    fill(this.table.lead, this.#analysis.element);
    fill(this.table.foot, guideCard(game, hasPerson));
    fill(this.table.extras, this.#supply.element, this.#gameCard(game));
  }

  start() {
    this.#show([this.#session.frame]);
    if (this.#entry) this.table.focusBoard();
    if (!this.#playback) this.#inTurn(() => this.#letAgentsAnswer());
    else if (!this.#entry) this.#playback.play();
  }

  /** @param {GameInfo} game */
  #gameCard(game) {
    const audit = () => {
      const seat = this.#session.info.seats.findIndex((seat) => seat.human);
      // Agents alone play the same game again, and then the audit can judge the gate too.
      go(seat < 0 ? specAddress("audit", this.#spec) : specAddress("audit", this.#specSoFar(), { seat }));
    };
    const setUp = linkButton("Set up", specAddress("new", { ...this.#spec, moves: [], seed: undefined }), "small");
    const saves = saveButtons(game, (format) => this.#session.export(format));
    return card("This game", h("div", "row", setUp, button("Audit", audit, "small"), saves));
  }

  #watchControls() {
    const advance = (/** @type {number} */ count) =>
      this.#inTurn(async () => {
        const frames = await this.#session.step(this.#stopsAtGate.input.checked ? 1 : count);
        this.#show(frames, playback.animationMs);
        await nextPaint();
        return (
          this.#session.frame.to_move !== null && !(this.#stopsAtGate.input.checked && frames.some(isIntervention))
        );
      });
    const playback = new Playback({ advance, rate: showing(this.#spec.game).rate, signal: this.#signal });
    this.#playback = playback;
    const step = iconButton("right", "One move", () => (playback.pause(), advance(1)));
    return [playback.button, step, playback.speedMenu()];
  }

  #realTimeControls() {
    const controls = /** @type {NonNullable<Session["info"]["controls"]>} */ (this.#session.info.controls);
    const signal = this.#signal;
    const inputs = new Inputs(controls);
    const advance = () =>
      this.#inTurn(async () => {
        if (this.#session.frame.to_move === null) return false;
        this.#show(await this.#session.submit(inputs.take(this.#session.frame)), playback.animationMs);
        return true;
      });
    const playback = new Playback({
      advance,
      rate: 1000 / controls.tick_ms,
      signal,
      onchange: () => this.table.refresh(),
    });
    const pauseKey = (/** @type {KeyboardEvent} */ event) =>
      event.key === "p" && isFreeKey(event) && playback.button.click();
    addEventListener("keydown", pauseKey, { signal });
    addEventListener("blur", () => playback.pause(), { signal });
    // Otherwise a control that was clicked would take the Space key from the game.
    this.table.controls.addEventListener("click", (event) => {
      if (event.detail > 0 && !this.#entry?.element.contains(/** @type {Node} */ (event.target))) {
        setTimeout(() => this.table.focusBoard());
      }
    });
    [this.#inputs, this.#playback] = [inputs, playback];
    return [playback.button];
  }

  /** @param {Frame} frame */
  #status({ to_move, awaiting_input }) {
    if (to_move === null) return undefined;
    if (this.#inputs) return this.#playback?.isPlaying ? undefined : "Paused until you move";
    const { seats } = this.#session.info;
    if (!awaiting_input || seats.filter((seat) => seat.human).length > 1) return undefined;
    return seats.length > 1 ? `Your move, as ${seats[to_move].player}` : "Your move";
  }

  /**
   * @param {Frame[]} frames
   * @param {number} [duration]
   */
  #show(frames, duration) {
    const shown = this.table.show(frames, { duration });
    this.#entry?.offer(this.table.frame.legal_moves);
    this.#undoButton.disabled = this.table.frame.index === 0;
    this.#analysis.update();
    this.#supply.update();
    if (!this.#playback) this.#keepAddress();
    return shown;
  }

  #specSoFar = () => ({ ...this.#spec, moves: [...this.#session.moves] });

  #keepAddress = coalesced(() => {
    const spec = this.#session.moves.length > MOST_MOVES_IN_ADDRESS ? { ...this.#spec, moves: [] } : this.#specSoFar();
    keepAddress(specAddress("play", spec), this.#signal);
  }, ADDRESS_GAP_MS);

  /** @param {string} move */
  async #play(move) {
    const { frame } = this.#session;
    if (this.#inputs) {
      this.#inputs.push(move, frame);
      this.#playback?.play();
      return;
    }
    this.#analysis.cancel();
    await this.#inTurn(async () => {
      const shown = this.#show(await this.#session.submit(move));
      await this.#letAgentsAnswer(shown);
    });
  }

  /** @param {Promise<void>} [shown] The animation that the first answer must wait for. */
  async #letAgentsAnswer(shown) {
    while (this.#session.frame.to_move !== null && !this.#session.frame.awaiting_input) {
      const [frames] = await Promise.all([this.#session.step(1), shown]);
      this.#signal.throwIfAborted();
      shown = this.#show(frames);
    }
  }

  /** Goes back to the last position in which a person was to move. */
  async #undo() {
    while (this.#session.frame.index > 0) {
      if ((await this.#session.undo(1)).awaiting_input) break;
    }
    await this.#letAgentsAnswer(this.#show([this.#session.frame]));
  }

  /**
   * A session's guard is fixed, so the game goes on in a new one.
   * @param {boolean} guarded
   */
  async #guard(guarded) {
    const earlier = this.#session;
    this.#session = await openSession({ ...this.#specSoFar(), guarded }, this.#signal);
    earlier.close();
    this.#spec = { ...this.#spec, guarded };
    this.table.info = this.#session.info;
    this.#show([this.#session.frame]);
    this.#keepAddress();
  }
}
