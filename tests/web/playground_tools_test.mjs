// The playground's commands, against the native program, and the tutorial with nothing installed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";

import {
  address,
  downloaded,
  folder,
  newPage,
  probe,
  program,
  read,
  root,
  run,
  started,
  status,
  until,
  write,
} from "../support/browser.mjs";
import {
  command,
  commandLines,
  desktop,
  drop,
  fileNames,
  fileText,
  pick,
  press,
  projectName,
  replaceText,
} from "../support/playground.mjs";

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

function nativeReport(game) {
  const { stdout } = spawnSync(program, ["solve", "."], { cwd: `${folder}/${game}`, encoding: "utf8" });
  return timeless(stdout.trimEnd().split("\n"));
}

const solved = async (page) => timeless(await commandLines(page, () => press(page, "Solve")));

/** The share of the pixels in which the page's plan is near to a PNG of the folder. It is 0 if their sizes differ. */
function planLikeness(page, name) {
  return page.evaluate(
    async (text) => {
      const shown = document.querySelector("#log img");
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
    },
    fs.readFileSync(`${folder}/${name}`, "base64"),
  );
}

test("the playground solves", async (context) => {
  const page = await newPage(context, desktop);
  const asked = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || asked.push(request.url()));
  await page.goto(address("solving.html"));
  await started(page);

  await context.test("a puzzle as the program does", async () => {
    // The last room has nearly all the positions, and would take 20 seconds.
    const twoRooms = read("warehouse/game.lua").replace(/^ {2}{ "########".*\n/m, "");
    write("warehouse/game.lua", twoRooms);
    await replaceText(page, twoRooms);
    const lines = await solved(page);
    assert.match(lines[0], /^goal finished: reached in \d+ moves/);
    assert.deepEqual(lines, nativeReport("warehouse"));
    assert.equal(await fileText(page, "solved/goal-finished.play"), read("warehouse/solved/goal-finished.play"));
  });

  await context.test("a course as it has been edited, with its plan and a route to watch", async () => {
    await pick(page, "gap");
    const edited = course.replaceAll("0,8,", "0,9,");
    write("gap/game.layout", edited);
    await page.click("#pause");
    await replaceText(page, edited);
    const lines = await solved(page);
    assert.match(lines[0], /^goal <b>far<\/b>.*: reached in/);
    assert.deepEqual(lines, nativeReport("gap"));
    assert.equal(await page.locator("#log b").count(), 0);
    await page.waitForSelector("#log img[src]");
    const likeness = await planLikeness(page, "gap/solved/plan.png");
    assert.ok(likeness > 0.995, `only ${likeness} of the plan is like the program's`);
    await page.getByRole("button", { name: "Watch" }).first().click();
    await until(() => probe(page, "finished"));
  });

  await context.test("nothing in a game with a mistake, and leads to its line", async () => {
    await replaceText(page, `${course}bxo\n\n`);
    assert.match((await solved(page))[0], /^game.layout:5: error:/);
    await page.locator("#log").getByRole("button", { name: "game.layout:5:" }).click();
    assert.equal(await page.textContent(".cm-activeLine"), "bxo");
  });

  await context.test("while the game plays on, and keeps what it has found when it is stopped", async () => {
    await pick(page, "wide");
    const text = (
      await commandLines(page, async () => {
        await press(page, "Solve");
        await page.getByText(/\d+ ticks, \d+ states, 1 of 1 goal/).waitFor();
        const { frames } = await status(page);
        await until(async () => (await status(page)).frames > frames + 5);
        await press(page, "Stop");
      })
    ).join("\n");
    assert.match(text, /^goal near.*: reached in/);
    assert.match(text, /^interrupted: /m);
  });

  await context.test("with no report, if it is stopped in a browser that cannot suspend it", async () => {
    await page.evaluate(() => delete WebAssembly.Suspending);
    await commandLines(page, async () => {
      await press(page, "Solve");
      await page.locator("#command-state", { hasText: /\d+ ticks, / }).waitFor();
      await press(page, "Stop");
    });
    await page.getByText("It was stopped before it could report").waitFor();
  });

  assert.deepEqual(asked, [address("solving.html")]);
  await until(
    () => page.workers().length === 1,
    () => "for all but the page's clock to end",
  );
});

test("the tutorial is followed by its buttons, from start to end", async (context) => {
  const page = await newPage(context, { viewport: { width: 1240, height: 480 } });
  await page.goto(address("solving.html"));
  await started(page);
  await press(page, "Manual");
  await page.getByRole("link", { name: "Tutorial" }).click();
  let said = "";
  for (const step of await page.locator("#manual-page .example").all()) {
    const [label, code] = await step.evaluate((button) => [
      button.textContent,
      button.previousElementSibling.textContent,
    ]);
    if (label === "Run") {
      await commandLines(page, () => step.click(), code.trim().split("\n").length);
      said += await page.textContent("#log");
      assert.equal(await page.locator("#log .failed").count(), Number(code.includes("# fails")), said);
      await ((await status(page)).paused || page.click("#pause"));
    } else {
      await step.click();
    }
  }
  for (const words of ["2 passed", "goal tower: not found within this budget", "2 of 2 goals reached"]) {
    assert.ok(said.includes(words), said);
  }
  assert.equal(await projectName(page), "mine");

  await context.test("and the page that it exports plays, with the hashes of the program", async () => {
    await page.locator("#file-list").getByText("mine.html").click();
    const exported = await downloaded(page, () => page.click("#download"));
    const friend = await newPage(context);
    await friend.goto(address(exported));
    await started(friend);
    await until(async () => (await status(friend)).frames > 20);
    const replay = await downloaded(friend, () => friend.click("#replay"));
    await friend.close();
    run("play", replay, "--headless");

    const lines = await commandLines(page, () => drop(page, [replay], "#log"));
    assert.match(lines.join("\n"), /3 sessions/);
    await press(page, "Open review/index.html");
    await page.frameLocator("dialog iframe").getByRole("heading", { name: "Where they went" }).waitFor();
    await page.locator("dialog.large footer").getByText("Close").click();
  });

  await context.test("and the command line takes options, quotes and a file for its output", async () => {
    await command(page, "tickyard play coin.play --headless --json > 'the end.json'");
    assert.equal(JSON.parse(await fileText(page, "the end.json")).probes.state.score, 1);
    await commandLines(page, () => press(page, "Export"));
    assert.ok(await page.getByRole("button", { name: "Open mine.html" }).isVisible(), "an unchanged page is offered");
    assert.match((await command(page, "tickyard play . | head")).join(), /no pipes/);
    assert.match((await command(page, "export . mine.exe")).join(), /cannot export a program/);
    assert.ok(!(await fileNames(page)).includes("mine.exe"));
  });
});
