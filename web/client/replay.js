// Reads .gdr files: see docs/replays.md.

import { applyDelta, applyPatch, isNatural } from "./patch.js";
import { isObject, readRecords } from "./replay/records.js";
import { MOST_VALUE_BYTES, ReplayError, Text, within } from "./replay/text.js";

export { ReplayError };

/**
 * @import { Frame } from "./protocol.js"
 * @typedef {import("./replay/records.js").Header} Header
 */

/** `crypto.subtle` takes all the text at once. */
const MOST_VERIFIED_BYTES = 512 * 2 ** 20;
/** How long `verify` keeps the thread at a time. */
const SLICE_MS = 20;

/**
 * @param {Blob | ArrayBuffer | ArrayBufferView} file
 * @returns {Promise<Replay>}
 */
export async function readReplay(file) {
  if (!(file instanceof Blob || file instanceof ArrayBuffer || ArrayBuffer.isView(file))) {
    throw new TypeError("readReplay takes a file's bytes, or a Blob");
  }
  return new Replay(await Text.unpack(new Blob([/** @type {BlobPart} */ (file)])));
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function canonical(value) {
  if (isObject(value)) {
    const fields = Object.keys(value).sort();
    return `{${fields.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
  }
  return Array.isArray(value) && value.some((item) => item instanceof Object)
    ? `[${value.map(canonical)}]`
    : JSON.stringify(value);
}

export class Replay {
  #text;
  #records;
  /** @type {?{index: number, frame: Frame}} */
  #latest = null;

  /** @param {Text} text */
  constructor(text) {
    this.#text = text;
    this.#records = readRecords(text);
    this.header = this.#records.header;
    /** The number of frames. */
    this.length = this.header.frame_count;
  }

  /** @param {number} wanted */
  frame(wanted) {
    if (!isNatural(wanted) || wanted >= this.length) {
      throw new RangeError(`there is no frame ${wanted}; the replay has 0 to ${this.length - 1}`);
    }
    const start = wanted - (wanted % this.header.keyframe_interval);
    const latest = this.#latest;
    let { index, frame } = latest && latest.index >= start && latest.index <= wanted ? latest : this.#keyframe(start);
    while (index < wanted) frame = this.#following(frame, ++index);
    this.#latest = { index, frame };
    return frame;
  }

  *[Symbol.iterator]() {
    for (let index = 0; index < this.length; index += 1) yield this.frame(index);
  }

  /** Builds every frame, and checks the header's hash and outcome. */
  async verify() {
    if (!globalThis.crypto?.subtle) {
      throw new ReplayError("a browser checks hashes only on HTTPS and loopback pages", "unverifiable");
    }
    /** @type {Uint8Array[]} */
    const lines = [];
    let [size, sliceStart] = [0, performance.now()];
    for (const frame of this) {
      const line = within(`frame ${lines.length}`, () => `${canonical(frame)}\n`);
      lines.push(new TextEncoder().encode(line));
      size += line.length;
      if (size > MOST_VERIFIED_BYTES) {
        throw new ReplayError("past 512 MiB of frames, use grounded-decision replay-info --verify", "unverifiable");
      }
      if (performance.now() - sliceStart < SLICE_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      sliceStart = performance.now();
    }
    const digest = await crypto.subtle.digest("SHA-256", joined(lines));
    const hex = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (`sha256:${hex}` !== this.header.content_hash) {
      throw new ReplayError("the frames do not give the header's content_hash, so the file was changed");
    }
    if (within("line 1", () => canonical(this.header.outcome)) !== canonical(this.frame(this.length - 1).outcome)) {
      throw new ReplayError("the header's outcome is not the last frame's");
    }
  }

  /** @param {number} index */
  #keyframe(index) {
    const { line, span } = this.#records.keyframes[index / this.header.keyframe_interval];
    /** @type {Frame} */
    const frame = within(`line ${line}`, () => this.#text.parse(span));
    if (!isObject(frame)) throw new ReplayError(`line ${line}: a keyframe must be an object`);
    return { index, frame };
  }

  /**
   * @param {Frame} previous
   * @param {number} index
   */
  #following(previous, index) {
    const { channels, stills } = this.#records;
    let frame = within(`line ${stills?.line}, frame ${index}`, () => {
      const transition = stills?.changesAt(index).at(-1) ?? [];
      // Each still may copy all of the board, and all that the stills before it have added.
      if (
        transition.length > 0 &&
        transition.length * JSON.stringify([previous.board, transition]).length > MOST_VALUE_BYTES
      ) {
        throw new Error("the frame's stills pass the limit of 32 MiB");
      }
      return applyDelta(previous, { index, patch: [], transition });
    });
    for (const { keys, track } of channels) {
      /** @param {unknown} operation */
      const underKeys = (operation) =>
        Array.isArray(operation) && Array.isArray(operation[0]) ? operation.with(0, [...keys, ...operation[0]]) : [];
      within(`line ${track.line}, frame ${index}`, () => {
        frame = applyPatch(frame, track.changesAt(index).map(underKeys));
        if (!isObject(frame)) throw new Error("a frame must be an object");
      });
    }
    return frame;
  }
}

/** @param {Uint8Array[]} parts */
function joined(parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}
