import path from "node:path";
import test from "node:test";

import { address, open, root, run } from "../support/browser.mjs";
import { compareHashes } from "../support/hashes.mjs";

async function compare(context, games) {
  run("export", "default", "any.html");
  const page = await open(context, address("any.html"));
  await page.keyboard.press("p");
  await compareHashes(context, page, games);
}

test("the examples", (context) => compare(context, path.join(root, "examples")));

test("what libraries and processors differ on", (context) => compare(context, path.join(root, "tests/fixtures/portable")));
