import js from "@eslint/js";
import globals from "globals";

const BROWSER = ["web/client/**", "web/page/**"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: BROWSER, languageOptions: { globals: globals.nodeBuiltin } },
  // Tests and benchmarks hand functions to the browser.
  {
    files: [...BROWSER, "web/tests/**", "bench/web.mjs"],
    languageOptions: { globals: globals.browser },
  },
  { ignores: ["target/"] },
];
