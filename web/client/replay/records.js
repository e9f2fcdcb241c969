// Reads a replay's header, and notes where each of its keyframes and changes lies.

import { isNatural } from "../patch.js";
import { ReplayError, within } from "./text.js";

/**
 * @import { Outcome, RoomState, SessionInfo, SessionSpec } from "../protocol.js"
 * @import { Span, Text } from "./text.js"
 */

/**
 * @typedef {object} Header
 * @property {"gdr"} format
 * @property {2} format_version
 * @property {string} protocol_version
 * @property {string} package_version
 * @property {string} game
 * @property {SessionSpec} spec
 * @property {number} seed
 * @property {SessionInfo} session
 * @property {number} frame_count
 * @property {number} keyframe_interval
 * @property {string} content_hash
 * @property {Outcome} outcome
 * @property {(string | null | {agent: string})[]} [log]
 * @property {RoomState} [room]
 */

/**
 * @typedef {object} Records
 * @property {Header} header
 * @property {{line: number, span: Span}[]} keyframes
 * @property {{keys: string[], track: Track}[]} channels
 * @property {?Track} stills
 */

const FORMAT_VERSION = 2;
const MOST_CHANNELS = 1024;

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isObject = (value) => value instanceof Object && !Array.isArray(value);

/** @type {[names: string[], expected: string, test: (value: unknown) => boolean][]} */
const HEADER_FIELDS = [
  [["game", "content_hash"], "text", (value) => typeof value === "string"],
  [["spec", "session", "outcome"], "an object", isObject],
  [["frame_count", "keyframe_interval"], "a whole number from 1", (value) => isNatural(value) && value > 0],
];

/** One line's `[[gap, change], …]`. */
class Track {
  #text;
  /** @type {number[]} */
  #frames = [];
  /** @type {number[]} The start and end of each change. */
  #bounds = [];

  /**
   * @param {Text} text
   * @param {{line: number, span: Span}} place
   * @param {Header} header
   */
  constructor(text, { line, span }, { frame_count: count, keyframe_interval: interval }) {
    this.#text = text;
    this.line = line;
    for (const entry of text.items(span)) {
      const [gapSpan, change, extra] = text.items(entry);
      const gap = change && !extra ? text.parse(gapSpan) : null;
      if (!isNatural(gap)) throw new Error("an entry is [gap, change]");
      const frame = this.last + gap;
      if (frame >= count) throw new Error(`frame ${frame} changes, but frame_count is ${count}`);
      if (frame % interval === 0) throw new Error(`frame ${frame} changes, but it is a keyframe`);
      this.#frames.push(frame);
      this.#bounds.push(...change);
    }
  }

  get length() {
    return this.#frames.length;
  }

  get last() {
    return this.#frames.at(-1) ?? 0;
  }

  /** @param {number} frame */
  changesAt(frame) {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#frames[middle] < frame) low = middle + 1;
      else high = middle;
    }
    const changes = [];
    for (; this.#frames[low] === frame; low += 1) {
      changes.push(this.#text.parse([this.#bounds[2 * low], this.#bounds[2 * low + 1]]));
    }
    return changes;
  }
}

/**
 * @param {any} header
 * @returns {Header}
 */
function checkHeader(header) {
  if (header?.format !== "gdr") throw new Error("this is no .gdr replay, since it has no header");
  if (header.format_version !== FORMAT_VERSION) {
    const found = isNatural(header.format_version) ? `format ${header.format_version}` : "a format with no number";
    throw new Error(`the file is in ${found}, but only ${FORMAT_VERSION} is known`);
  }
  for (const [names, expected, test] of HEADER_FIELDS) {
    const wrong = names.find((name) => !test(header[name]));
    if (wrong) throw new Error(`the header's ${wrong} must be ${expected}`);
  }
  return header;
}

/**
 * @param {Records} records
 * @param {Text} text
 * @param {{line: number, span: Span}} place
 */
function addRecord(records, text, { line, span }) {
  const { header, keyframes, channels, stills } = records;
  const fields = text.fields(span);
  const [keyframe, transitions, keys, operations] = ["k", "t", "c", "o"].map((name) => fields.get(name));
  if (keyframe) {
    if (channels.length > 0 || stills) throw new Error("keyframes come before all other records");
    keyframes.push({ line, span: keyframe });
  } else if (transitions) {
    if (stills) throw new Error("the transitions come a second time");
    records.stills = new Track(text, { line, span: transitions }, header);
  } else if (keys && operations) {
    if (channels.length === MOST_CHANNELS) throw new Error(`there are more than ${MOST_CHANNELS} channels`);
    const names = text.parse(keys);
    if (!Array.isArray(names)) throw new Error("a channel's keys are a list");
    channels.push({ keys: names, track: new Track(text, { line, span: operations }, header) });
  } else {
    throw new Error("this is no keyframe, channel or list of transitions");
  }
}

/**
 * A header cannot claim more frames than the file has, which would keep a reader busy for ever.
 * @param {Records} records
 */
function checkFrameCount({ header: { frame_count: count, keyframe_interval: interval }, keyframes, channels }) {
  const needed = Math.ceil(count / interval);
  // Every move changes something, if only a counter.
  const reached = Math.max((needed - 1) * interval, ...channels.map(({ track }) => track.last)) + 1;
  const changed = Math.min(
    reached,
    channels.reduce((sum, { track }) => sum + track.length, needed),
  );
  const claim = `line 1: frame_count is ${count}`;
  if (keyframes.length !== needed) {
    throw new ReplayError(`${claim}, which needs ${needed} keyframes, but the file has ${keyframes.length}`);
  }
  if (changed < count) throw new ReplayError(`${claim}, but the file has changes for only ${changed}`);
}

/** @param {Text} text */
export function readRecords(text) {
  const lines = text.lines();
  const first = lines.next().value;
  const header = within(`line ${first?.line ?? 1}`, () => checkHeader(first && text.parse(first.span)));
  /** @type {Records} */
  const records = { header, keyframes: [], channels: [], stills: null };
  for (const place of lines) within(`line ${place.line}`, () => addRecord(records, text, place));
  checkFrameCount(records);
  return records;
}
