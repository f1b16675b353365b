/* global tickyard */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { read, run } from "./browser.mjs";

const filesIn = (place) =>
  fs
    .readdirSync(place, { withFileTypes: true })
    .flatMap((each) => (each.isDirectory() ? filesIn(path.join(place, each.name)) : [path.join(place, each.name)]));

/** Each .play file under a folder passes in the page, with the native program's hash after every tick. */
export async function compareHashes(context, page, games) {
  const inPage = (file) => `/games/${path.relative(games, file)}`;
  const copy = ([file, text]) =>
    tickyard.write(
      file,
      Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)),
    );
  for (const file of filesIn(games)) {
    await page.evaluate(copy, [inPage(file), fs.readFileSync(file, "base64")]);
  }
  const tests = filesIn(games).filter((file) => file.endsWith(".play"));
  assert.ok(tests.length > 0);
  for (const file of tests) {
    await context.test(path.relative(games, file), async () => {
      run("play", file, "--headless", "--trace", "hashes.csv", "--watch", "hash");
      const native = read("hashes.csv")
        .trim()
        .split("\n")
        .slice(1)
        .map((row) => row.split(",")[1]);
      const { passed, report, hashes } = await page.evaluate((file) => tickyard.call("test", { file }), inPage(file));
      assert.equal(
        native.findIndex((hash, tick) => hash !== hashes[tick]),
        -1,
        "the first tick that differs",
      );
      assert.ok(passed, report);
      assert.ok(new Set(hashes).size > 1 && hashes.length === native.length);
    });
  }
}
