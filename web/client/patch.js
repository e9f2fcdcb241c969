// Applies the operations of deltas and replays. Nothing is changed in place: a result shares what is
// unchanged with the value before it.

/** @import { Delta, Frame } from "./protocol.js" */

const MOST_STEPS = 128;
const MALFORMED = 'an operation is [path, value], [path, "+", whole number] or [path, start, delete, items]';

/**
 * @param {any} value
 * @returns {value is number}
 */
export const isNatural = (value) => Number.isSafeInteger(value) && value >= 0;

/**
 * Only a value's own data can be reached, so no path leads to a prototype or to a list's `length`.
 * @param {any} parent
 * @param {unknown} step
 */
function has(parent, step) {
  if (Array.isArray(parent)) return isNatural(step) && step < parent.length;
  return typeof step === "string" && parent instanceof Object && Object.hasOwn(parent, step);
}

/**
 * @param {unknown} old
 * @param {unknown[]} operation
 */
function edited(old, operation) {
  const [, first, second, items] = operation;
  if (operation.length === 2) return first;
  if (operation.length === 3 && first === "+" && Number.isSafeInteger(second)) {
    const sum = Number.isSafeInteger(old) ? Number(old) + Number(second) : NaN;
    if (Number.isSafeInteger(sum)) return sum;
    throw new Error("an operation adds to something that is no whole number, or too much");
  }
  if (operation.length !== 4 || !isNatural(first) || !isNatural(second) || !Array.isArray(items)) {
    throw new Error(MALFORMED);
  }
  if (!Array.isArray(old) || first + second > old.length) {
    throw new Error("an operation splices something that is no list, or past its end");
  }
  return old.slice(0, first).concat(items, old.slice(first + second));
}

/**
 * @template T
 * @param {T} value
 * @param {unknown[][]} operations
 * @returns {T}
 */
export function applyPatch(value, operations) {
  if (!Array.isArray(operations)) throw new Error("a patch is a list of operations");
  const [root, copies] = [[value], new Set()];
  for (const operation of operations) {
    const path = operation?.[0];
    if (!Array.isArray(operation) || !Array.isArray(path)) throw new Error(MALFORMED);
    if (path.length > MOST_STEPS) throw new Error(`an operation's path has more than ${MOST_STEPS} steps`);
    /** @type {any} */
    let parent = root;
    let step = 0;
    for (const next of path) {
      const child = parent[step];
      if (!has(child, next)) throw new Error("an operation's path leads to nothing");
      if (!copies.has(child)) copies.add((parent[step] = Array.isArray(child) ? child.slice() : { ...child }));
      [parent, step] = [parent[step], next];
    }
    parent[step] = edited(parent[step], operation);
  }
  return root[0];
}

/**
 * @param {Frame} previous
 * @param {Delta} delta
 * @returns {Frame}
 */
export function applyDelta(previous, { index, patch, transition }) {
  if (!Array.isArray(transition) || !transition.every((still) => Array.isArray(still))) {
    throw new Error("a transition is a list of [weight, operations]");
  }
  let board = previous.board;
  const stills = /** @type {[number, unknown[][]][]} */ (transition).map(([weight, operations]) => {
    board = applyPatch(board, operations);
    return { board, weight };
  });
  return applyPatch({ ...previous, index, transition: stills }, patch);
}
