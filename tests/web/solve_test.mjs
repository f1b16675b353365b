// The playground's Solve button, against the native program.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";

import {
  address, downloaded, folder, newPage, probe, program, read, root, run, started, status, until, write,
} from "../support/browser.mjs";

const course = `profile modern
box at=0,0,-1 size=4,6,1
box at=0,8,-1 size=4,4,1
goal <b>far</b> at=0,8,0 kind=exit
`;
write("gap/game.layout", course);
write("wide/game.layout", "box at=0,0,-1 size=900,900,1\ngoal near at=0,3,0\n");
fs.cpSync(`${root}/examples/warehouse`, `${folder}/warehouse`, { recursive: true });
run("playground", "solving.html", "warehouse", "gap", "wide");

/** The lines of a report, without the time that the search took. */
const timeless = (lines) => lines.map((line) => line.replace(/(?<= ticks) \([\d.]+ s\)$/, ""));

function nativeReport(game, file) {
  const { stdout } = spawnSync(program, ["solve", file], { cwd: `${folder}/${game}`, encoding: "utf8" });
  return timeless(stdout.trimEnd().split("\n"));
}

async function report(page) {
  await page.waitForSelector("#solve:enabled");
  return timeless(await page.locator("#solve-report samp").allTextContents());
}

/** The share of the pixels in which the page's plan is near to a PNG of the folder. It is 0 if their sizes differ. */
function planLikeness(page, name) {
  return page.evaluate(async (text) => {
    const shown = document.querySelector("#solve-report img");
    await shown.decode();
    const native = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
    const { width, height } = native;
    const [a, b] = [shown, native].map((image) => {
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, width, height).data;
    });
    let near = 0;
    for (let at = 0; at < a.length; at += 4) {
      near += [0, 1, 2].every((part) => Math.abs(a[at + part] - b[at + part]) < 24);
    }
    return shown.naturalWidth === width && shown.naturalHeight === height ? near / (width * height) : 0;
  }, fs.readFileSync(`${folder}/${name}`, "base64"));
}

test("the playground solves", async (context) => {
  const page = await newPage(context, { viewport: { width: 800, height: 400 } });
  const asked = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || asked.push(request.url()));
  await page.goto(address("solving.html"));
  await started(page);

  await context.test("a puzzle as the program does", async () => {
    // The last room has nearly all the positions, and would take 20 seconds.
    const twoRooms = read("warehouse/game.lua").replace(/^ {2}{ "########".*\n/m, "");
    write("warehouse/game.lua", twoRooms);
    await page.fill("#text", twoRooms);
    await page.click("#solve");
    const lines = await report(page);
    assert.match(lines[0], /^goal finished: reached in \d+ moves/);
    assert.deepEqual(lines, nativeReport("warehouse", "game.lua"));
    const route = await downloaded(page, () => page.getByRole("link", { name: "goal-finished.play" }).click());
    assert.equal(read(route), read("warehouse/solved/goal-finished.play"));
  });

  await context.test("a course as it has been edited, with its plan and a route to watch", async () => {
    await page.selectOption("#games", "gap");
    assert.ok(await page.isHidden("#solver"));
    const edited = course.replaceAll("0,8,", "0,9,");
    write("gap/game.layout", edited);
    await page.click("#pause");
    await page.fill("#text", edited);
    await page.click("#solve");
    const lines = await report(page);
    assert.match(lines[0], /^goal <b>far<\/b>.*: reached in/);
    assert.deepEqual(lines, nativeReport("gap", "game.layout"));
    assert.equal(await page.locator("#solver b").count(), 0);
    const likeness = await planLikeness(page, "gap/solved/plan.png");
    assert.ok(likeness > 0.995, `only ${likeness} of the plan is like the program's`);
    await page.getByRole("button", { name: "Watch" }).first().click();
    await until(() => probe(page, "finished"));
  });

  await context.test("nothing in a game with a mistake, and says which line has it", async () => {
    assert.ok(await page.isHidden("#solve-stale"));
    await page.fill("#text", `${course}bxo\n`);
    await page.waitForSelector("#solve-stale");
    await page.click("#solve");
    assert.match((await report(page))[0], /^game.layout:5: error:/);
    assert.equal(await page.textContent("#solve-status"), "The game could not be searched");
  });

  await context.test("while the game plays on, and keeps what it has found when it is stopped", async () => {
    await page.selectOption("#games", "wide");
    await page.click("#solve");
    await page.getByText(/\d+ ticks, \d+ states, 1 of 1 goal/).waitFor();
    const { frames } = await status(page);
    await until(async () => (await status(page)).frames > frames + 5);
    await page.click("#solve-stop");
    const text = (await report(page)).join("\n");
    assert.match(text, /^goal near.*: reached in/);
    assert.match(text, /^interrupted: /m);
  });

  await context.test("with no report, if it is stopped in a browser that cannot suspend it", async () => {
    await page.evaluate(() => delete WebAssembly.Suspending);
    await page.click("#solve");
    await page.getByText(/\d+ ticks, /).waitFor();
    await page.click("#solve-stop");
    assert.deepEqual(await report(page), []);
    assert.equal(await page.textContent("#solve-status"), "Stopped, with no report");
  });

  assert.deepEqual(asked, [address("solving.html")]);
  await until(() => page.workers().length === 1, () => "for all but the page's clock to end");
});
