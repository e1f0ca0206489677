// Paths are from the repository's root, where `npm run lint` runs.
import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

export default [
  { ignores: ["sim-host/web/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ms: "readonly", THREE: "readonly" } },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-var": "error",
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Names must stay text: use element()." }))],
    },
  },
  { files: ["tests/web/**"], languageOptions: { globals: globals.node } },
];
