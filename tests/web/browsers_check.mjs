// The playground in Firefox and WebKitGTK. `./dev release-check browsers` runs this.
/* global playground, tickyard */
import assert from "node:assert/strict";
import test from "node:test";

import { folder, probe, root, run, until, write } from "../support/browser.mjs";
import { compareHashes } from "../support/hashes.mjs";
import { fileText, projectName, shownText, stored } from "../support/playground.mjs";
import { browserNames, openIn } from "../support/real_browser.mjs";

run("playground", "page.html", "default");

async function loaded(page) {
  const trouble = () => page.evaluate(() => document.querySelector("#message:not(:has(noscript))")?.innerText ?? "");
  await until(async () => (await page.evaluate(() => !document.body.matches(".loading"))) || trouble());
  assert.equal(await trouble(), "");
}

async function command(page, line) {
  await page.evaluate((line) => {
    document.querySelector("#log").replaceChildren();
    Object.assign(document.querySelector("#command"), { value: line }).form.requestSubmit();
  }, line);
  const text = await until(() => page.evaluate(() => document.querySelector("#log :is(.passed, .failed)")?.innerText));
  assert.ok(await page.evaluate(() => !document.querySelector("#log .failed")), text);
  return text;
}

async function click(page, selector) {
  const place = await page.evaluate((selector) => {
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    const top = window.mozInnerScreenY ?? screenY + outerHeight - innerHeight;
    return [x + width / 2, top + y + height / 2].map(Math.round);
  }, selector);
  page.xdotool("mousemove", ...place, "click", 1);
}

for (const name of browserNames) {
  test(name, async (context) => {
    const page = await openIn(context, name, folder, "page.html");
    await loaded(page);

    await context.test("makes a game, which real keys play and edit, and keeps it", async () => {
      await command(page, "tickyard new objects mine");
      await click(page, "#canvas");
      page.xdotool("keydown", "d");
      await until(async () => (await probe(page, "state.score")) === 1);
      page.xdotool("keyup", "d");
      await click(page, "#text");
      page.xdotool("key", "ctrl+End");
      page.xdotool("type", "--delay", 60, "state.typed = 7");
      await until(
        async () => (await shownText(page)).endsWith("state.typed = 7"),
        () => shownText(page),
      );
      // While a change is being stored, the browser would ask whether to leave.
      await stored(page);
      await page.reload();
      await loaded(page);
      assert.equal(await projectName(page), "mine");
      assert.equal(await probe(page, "state.typed"), 7);
    });

    await context.test("tests, solves, reviews and exports it", async () => {
      await page.evaluate(() => playground.game.focus());
      page.xdotool("key", "p");
      assert.match(await command(page, "tickyard test ."), /1 passed/);
      assert.match(await command(page, "tickyard solve . --budget 100000"), /goal finished: reached/);
      await command(page, "tickyard play finish.play --headless --record runs/one.replay");
      assert.match(await command(page, "tickyard review runs"), /1 session/);
      await command(page, "tickyard export . mine.html");
      await page.evaluate(() => document.querySelector("#log p button").click());
      const framesInside = () => document.querySelector("dialog iframe").contentWindow.tickyard?.status?.().frames;
      await until(async () => (await page.evaluate(framesInside).catch(() => 0)) > 10);
      await page.evaluate(() => document.querySelector("dialog.large").close());
      for (const file of ["game.lua", "solved/goal-finished.play"]) {
        write(`${name}-game/${file}`, await fileText(page, file));
      }
      assert.match(run("test", `${name}-game`), /1 passed/);
      assert.ok(await page.evaluate(() => tickyard.status().frames > 0));
    });

    for (const games of ["examples", "tests/fixtures/portable"]) {
      await context.test(`has the native hashes in ${games}`, (inner) =>
        compareHashes(inner, page, `${root}/${games}`),
      );
    }
  });
}
