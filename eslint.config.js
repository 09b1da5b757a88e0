import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/", "dist/"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // Classic scripts, since a content script cannot be a module without a web-accessible file.
    // Each names what it takes in a `global` comment, and what it gives in an `exported` one.
    files: ["extension/**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { chrome: "readonly", importScripts: "readonly" },
    },
  },
  {
    // The backend's pages are modules, and name what they take from the extension in the same way.
    files: ["extension/**/*.js", "backend/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text stays text: use buildElement.",
        })),
        { property: "normalize", message: "Frameworks keep references to their text nodes." },
      ],
    },
  },
  { files: ["tests/extension/**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["tests/browser/**/*.js", "benchmarks/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
];
