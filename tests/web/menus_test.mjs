// A game's own menus, actions and typing, in a page.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { exported, folder, hold, keptFile, open, probe, started, until, write } from "../support/browser.mjs";

const game = write(
  "named/game.lua",
  `
Game { id = "named", pixels = { 320, 200 }, actions = { shout = "r", pause = { "escape", "start" } } }
function init() state.shouts, state.paused = 0, false end
function step(inputs)
  if state.paused then
    local menu = ShowMenu()
    saved.name = menu:field("Name", saved.name)
    state.paused = not (menu.back or menu.submitted)
  else
    state.shouts = state.shouts + (inputs[1].pressed.shout and 1 or 0)
    state.paused = inputs[1].pressed.pause
  end
end`,
);

const becomes = (page, name, value) =>
  until(
    async () => (await probe(page, name)) === value,
    () => `${name} == ${value}`,
  );

test("a field is typed and pasted into, and its text is there after a reload", async (context) => {
  const page = await open(context, exported(game), { permissions: ["clipboard-read", "clipboard-write"] });
  await page.keyboard.press("r");
  await becomes(page, "state.shouts", 1);
  await page.keyboard.press("Escape");
  await becomes(page, "menu.focus", "Name");
  await page.keyboard.type("pr");
  await becomes(page, "saved.name", "pr");
  await page.evaluate(() => navigator.clipboard.writeText("é!\nmore"));
  await page.keyboard.press("Control+v");
  await becomes(page, "saved.name", "pré!");
  await until(async () => Buffer.from(await keptFile(page, /saved$/), "latin1").includes("pré!"));
  await page.reload();
  await started(page);
  await becomes(page, "saved.name", "pré!");
});

test("each action has a touch button, and a finger works the menu", async (context) => {
  const page = await open(context, exported(game), { hasTouch: true, isMobile: true });
  await page.locator("#buttons button", { hasText: "shout" }).tap();
  await becomes(page, "state.shouts", 1);
  await page.locator("#buttons button", { hasText: "pause" }).tap();
  await page.waitForSelector("#touch", { state: "hidden" });
  // The field opens the on-screen keyboard.
  await page.locator("#targets button", { hasText: "Name" }).tap();
  await page.locator("#targets").getByRole("button", { name: /^e$/i }).tap();
  await until(async () => /^e$/i.test(await probe(page, "saved.name")));
});

test("the release of Last Light is small, and is played from its title to its pause menu", async (context) => {
  const page = await open(context, exported("lastlight", "--release"));
  assert.ok(fs.statSync(`${folder}/lastlight.html`).size < 4_000_000);
  await becomes(page, "menu.focus", "Light the lantern");
  await page.keyboard.press("Enter");
  await becomes(page, "state.screen", "night");
  const start = await probe(page, "objects.player.posori.position.x");
  await hold(page, "d", async () => (await probe(page, "objects.player.posori.position.x")) > start + 10);
  await page.keyboard.press("Escape");
  await becomes(page, "menu.title", "Paused");
});
