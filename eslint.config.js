import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["bin/", ".demo/", "interop/dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["templates/**/*.js", "shots/internal/browser/guard/*.js", "shots/internal/page/profiles/*.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["{bench,interop}/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["interop/apps/*.jsx"], languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } } },
  {
    // Go joins these files into one function body, so they share their top-level names.
    // tsc finds the undefined ones, and `npm run lint:unused` the unused ones.
    files: ["shots/internal/browser/{probe,pageprobe}/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
];
