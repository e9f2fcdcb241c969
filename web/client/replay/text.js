// A replay's text, as bytes. One line can be most of a file, and would take ten times the memory as
// objects, so lines are only split into their parts here. A part is parsed when it is needed.

/** @typedef {[start: number, end: number]} Span */

const MOST_TEXT_BYTES = 2 ** 30;
export const MOST_VALUE_BYTES = 32 * 2 ** 20;
const [NEWLINE, SPACE, QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  new TextEncoder().encode('\n "\\,:[]{}');

/** Why a replay cannot be read or verified. */
export class ReplayError extends Error {
  name = "ReplayError";

  /**
   * @param {string} message
   * @param {"damaged" | "unverifiable"} [reason] `unverifiable` is no fault of the file's.
   */
  constructor(message, reason = "damaged") {
    super(message);
    this.reason = reason;
  }
}

/**
 * Runs `work`, and says where in the file it failed.
 * @template T
 * @param {string} place
 * @param {() => T} work
 */
export function within(place, work) {
  try {
    return work();
  } catch (error) {
    throw error instanceof ReplayError ? error : new ReplayError(`${place}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * @param {Blob} file
 * @param {(chunk: Uint8Array, offset: number) => void} take
 * @returns {Promise<number>} The bytes in all.
 */
async function inflate(file, take) {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let size = 0; ;) {
    const { value } = await reader.read().catch(() => {
      throw new ReplayError("the file is damaged or cut short");
    });
    if (!value) return size;
    take(value, size);
    size += value.length;
    if (size > MOST_TEXT_BYTES) {
      await reader.cancel();
      throw new ReplayError("the file expands past the limit of 1 GiB");
    }
  }
}

export class Text {
  #bytes;
  #decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /**
   * Measures first, so that a file which never ends takes no memory.
   * @param {Blob} file
   */
  static async unpack(file) {
    const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
    if (first !== 0x1f || second !== 0x8b) throw new ReplayError("this is no .gdr replay, since it is not gzip");
    const bytes = new Uint8Array(await inflate(file, () => {}));
    await inflate(file, (chunk, offset) => bytes.set(chunk, offset));
    return new Text(bytes);
  }

  /**
   * The lines that are not blank.
   * @returns {Generator<{line: number, span: Span}>}
   */
  *lines() {
    const bytes = this.#bytes;
    for (let [start, line] = [0, 1]; start < bytes.length; start += 1) {
      if (bytes[start] > SPACE) {
        const newline = bytes.indexOf(NEWLINE, start);
        const end = newline < 0 ? bytes.length : newline;
        yield { line, span: [start, end] };
        start = end;
      }
      if (bytes[start] === NEWLINE) line += 1;
    }
  }

  /**
   * @param {Span} span
   * @returns {any}
   */
  parse([start, end]) {
    if (end - start > MOST_VALUE_BYTES) throw new Error("a value passes the limit of 32 MiB");
    try {
      return JSON.parse(this.#decoder.decode(this.#bytes.subarray(start, end)));
    } catch (cause) {
      throw new Error(`this is not JSON in UTF-8 (${/** @type {Error} */ (cause).message})`, { cause });
    }
  }

  /**
   * @param {Span} span
   * @returns {Map<string, Span>}
   */
  fields(span) {
    const fields = new Map();
    const parts = this.#parts(span, OPEN_OBJECT, CLOSE_OBJECT, "an object");
    for (const key of parts) fields.set(this.parse(key), parts.next().value);
    return fields;
  }

  /** @param {Span} span */
  items(span) {
    return this.#parts(span, OPEN_LIST, CLOSE_LIST, "a list");
  }

  /**
   * What stands between the commas and colons of one object or list.
   * @param {Span} span
   * @param {number} opening
   * @param {number} closing
   * @param {string} name
   * @returns {Generator<Span, undefined>}
   */
  *#parts([start, end], opening, closing, name) {
    const bytes = this.#bytes;
    while (start < end && bytes[start] <= SPACE) start += 1;
    while (start < end && bytes[end - 1] <= SPACE) end -= 1;
    if (bytes[start] !== opening || bytes[end - 1] !== closing) throw new Error(`${name} was expected`);
    let [from, depth, isEmpty, at] = [start + 1, 0, true, start + 1];
    for (; at < end - 1 && depth >= 0; at += 1) {
      const byte = bytes[at];
      isEmpty &&= byte <= SPACE;
      if (byte === QUOTE) {
        for (at += 1; at < end && bytes[at] !== QUOTE; at += 1) if (bytes[at] === BACKSLASH) at += 1;
      } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
        depth += 1;
      } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
        depth -= 1;
      } else if (depth === 0 && (byte === COMMA || (byte === COLON && opening === OPEN_OBJECT))) {
        yield [from, at];
        from = at + 1;
      }
    }
    if (depth !== 0 || at >= end) throw new Error("its brackets or quotes do not match");
    if (!isEmpty) yield [from, end - 1];
  }
}
