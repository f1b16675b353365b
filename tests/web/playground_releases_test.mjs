// What the playground of each release has stored or shared opens in this one.
/* global tickyard */
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { address, newPage, open, probe, read, root, run, serve, started, until, write } from "../support/browser.mjs";
import {
  desktop,
  fileNames,
  fileText,
  fromMenu,
  pick,
  press,
  projectName,
  reload,
  showFile,
  shownText,
  stored,
} from "../support/playground.mjs";

const floor = "box at=0,0,-1 size=40,40,1\n";
const tally = 'local answer = require("lib.answer")\nfunction step() state.score = answer end\n';
const fixture = (name) => fs.readFileSync(`${root}/tests/fixtures/playground_1/${name}`, "utf8");

run("new", "objects", "coins");
run("playground", "page.html", "coins", write("floor.layout", floor));
const original = read("coins/game.lua");

/** Runs in a page, and fills its browser's storage from a fixture. */
async function fillStorage(json) {
  const revive = (_, value) =>
    value?.base64 === undefined ? value : Uint8Array.from(atob(value.base64), (letter) => letter.charCodeAt(0));
  const kept = JSON.parse(json, revive);
  Object.assign(localStorage, kept.localStorage);
  const request = indexedDB.open("tickyard projects", 1);
  request.onupgradeneeded = () => {
    for (const [name, { keyPath, records }] of Object.entries(kept.indexedDB)) {
      const store = request.result.createObjectStore(name, { keyPath });
      records.forEach((record) => store.put(record));
    }
  };
  await new Promise((resolve) => (request.onsuccess = resolve));
  request.result.close();
}

async function expectTally(page, main) {
  assert.equal(await projectName(page), "tally");
  assert.deepEqual(await fileNames(page), ["game.lua", "lib/answer.lua"]);
  assert.equal(await fileText(page, "game.lua"), main);
  assert.equal(await fileText(page, "lib/answer.lua"), "return 42 -- café\n");
  await until(async () => (await probe(page, "state.score")) === 42);
}

test("an edit that the first release's playground stored is found again", async (context) => {
  const page = await open(context, address("page.html"), desktop);
  await page.evaluate(async (text) => {
    await tickyard.store.keep("/games/coins/game.lua", new TextEncoder().encode(`${text}-- old`), text);
    await tickyard.store.keep("/games/coins/finish.play", new TextEncoder().encode("# older"), "# an earlier example");
  }, original);
  await reload(page);
  assert.equal(await shownText(page), `${original}-- old`);
  assert.ok(await page.isHidden("#outdated"));
  await showFile(page, "finish.play");
  await page.getByText("has a newer version").waitFor();
  await press(page, "Revert");
  await stored(page);
  await reload(page);
  assert.equal(await fileText(page, "finish.play"), read("coins/finish.play"));
});

test("the projects, edits, bin and drafts of release 0.2.0 are found again", async (context) => {
  const origin = await serve(context);
  const page = await newPage(context, desktop);
  await page.goto(`${origin}/${write("blank.html", "")}`);
  await page.evaluate(fillStorage, fixture("storage.json"));
  await page.goto(`${origin}/page.html`);
  await started(page);
  await expectTally(page, `${tally}-- just typed`);
  await fromMenu(page, "Bin");
  await page.getByText("Restore").click();
  await until(async () => (await fileNames(page)).includes("finish.play"));
  assert.equal(await fileText(page, "finish.play"), "1 expect state.score == 42\n");
  await pick(page, "floor");
  assert.equal(await shownText(page), `${floor}# an edit of an example\n`);
});

test("a link of release 0.2.0 opens", async (context) => {
  await expectTally(await open(context, address("page.html") + fixture("link.txt").trim(), desktop), tally);
});
