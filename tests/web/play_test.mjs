import assert from "node:assert/strict";
import test from "node:test";

import { downloaded, exported, hold, keptFile, likeness, nextFrames, open, probe, quickSave, run, started, status, until, write } from "../support/browser.mjs";

run("new", "objects", "coins");
run("new", "adventure", "garden");
const playerX = (page) => probe(page, "objects.player.posori.position.x");

async function pause(page) {
  await page.keyboard.press("p");
  return until(async () => ((now) => now.paused && now)(await status(page)));
}

/** The replay that a tester would send gives the same state, and the same picture, in the native program. */
async function sameNatively(page, game) {
  await until(async () => !(await status(page)).baking);
  const box = await page.locator("#canvas").boundingBox();
  const { hash, frames } = await pause(page);
  await page.locator("#pause", { hasText: "Play" }).waitFor();
  assert.deepEqual(await page.locator("#canvas").boundingBox(), box, "pausing must not resize the game");
  const replay = await downloaded(page, () => page.click("#replay"));
  const { width, height } = box;
  const native = JSON.parse(run("play", game, "--replay", replay, "--headless", "--json", "--screenshot", "native.png",
                                "--size", `${Math.round(width)}x${Math.round(height)}`));
  assert.deepEqual([native.hash, native.frames], [hash, frames]);
  assert.ok((await likeness(page, "native.png")) > 0.8);
  run("play", "platformer", "--headless", "--frames", 1, "--screenshot", "other.png");
  assert.ok((await likeness(page, "other.png")) < 0.5);
}

test("a course is walked, and looked round with the mouse", async (context) => {
  const page = await open(context, exported("parkour"));
  const [start, heading] = [await probe(page, "player"), await probe(page, "camera.heading")];
  await hold(page, "w", async () => ((now) => Math.hypot(now.x - start.x, now.y - start.y) > 1)(await probe(page, "player")));
  await page.mouse.click(300, 200);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.mouse.move(500, 200, { steps: 5 });
  await until(async () => Math.abs((await probe(page, "camera.heading")) - heading) > 5);
  await sameNatively(page, "parkour");
});

test("a Lua game is played, heard and rewound", async (context) => {
  const page = await open(context, exported("coins"));
  await page.evaluate(() => {
    const make = AudioContext.prototype.createScriptProcessor;
    AudioContext.prototype.createScriptProcessor = function (...options) {
      const node = make.apply(this, options);
      window.devices = (window.devices ?? 0) + 1;
      const listen = ({ outputBuffer }) => (window.heard ||= outputBuffer.getChannelData(0).some((sample) => sample !== 0));
      queueMicrotask(() => node.addEventListener("audioprocess", listen));
      return node;
    };
  });
  await page.mouse.click(300, 200);
  await hold(page, "d", async () => (await probe(page, "state.score")) === 1);
  await page.waitForFunction(() => window.heard);
  await hold(page, "r", async () => (await probe(page, "state.score")) === 0);
  const { frames } = await status(page);
  await until(async () => (await status(page)).frames > frames);
  await sameNatively(page, "coins");
  await page.evaluate(() => tickyard.open(tickyard.game));
  await hold(page, "d", async () => (await probe(page, "state.score")) === 1);
  assert.equal(await page.evaluate(() => window.devices), 1, "the next game keeps the sound device");
});

test("sand is painted with the mouse", async (context) => {
  const game = write("box.yaml", "kind: sand\nsize: [160, 90]\nfill: [{material: stone, rect: [0, 60, 160, 30]}]\n");
  const page = await open(context, exported(game));
  await page.mouse.move(320, 150);
  await page.mouse.down();
  await until(async () => (await probe(page, "atoms.sand.count")) > 20);
  await page.mouse.up();
  assert.ok(Math.abs((await probe(page, "brushes.1.x")) - 80) <= 1);
  await sameNatively(page, game);
});

/** At a place in a picture of 640 x 360. It waits for the game to have had it. */
async function point(page, x, y, touch = false) {
  const box = await page.locator("#canvas").boundingBox();
  const scale = Math.min(box.width / 640, box.height / 360);
  const place = [box.x + box.width / 2 + (x - 320) * scale, box.y + box.height / 2 + (y - 180) * scale];
  await (touch ? page.touchscreen.tap(...place) : page.mouse.click(...place));
  await nextFrames(page, 6);
}

