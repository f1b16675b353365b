import { createRequire } from "node:module";

// ./dev installs the tools in the build folder.
const require = createRequire(new URL("build/npm/", import.meta.url));
const globals = require("globals");

export default [
  {
    ignores: [
      "build/",
      // These are older than the check.
      "src/app/web/page/{archive,online,stage,store,touch}.js",
      "tests/editors/grammar_test.mjs",
      "tests/support/browser.mjs",
      "tests/web/{hashes,online,page,play}_test.mjs",
    ],
  },
  require("@eslint/js").configs.recommended,
  ...require("typescript-eslint").configs.recommended.map((rules) => ({ ...rules, files: ["**/*.ts"] })),
  // A test runs in Node, and hands functions to a page.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // A page's scripts share one scope. Each names what it takes and gives, in `global` and `exported` comments.
  {
    files: ["src/app/web/page/*.js", "src/review/page/*.js"],
    languageOptions: { sourceType: "script", globals: globals.worker },
  },
];
