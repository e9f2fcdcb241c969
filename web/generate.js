// Writes the package's types and tokens from schema/. With --check it only names those that are stale.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/** @param {string} name */
const source = (name) => JSON.parse(readFileSync(new URL(`../schema/${name}`, import.meta.url), "utf8"));
/** @param {string} name */
const banner = (name) => `// Made from schema/${name} by \`node web/generate.js\`.`;

/**
 * A `$ref` with a description or default beside it would be compiled as a numbered copy of its type.
 * @param {unknown} value
 * @returns {any}
 */
function isolateReferences(value) {
  if (Array.isArray(value)) return value.map(isolateReferences);
  if (typeof value !== "object" || value === null) return value;
  const { $ref, ...rest } = Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, isolateReferences(part)]),
  );
  if ($ref === undefined) return rest;
  return Object.keys(rest).length > 0 ? { ...rest, allOf: [{ $ref }] } : { $ref };
}

function types() {
  const { $defs } = source("protocol.schema.json");
  const anyOf = Object.keys($defs).map((name) => ({ $ref: `#/$defs/${name}` }));
  return compile(isolateReferences({ $defs, anyOf }), "Definition", {
    bannerComment: banner("protocol.schema.json"),
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
  });
}

function tokens() {
  const { glyphs, themes } = source("tokens.json");
  const exports = Object.entries({ glyphs, themes }).map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value, null, 2)};\n`,
  );
  return [`${banner("tokens.json")}\n`, ...exports].join("\n");
}

for (const [name, text] of [
  ["protocol.ts", await types()],
  ["tokens.js", tokens()],
]) {
  const file = new URL(`client/${name}`, import.meta.url);
  if (!process.argv.includes("--check")) {
    writeFileSync(file, text);
  } else if (!existsSync(file) || readFileSync(file, "utf8") !== text) {
    console.error(`web/client/${name} is stale; run node web/generate.js`);
    process.exitCode = 1;
  }
}
