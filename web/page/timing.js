// Waiting, and keeping work in order.

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves when the page is next drawn, and so not while its tab is hidden. */
export const nextPaint = () => new Promise(requestAnimationFrame);

/**
 * @param {AbortSignal} signal
 * @param {() => unknown} action Runs when the signal aborts, or now if it has.
 */
export function onAbort(signal, action) {
  if (signal.aborted) action();
  else signal.addEventListener("abort", action, { once: true });
}

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {() => unknown} action
 */
export function every(ms, signal, action) {
  const timer = setInterval(action, ms);
  onAbort(signal, () => clearInterval(timer));
}

/**
 * Runs `action` at once when asked, but for one run at a time and `gapMs` between runs. Calls in
 * between make one more run, so the last is never lost.
 * @param {() => unknown} action
 * @param {number} [gapMs]
 */
export function coalesced(action, gapMs = 0) {
  let isWanted = false;
  let isRunning = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await action();
        if (gapMs) await sleep(gapMs);
      }
    } finally {
      isRunning = false;
    }
  };
}

/**
 * Gives a function that runs tasks one after another, and drops those left when `signal` aborts.
 * @param {AbortSignal} signal
 */
export function taskQueue(signal) {
  /** @type {Promise<unknown>} */
  let tail = Promise.resolve();
  /**
   * @template Result
   * @param {() => Promise<Result>} task
   */
  return (task) => {
    const done = tail.then(() => {
      signal.throwIfAborted();
      return task();
    });
    tail = done.catch(() => {});
    // A promise of its own, so that a failure which the caller ignores is still reported.
    return done.then((value) => value);
  };
}
