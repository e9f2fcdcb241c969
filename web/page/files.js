// Reads the text files that people choose or drop.

const MOST_PACKAGE_BYTES = 256 * 1024;

/**
 * Unlike `file.text()`, a reader knows UTF-16 by its byte order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
export function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/**
 * The text of a file that is a rule's value, as a tabletop's package is. The server checks the rest.
 * @param {File} file
 */
export async function readRuleFile(file) {
  const tooBig = new Error(`it is over the limit of ${MOST_PACKAGE_BYTES / 1024} KiB`);
  // UTF-16 takes up to twice the bytes that will be sent, and its mark.
  if (file.size > 2 * MOST_PACKAGE_BYTES + 2) throw tooBig;
  const text = await readText(file);
  if (new Blob([text]).size > MOST_PACKAGE_BYTES) throw tooBig;
  if (!text.trim()) throw new Error("it is empty");
  const line = text.split("\n").findIndex((line) => /[\0\uFFFD]/.test(line)) + 1;
  if (line > 0) throw new Error(`line ${line} is not UTF-8 text; save the file as UTF-8`);
  return text;
}