for (const touch of [false, true]) {
  test(`an adventure is ${touch ? "tapped" : "clicked"}, and goes on after a reload`, async (context) => {
    const page = await open(context, exported("garden"), { hasTouch: touch });
    const choose = (name, ...place) => (touch ? page.locator("#targets").getByText(name).tap().then(() => nextFrames(page, 2)) : point(page, ...place));
    await choose(/^new/i, 320, 179);
    await choose(/^(take|pick up)/i, 130, 347);
    await point(page, 207, 255, touch);
    await until(async () => (await probe(page, "objects.apple.state")) === "inventory");
    await until(() => keptFile(page, /slot-0/));
    touch || (await sameNatively(page, "garden"));
    await page.reload();
    await started(page);
    assert.notEqual(await probe(page, "objects.apple.state"), "inventory");
    await choose(/^continue/i, 320, 179);
    await until(async () => (await probe(page, "objects.apple.state")) === "inventory");
  });
}

test("a quick save outlives the page, and F6 downloads a test", async (context) => {
  const page = await open(context, exported("coins"));
  await hold(page, "d", async () => (await playerX(page)) === 150);
  const written = await downloaded(page, () => page.keyboard.press("F6"));
  assert.match(run("play", "coins", "--input-script", written, "--headless", "--json"), /"score":1/);
  assert.equal(await keptFile(page, quickSave), "");
  await page.keyboard.press("F5");
  await until(() => keptFile(page, quickSave));
  await page.reload();
  await started(page);
  assert.equal(await playerX(page), 60);
  await page.getByRole("button", { name: "Load" }).click();
  await until(async () => (await playerX(page)) === 150);
});

test("a replay is whole, and ends in the error that the game did", async (context) => {
  const game = write("boom.lua", "function step(inputs) if inputs[1].held.cross then error('boom') end end");
  const page = await open(context, exported(game));
  await until(async () => (await status(page)).frames > 5);
  await hold(page, "k", async () => (await status(page)).errors);
  const replay = await downloaded(page, () => page.click("#replay"));
  assert.throws(() => run("play", game, "--replay", replay, "--headless"), ({ stderr }) => /boom/.test(stderr) && !/cut short/.test(stderr));
});

test("a pad that is plugged in plays", async (context) => {
  const page = await open(context, exported("coins"));
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const gamepad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [{ ...gamepad, timestamp: performance.now() }];
    dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: navigator.getGamepads()[0] }));
    // SDL takes an axis's first value for where it rests.
    setInterval(() => (gamepad.axes[0] = gamepad.axes[0] > 0.9 ? 0.8 : 1), 70);
  });
  await until(async () => (await playerX(page)) > 140, () => playerX(page));
});

test("two fingers run and jump, and one turns the camera", async (context) => {
  const flat = write("flat.layout", "profile modern\nbox at=0,0,-1 size=400,400,1\n");
  const page = await open(context, exported(flat), { hasTouch: true, isMobile: true });
  const session = await page.context().newCDPSession(page);
  const fingers = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await page.waitForSelector("#buttons button");
  const [stick, jump] = [await page.locator("#left").boundingBox(), await page.getByText("jump").boundingBox()];
  const thumb = { id: 1, x: stick.x + stick.width / 2, y: stick.y + 10 };
  await fingers("touchStart", thumb);
  await until(async () => (await probe(page, "player.y")) > 2);
  await fingers("touchStart", thumb, { id: 2, x: jump.x + 30, y: jump.y + 30 });
  await until(async () => (await probe(page, "player.z")) > 0.1);
  await fingers("touchEnd");
  await until(async () => (await probe(page, "player.speed")) === 0);
  const heading = await probe(page, "camera.heading");
  await fingers("touchStart", { x: 300, y: 100 });
  await fingers("touchMove", { x: 400, y: 100 });
  await fingers("touchEnd");
  await until(async () => Math.abs(180 - Math.abs(180 - Math.abs((await probe(page, "camera.heading")) - heading)) - 30) < 1);
});

test("a skinned model among baked lamps looks as it does natively", async (context) => {
  const page = await open(context, exported("crypt"));
  await hold(page, "w", async () => (await probe(page, "player.y")) > 1);
  await sameNatively(page, "crypt");
});
