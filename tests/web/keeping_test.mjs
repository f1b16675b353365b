// What a player has done in a page is not thrown away.
import assert from "node:assert/strict";
import test from "node:test";

import {
  exported,
  hold,
  keptFile,
  nextFrames,
  open,
  probe,
  quickSave,
  run,
  serve,
  start,
  started,
  status,
  until,
  write,
} from "../support/browser.mjs";

run("new", "adventure", "garden");
const counter = write(
  "counter.lua",
  `Game { id = "counter", players = 2 }
function step(inputs) if inputs[1].pressed.cross then saved.best = (saved.best or 0) + 1 state.x = saved.best end end`,
);

/** At places in a picture of 640 x 360. */
async function click(page, ...places) {
  const box = await page.locator("#canvas").boundingBox();
  const scale = Math.min(box.width / 640, box.height / 360);
  for (const [x, y] of places) {
    await page.mouse.click(box.width / 2 + (x - 320) * scale, box.height / 2 + (y - 180) * scale);
    await nextFrames(page, 6);
  }
}

const apple = (page) => probe(page, "objects.apple.state");
const button = async (page, name) => {
  await page.getByRole("button", { name }).click();
  await nextFrames(page, 6);
};

test("an adventure's title neither replaces the quick save nor hides a load, and Restart goes on saving", async (context) => {
  const page = await open(context, exported("garden"));
  await click(page, [320, 179], [130, 347], [207, 255]);
  await until(async () => (await apple(page)) === "inventory");
  await button(page, "Save");
  const saved = await until(() => keptFile(page, quickSave));
  await page.reload();
  await started(page);
  await button(page, "Save");
  assert.equal(await keptFile(page, quickSave), saved);
  await button(page, "Load");
  assert.equal(await apple(page), "inventory");
  const x = await probe(page, "player.x");
  await click(page, [500, 290]);
  await until(async () => (await probe(page, "player.x")) !== x);

  const autosave = await keptFile(page, /slot-0/);
  await button(page, "Restart");
  await click(page, [60, 290]);
  await until(async () => (await keptFile(page, /slot-0/)) !== autosave);
});

test("a Join that fails gives the solo game back", async (context) => {
  const relay = start(context, "relay", "--port", 0, "--seconds", 300);
  run(
    "export",
    counter,
    "joining.html",
    "--relay",
    `ws://${(await relay.says(/listening on (\S+)\n/)).replace("ws://", "")}`,
  );
  const page = await open(context, exported(counter).replace("counter.lua.html", "joining.html"));
  await hold(page, "k", async () => (await probe(page, "state.x")) === 1);
  await page.click("#online");
  await page.getByLabel("Code").fill("nobody");
  await button(page, "Join");
  await until(async () => !(await status(page)).playing);
  await page.click("#online");
  await until(async () => (await status(page)).playing);
  assert.equal(await probe(page, "state.x"), 1);
});

test("two tabs share what is saved", async (context) => {
  exported(counter);
  const url = `${await serve(context)}/counter.lua.html`;
  const first = await open(context, url);
  const second = await first.context().newPage();
  await second.goto(url);
  await started(second);
  await hold(second, "k", async () => (await probe(second, "saved.best")) === 1);
  await until(() => keptFile(second, /saved$/));
  await first.bringToFront();
  await until(async () => (await probe(first, "saved.best")) === 1);
});
