// The replay player: the gallery, a room's game, or a file of the reader's own.

import { readReplay } from "../../client/replay.js";
import { address, go, specAddress } from "../address.js";
import { fill, h } from "../dom.js";
import { readRuleFile, readText } from "../files.js";
import { picture } from "../parts/board.js";
import { lazyPoster, tile } from "../parts/posters.js";
import { Table } from "../parts/table.js";
import { sessionFrames, Timeline } from "../parts/timeline.js";
import { fetchFile, fetchJson, openSession, sharedClient } from "../server.js";
import { prefersStillness } from "../theme.js";
import { onAbort, taskQueue } from "../timing.js";
import { button, card, definitions, field, heading, linkButton, menu, messageOf, problem } from "../widgets.js";
import { counted, result } from "../words.js";

/** @import { ImportedGame } from "../../client/protocol.js" */
/** @import { Visit } from "../main.js" */
/** @typedef {{name: string, file: string, title: string, description: string, frame_count: number}} Exhibit */

/** @param {Visit} visit */
export async function show(visit) {
  const { name, query, file } = visit;
  if (file) return showFile(visit, file);
  const room = query.get("room");
  if (room) {
    const invite = new URLSearchParams([...query].filter(([name]) => name === "invite"));
    return showReplay(visit, await fetchReplay(`replays/${encodeURIComponent(room)}.gdr?${invite}`));
  }
  /** @type {{replays: Exhibit[]}} */
  const { replays: gallery } = await fetchJson("gallery/index.json");
  // A file does not outlast a reload.
  if (!name || name === "file") return showGallery(visit, gallery);
  const exhibit = gallery.find((exhibit) => exhibit.name === name);
  if (!exhibit) throw new Error(`The gallery has no replay called "${name}".`);
  return showReplay(visit, await fetchReplay(`gallery/${exhibit.file}`), exhibit);
}

/** @param {string} path */
const fetchReplay = async (path) => readReplay(await (await fetchFile(path)).arrayBuffer());

/**
 * @param {Visit} visit
 * @param {Exhibit[]} gallery
 */
function showGallery({ root, signal, openFile }, gallery) {
  const chooser = h("input", { type: "file", accept: ".gdr,.pdn,.sgf,.txt,.yaml,.yml" });
  chooser.addEventListener("change", () => chooser.files?.[0] && openFile(chooser.files[0]));
  const inTurn = taskQueue(signal);
  const tiles = gallery.map(({ name, file, title, description, frame_count }) => {
    const poster = lazyPoster(signal, () =>
      inTurn(async () => {
        const replay = await fetchReplay(`gallery/${file}`);
        return picture(replay.frame(replay.length >> 1), replay.header.session);
      }),
    );
    return tile({
      title,
      href: address(`replays/${name}`),
      text: `${description} ${counted(frame_count - 1, "move")}.`,
      poster,
    });
  });
  fill(
    root,
    heading("Replays", "A replay holds every frame of a game, with each check and its evidence."),
    h(
      "div",
      "drop-zone",
      field(
        "Open a file, or drop one anywhere on the page",
        chooser,
        "A .gdr replay, checkers in PDN, Go in SGF, or a tabletop package in YAML.",
      ),
    ),
    h("h2", {}, "The gallery"),
    h("ul", "tiles", tiles),
  );
}

/**
 * @param {Visit} visit
 * @param {File} file
 */
async function showFile(visit, file) {
  try {
    if (/\.gdr$/i.test(file.name))
      return await showReplay(visit, await readReplay(await file.arrayBuffer()), { title: file.name });
    if (/\.ya?ml$/i.test(file.name)) {
      const spec = { game: "tabletop", rules: { package: await readRuleFile(file) } };
      return location.replace(specAddress("new", spec));
    }
    showRecords(visit, file.name, await importGames(file));
  } catch (error) {
    throw new Error(`${file.name}: ${messageOf(error)}`, { cause: error });
  }
}

/** @param {File} file */
async function importGames(file) {
  const client = await sharedClient();
  const most = client.limits.request_bytes;
  const tooBig = new Error(`this server reads at most ${counted(most, "byte")} at once, so split the file`);
  if (file.size > 2 * most) throw tooBig;
  const request = { type: /** @type {const} */ ("import"), text: await readText(file) };
  if (new Blob([JSON.stringify({ ...request, id: Number.MAX_SAFE_INTEGER })]).size > most) throw tooBig;
  const { games } = await client.request(request);
  if (games.length === 0) throw new Error("it holds no game");
  return games;
}

