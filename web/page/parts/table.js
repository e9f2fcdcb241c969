// The layout of every screen that has a game on it: the board, with the standing on one side and
// the gate's decisions on the other.

import { GroundedBoard } from "../../client/board.js";
import { fill, h, icon, setText } from "../dom.js";
import { showing } from "../games.js";
import { coalesced } from "../timing.js";
import { card } from "../widgets.js";
import { loopNote, result } from "../words.js";
import { DecisionLog } from "./evidence.js";
import { drawStanding } from "./standing.js";

/** @import { Frame, SessionInfo, ViewReply } from "../../client/protocol.js" */
/** @import { Child } from "../dom.js" */

/** Nobody reads faster, and a fast game needs its time for the board. */
const PANEL_GAP_MS = 120;
/** In characters. A longer one, such as a result with a seal, is set smaller. */
const LONGEST_STATUS = 90;

export class Table {
  board = new GroundedBoard();
  /** Under the board. */
  controls = h("div", "stack controls");
  /** Above the decisions. */
  lead = h("div", "stack");
  /** Under the decisions. */
  foot = h("div", "stack");
  /** Under the players. */
  extras = h("div", "stack");
  /** @type {(frame: Frame) => string | undefined} A status line to show in place of the usual one. */
  statusFor = () => undefined;
  /** @type {(seat: number) => Child} What follows a side's name in the list of players. */
  occupantOf = (seat) => {
    const { agent, guarded } = this.info.seats[seat];
    return h("span", "muted", guarded ? `${agent}, guarded` : agent);
  };
  /** @type {(() => Promise<ViewReply>) | undefined} Gives a seated person's observations of a tabletop. */
  askView;
  /** Whether several people take turns at this screen. */
  isShared = false;

  #status = h("p", { class: "status", role: "status" });
  #players = h("ul", "players");
  #standing = h("div", "stack");
  #assumption = h("div", "stack");
  #knowledge = h("div", "stack");
  #log = new DecisionLog();

  /**
   * @param {SessionInfo} info
   * @param {Frame} frame
   */
  constructor(info, frame) {
    this.info = info;
    this.frame = frame;
    const world = info.world && h("p", "muted", `World: ${info.world}`);
    const stage = h("div", "stage", this.#status, h("div", {}, this.board), this.#log.gist, this.controls);
    this.element = h(
      "div",
      "table",
      stage,
      h("div", "stack evidence", this.lead, this.#assumption, this.#knowledge, this.#log.element, this.foot),
      h("div", "stack side", card("Players", this.#players, world), this.extras, this.#standing),
    );
  }

  /**
   * Shows the last of `frames`, and notes the decisions of all.
   * @param {Frame[]} frames
   * @param {{animate?: boolean, duration?: number}} [options]
   */
  async show(frames, options) {
    for (const frame of frames) this.#log.add(frame);
    this.frame = frames.at(-1) ?? this.frame;
    this.refresh();
    await this.board.show(this.frame, { info: this.info, ...options });
  }

  /**
   * Turns the board round if that brings a seat's home to the bottom.
   * @param {number} seat
   * @param {{frameAt: (index: number) => Promise<Frame>}} game
   */
  async face(seat, game) {
    if (!showing(this.info.game).hasHomes) return;
    const { cells, rows } = (await game.frameAt(0)).board;
    const heights = cells.flatMap((kinds, row) =>
      kinds.filter((kind) => kind === `piece_${seat}`).map(() => (rows - 1) / 2 - row),
    );
    this.board.toggleAttribute("flipped", heights.reduce((sum, height) => sum + height, 0) > 0);
  }

  /** Lets keys reach the board at once. Its ring waits for one of them. */
  focusBoard() {
    this.board.focus({ preventScroll: true, focusVisible: false });
  }

  /** Draws all but the board again. */
  refresh() {
    setText(this.#status, this.statusFor(this.frame) ?? this.#usualStatus());
    this.#status.classList.toggle("over", this.frame.to_move === null);
    this.#status.classList.toggle("long", String(this.#status.textContent).length > LONGEST_STATUS);
    this.#drawPanels();
  }

  #drawPanels = coalesced(() => {
    const { frame, info } = this;
    const rows = info.seats.map(({ seat, player }) => {
      const isToMove = seat === frame.to_move && info.seats.length > 1;
      const turn = info.seats.length > 1 && h("span", "turn", isToMove && icon("play", "to move"));
      return h("li", isToMove ? "to-move" : "", turn, h("b", {}, player), this.occupantOf(seat));
    });
    fill(this.#players, rows);
    const warnings = [frame.assumption, loopNote(frame)];
    fill(
      this.#assumption,
      warnings.map((text) => text && h("p", "callout degrade", icon("warning"), text)),
    );
    if (frame.table) this.#drawKnowledge();
    drawStanding(this.#standing, info, frame);
    this.#log.gist.hidden = !info.panel.gated;
    this.#log.draw();
  }, PANEL_GAP_MS);

  #drawKnowledge = coalesced(async () => {
    const [{ knowledgeCards }, view] = await Promise.all([import("./knowledge.js"), this.askView?.()]);
    const reader = { view, isShared: this.isShared };
    if (this.frame.table) fill(this.#knowledge, knowledgeCards(this.frame.table, this.info, reader));
  });

  #usualStatus() {
    const { to_move, outcome } = this.frame;
    const names = this.info.seats.map((seat) => seat.player);
    if (to_move === null) return result(outcome, names);
    return names.length > 1 ? `${names[to_move]} to move` : "In play";
  }
}
