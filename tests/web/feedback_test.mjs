// From a tester's page, through the collector, to a moment that plays in the report.
/* global tickyard */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  address,
  downloaded,
  folder,
  hold,
  newPage,
  open,
  probe,
  run,
  start,
  started,
  status,
  until,
  write,
} from "../support/browser.mjs";

const game = write(
  "walk/game.lua",
  `Game { title = "Walk", pixels = { 320, 180 } }
function init() MakeObject { name = "player", posori = { position = { 20, 90 } } } end
function step(inputs)
  local place = Object("player").posori
  place.position = place.position + Vector(inputs[1].left.x, 0)
end`,
);
const playerX = "objects.player.posori.position.x";
const words = 'café </script><img src=x onerror="throw 1">';

async function collector(context, port = 0) {
  const server = start(context, "collect", "site", "--page", "walk.html", "--port", port, "--seconds", 200);
  server.address = await server.says(/listening on (\S+)/);
  return server;
}

const collected = () => fs.readdirSync(path.join(folder, "site/replays")).filter((name) => name.endsWith(".replay"));

async function writeNote(page, text) {
  await page.click("#feedback");
  await page.fill("#note-text", text);
  await page.click("#note-done");
}

test("a session survives a restart of the collector and a closed tab, and plays in the report", async (context) => {
  write("walk.html", "");
  const first = await collector(context);
  run("export", game, "walk.html", "--feedback", first.address);
  for (const other of ["replays/", "site/replays/files/", "../walk/game.lua"]) {
    assert.equal((await fetch(`${first.address}/${other}`)).status, 404);
  }

  const decliner = await open(context, first.address);
  await decliner.waitForSelector("#consent[open]");
  assert.match(await decliner.textContent("#consent"), /text that you type/);
  assert.equal((await status(decliner)).frames, 0);
  await decliner.click("#consent [value=no]");
  await until(async () => (await status(decliner)).frames > 5);
  const file = await downloaded(decliner, () => writeNote(decliner, "by hand"));
  assert.ok(JSON.parse(run("play", file, "--headless", "--json")).frames > 5);
  await decliner.click("#feedback");
  await decliner.check("#sending");
  await decliner.click("#note [value=cancel]");
  await decliner.evaluate(() => tickyard.store.written);
  await decliner.reload();
  await started(decliner);
  await until(async () => (await status(decliner)).frames > 5);
  await decliner.close();
  assert.deepEqual(collected(), []);

  const tester = await open(context, first.address);
  await tester.click("#consent [value=yes]");
  await until(() => collected().length === 1);
  first.stop();
  await first.ended;
  await hold(tester, "d", async () => (await probe(tester, playerX)) > 60);
  await collector(context, new URL(first.address).port);
  await writeNote(tester, words);
  const replay = path.join(folder, "site/replays", collected()[0]);
  await until(() => fs.readFileSync(replay).includes(words));
  const x = await probe(tester, playerX);
  const otherTab = await tester.context().newPage();
  await otherTab.goto(first.address);
  await started(otherTab);
  await otherTab.click("#feedback");
  await otherTab.uncheck("#sending");
  await tester.bringToFront();
  await until(() => tester.evaluate(() => !tickyard.call("feedback").sending));
  await tester.context().close();

  const { notes } = JSON.parse(run("review", replay, "--json"));
  assert.deepEqual(
    notes.map((note) => [note.text, note.at[0]]),
    [[words, x]],
  );

  const report = await newPage(context, { viewport: { width: 900, height: 700 } });
  const fetched = [];
  report.on("request", (request) => /^(data|blob|about):/.test(request.url()) || fetched.push(request.url()));
  await report.goto(address("review/index.html"));
  await report.click(`td:text-is(${JSON.stringify(words)})`);
  const frame = await (await report.waitForSelector("#screen iframe")).contentFrame();
  const now = () =>
    frame.evaluate(
      (name) => window.tickyard?.runtime && tickyard.status().playing && [tickyard.status().tick, tickyard.probe(name)],
      playerX,
    );
  await until(async () => (await now())?.[0] >= notes[0].tick);
  assert.equal((await now())[1], x);
  assert.deepEqual(fetched, [address("review/index.html")]);
});
