// What the page keeps between visits. A browser that bars storage gets a new guest each time.

/** @typedef {"token" | "login" | "theme"} Key `token` is a guest's, and `login` is put there by the operator's site. */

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
 * @param {?string} value Null forgets it.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`grounded-${key}`);
    else localStorage.setItem(`grounded-${key}`, value);
  } catch {
    // The value still holds for this visit.
  }
}