/**
 * @param {Visit} visit
 * @param {Awaited<ReturnType<typeof readReplay>>} replay
 * @param {{title: string, description?: string}} [about]
 */
async function showReplay({ root, signal }, replay, about) {
  const { session, room, spec, log } = replay.header;
  const table = new Table(session, replay.frame(0));
  if (room) {
    const names = room.seats.map(({ player, agent }) => player?.name ?? agent ?? "");
    table.occupantOf = (seat) => h("span", "occupant muted", names[seat]);
    table.statusFor = ({ index }) =>
      room.outcome && index === replay.length - 1 ? result(room.outcome, names) : undefined;
  }
  const timeline = new Timeline(table, (index) => replay.frame(index), signal);
  timeline.last = replay.length - 1;
  const audit = () => {
    // Built-in agents play the same game again, and then the audit can judge the gate too.
    const moves = log ? Array.from(replay, (frame) => frame.decision?.notation ?? "").slice(1) : spec.moves;
    go(specAddress("audit", { ...spec, moves }));
  };
  const verdict = h("small", { role: "status" });
  const verify = async () => {
    fill(verdict, "Checking…");
    fill(verdict, await replay.verify().then(() => "Every frame matches the file's hash.", problem));
  };
  fill(
    table.extras,
    card(
      "This replay",
      about?.description && h("p", {}, about.description),
      h("p", "row", button("Verify", verify, "small"), button("Audit", audit, "small")),
      verdict,
    ),
  );
  fill(root, heading(about?.title ?? `Replay of ${session.title}`), table.element);
  await timeline.goTo(0);
  if (!prefersStillness() && replay.length > 1) timeline.playback.play();
}

/** SGF's codes in words. PDN's tags are words already. */
const SGF_TAGS = new Map(
  Object.entries({
    AN: "Annotator",
    AP: "Program",
    BR: "Black's rank",
    BT: "Black's team",
    C: "Comment",
    CP: "Copyright",
    DT: "Date",
    EV: "Event",
    GC: "About",
    GN: "Game",
    HA: "Handicap",
    ON: "Opening",
    OT: "Overtime",
    PB: "Black",
    PC: "Place",
    PW: "White",
    RE: "Result",
    RO: "Round",
    RU: "Rules",
    SO: "Source",
    TM: "Time",
    US: "Entered by",
    WR: "White's rank",
    WT: "White's team",
  }),
);

/**
 * The games of a PDN or SGF file, one at a time.
 * @param {Visit} visit
 * @param {string} fileName
 * @param {ImportedGame[]} games
 */
function showRecords({ root, signal }, fileName, games) {
  const nameOf = (/** @type {ImportedGame} */ { tags, problem }, /** @type {number} */ place) => {
    const sides = [tags.Black ?? tags.PB, tags.White ?? tags.PW].filter(Boolean).join(" v ");
    return `${place + 1}. ${sides || "Game"}${problem ? " (unreadable)" : ""}`;
  };
  const choice = menu(
    games.map((game, place) => [String(place), nameOf(game, place)]),
    "0",
    open,
  );
  const chooser = games.length > 1 && field("Game", choice);
  let viewing = new AbortController();
  onAbort(signal, () => viewing.abort());

  async function open() {
    viewing.abort();
    const { signal } = (viewing = new AbortController());
    const { spec, tags, problem: fault } = games[choice.selectedIndex];
    const audit = spec && h("p", {}, linkButton("Audit", specAddress("audit", spec), "small"));
    const facts = definitions(
      Object.entries(tags).map(([tag, value]) => [SGF_TAGS.get(tag) ?? tag, value]),
    );
    const record = () => card("This record", chooser, facts, audit);
    if (!spec) return void fill(root, heading(fileName), problem(fault), record());
    const session = await openSession(spec, signal);
    const table = new Table(session.info, session.frame);
    table.occupantOf = () => null;
    const timeline = new Timeline(table, sessionFrames(session), signal);
    timeline.last = session.frame.index;
    fill(table.lead, record());
    fill(root, heading(fileName), table.element);
    if (chooser) choice.focus();
    await timeline.goTo(session.frame.index);
  }
  open();
}
