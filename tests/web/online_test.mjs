import assert from "node:assert/strict";
import test from "node:test";

import { downloaded, exported, hold, open, probe, run, start, status, until, write } from "../support/browser.mjs";

const game = write("pit.yaml", `kind: sand
size: [200, 100]
fill: [{material: stone, rect: [0, 80, 200, 20]}, {material: water, rect: [90, 20, 20, 20]}]
things: [{type: rigid, material: wood, rect: [95, 5, 12, 8]}]
players: [{at: [60, 70]}, {at: [140, 70]}]
`);
const script = write("left.txt", "0 stick left -100 0\n");

async function relayFor(context) {
  const relay = start(context, "relay", "--port", 0, "--seconds", 300);
  return `ws://${(await relay.says(/listening on (\S+)\n/)).replace("ws://", "")}`;
}

const native = (context, ...words) =>
  start(context, ...words, game, "--code", "otter", "--headless", "--json", "--input-script", script, "--frames", 20000);

/** Each side sees the other's moves, and the browser's replay has the hashes that the native program computes. */
async function playBeside(page, peer, seat) {
  await until(async () => ((now) => now.online && now.playing)(await status(page)), () => peer.errors);
  await hold(page, "d", async () => (await probe(page, `players.${seat}.x`)) > (seat === 1 ? 80 : 160));
  await until(async () => (await probe(page, `players.${3 - seat}.x`)) < (seat === 1 ? 120 : 40));
  // Out of sight a page gets no frames.
  const { frames } = await status(page);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    window.requestAnimationFrame = () => 0;
  });
  await until(async () => (await status(page)).frames > frames + 120);
  const replay = await downloaded(page, () => page.evaluate(() => document.getElementById("replay").click()));
  assert.ok(JSON.parse(run("play", game, "--replay", replay, "--headless", "--json")).frames > frames + 120);
  await page.evaluate(() => document.getElementById("online").click());
  assert.equal((await status(page)).online, false);
  await peer.says(/(has left)/);
  assert.doesNotMatch(peer.errors, /desync|differ/i);
}

test("a link joins a native host", async (context) => {
  const relay = await relayFor(context);
  const host = native(context, "host", "--relay", relay);
  await host.says(/(to join)/);
  await playBeside(await open(context, `${exported(game)}#join=otter&relay=${relay}`), host, 2);
});

test("a browser hosts a native guest", async (context) => {
  const relay = await relayFor(context);
  run("export", game, "hosting.html", "--relay", relay);
  const page = await open(context, exported(game).replace("pit.yaml.html", "hosting.html"));
  await page.click("#online");
  await page.getByLabel("Code").fill("otter");
  await page.getByRole("button", { name: "Host" }).click();
  await playBeside(page, native(context, "join", "--relay", relay), 1);
});

test("an address that is none is refused, and the game goes on", async (context) => {
  const page = await open(context, `${exported(game)}#join=otter&relay=nonsense`);
  await page.getByText("'nonsense' is not a relay's address").waitFor();
  assert.equal((await status(page)).playing, true);
});
