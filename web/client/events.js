/**
 * An `EventTarget` whose listeners know the type of each event's `detail`.
 * @template Details
 */
export class Emitter extends EventTarget {
  /**
   * @template {keyof Details & string} Type
   * @overload
   * @param {Type} type
   * @param {(event: CustomEvent<Details[Type]>) => void} listener
   * @param {Parameters<EventTarget["addEventListener"]>[2]} [options]
   * @returns {void}
   */
  /**
   * @overload
   * @param {...Parameters<EventTarget["addEventListener"]>} parts
   * @returns {void}
   */
  /**
   * @param {string} type
   * @param {any} listener
   * @param {any} [options]
   */
  addEventListener(type, listener, options) {
    super.addEventListener(type, listener, options);
  }

  /**
   * @protected
   * @template {keyof Details & string} Type
   * @param {Type} type
   * @param {Details[Type]} detail
   */
  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/**
 * Iterates over what `produce` hands to `push`. The signal that it gets is aborted by `outer`, and
 * when the loop is left early.
 * @template T
 * @param {(push: (item: T) => void, signal: AbortSignal) => Promise<unknown>} produce
 * @param {AbortSignal} [outer]
 * @returns {AsyncGenerator<T, void, void>}
 */
export async function* iterate(produce, outer) {
  outer?.throwIfAborted();
  const stop = new AbortController();
  outer?.addEventListener("abort", () => stop.abort(outer.reason), { signal: stop.signal });
  /** @type {T[]} */
  const ready = [];
  let [isDone, wake] = [false, () => {}];
  const finish = () => ((isDone = true), wake());
  const work = produce((item) => (ready.push(item), wake()), stop.signal);
  work.then(finish, finish);
  try {
    while (ready.length > 0 || !isDone) {
      if (ready.length > 0) yield* ready.splice(0);
      else await new Promise((resolve) => (wake = () => resolve(null)));
    }
    await work;
  } finally {
    stop.abort();
  }
}
