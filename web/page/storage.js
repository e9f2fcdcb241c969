// What the page keeps between visits. A browser that bars storage gets a new guest each time.

/** @typedef {"token" | "theme"} Key */

/** @param {Key} key */
export function recall(key) {
  try {
    return localStorage.getItem(`grounded-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Key} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`grounded-${key}`, value);
  } catch {
    // The value still holds for this visit.
  }
}
