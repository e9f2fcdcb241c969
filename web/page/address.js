// Specs in the address: `#/play?game=go&agents=you,grounded:2&size=13x13&rule.komi=6.5`.

/** @import { SessionSpec } from "../client/protocol.js" */

const TEXTS = /** @type {const} */ (["size", "world", "position", "salt", "you_play"]);
const NUMBERS = /** @type {const} */ (["seed", "players", "until_length", "max_steps"]);
const SWITCHES = /** @type {const} */ (["guarded", "you"]);
/** Each list with what parts its items. A move may hold a comma. */
const LISTS = /** @type {const} */ ([
  ["agents", ","],
  ["moves", ";"],
]);
const RULE = "rule.";

/** A claim or a credential may hold a semicolon too. */
const escapeItem = (/** @type {string} */ item) => item.replace(/[%;]/g, encodeURIComponent);
const unescapeItem = (/** @type {string} */ item) => item.replace(/%(25|3B)/g, decodeURIComponent);

/**
 * @param {URLSearchParams} query
 * @param {string} name
 */
export function wholeNumber(query, name) {
  const text = query.get(name);
  if (!text) return undefined;
  if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new Error(`In the address, ${name} must be a whole number within 53 bits, not "${text}".`);
}

/**
 * @param {string} game
 * @param {URLSearchParams} query
 * @returns {SessionSpec}
 */
export function readSpec(game, query) {
  /** @type {SessionSpec} */
  const spec = { game };
  for (const name of TEXTS) if (query.get(name)) spec[name] = query.get(name);
  for (const name of NUMBERS) if (query.get(name)) spec[name] = wholeNumber(query, name);
  for (const name of SWITCHES) if (query.has(name)) spec[name] = readSwitch(query, name);
  for (const [name, parting] of LISTS) {
    if (query.get(name)) spec[name] = query.get(name)?.split(parting).map(unescapeItem);
  }
  const rules = [...query].filter(([name]) => name.startsWith(RULE));
  spec.rules = Object.fromEntries(rules.map(([name, text]) => [name.slice(RULE.length), text]));
  return spec;
}

/**
 * @param {URLSearchParams} query
 * @param {string} name
 */
function readSwitch(query, name) {
  const text = query.get(name);
  if (text === "true" || text === "false") return text === "true";
  throw new Error(`In the address, ${name} must be true or false, not "${text}".`);
}

/**
 * @param {string} path
 * @param {Record<string, unknown>} [values] Absent, false and empty ones are left out.
 */
export function address(path, values = {}) {
  const given = Object.entries(values).filter(([, value]) => value || value === 0);
  const query = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  // These need no escape in a fragment, and read better without.
  return `#/${path}${query && "?"}${query.replace(/%(2C|3A|3B|2F)/g, decodeURIComponent)}`;
}

/**
 * @param {string} path
 * @param {SessionSpec} spec
 * @param {Record<string, unknown>} [more]
 */
export function specAddress(path, spec, more = {}) {
  // The protocol takes 0 for a rule that null turns off.
  const rules = Object.entries(spec.rules ?? {}).map(([name, value]) => [RULE + name, String(value ?? 0)]);
  return address(path, {
    game: spec.game,
    ...Object.fromEntries([...TEXTS, ...NUMBERS, ...SWITCHES].map((name) => [name, spec[name]])),
    ...Object.fromEntries(rules),
    ...more,
    ...Object.fromEntries(LISTS.map(([name, parting]) => [name, spec[name]?.map(escapeItem).join(parting)])),
  });
}

/**
 * Changes the address to match the screen, without opening it again.
 * @param {string} hash
 * @param {AbortSignal} signal The screen's. One that has been left no longer owns the address.
 */
export function keepAddress(hash, signal) {
  if (!signal.aborted) history.replaceState(null, "", hash);
}

/**
 * Opens an address, even the current one.
 * @param {string} hash
 */
export function go(hash) {
  if (hash !== location.hash) history.pushState(null, "", hash);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export const randomSeed = () => Math.floor(Math.random() * 1_000_000);
