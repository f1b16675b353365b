// The playground's text editor, and its manual.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { address, hold, open, probe, read, root, run, status, until, write } from "../support/browser.mjs";
import {
  commandLines,
  desktop,
  drop,
  fileNames,
  fileText,
  pick,
  press,
  projectName,
  reload,
  replaceText,
  showFile,
  shownText,
  typeAtEnd,
} from "../support/playground.mjs";

const floor = "profile modern\nbox at=0,0,-1 size=40,40,1 # the floor\n";
run("new", "objects", "coins");
run("new", "adventure", "garden");
run("playground", "page.html", "coins", "garden", write("floor.layout", floor));

/** The words that are offered once `text` has been typed at the end. */
async function offered(page, text) {
  await typeAtEnd(page, text);
  await page.keyboard.press("Control+Space");
  await page.waitForSelector(".cm-completionLabel");
  const words = await page.locator(".cm-completionLabel").allTextContents();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+z");
  return words;
}

async function hovered(page, word) {
  await page.mouse.move(0, 0);
  await page.locator(".cm-content").getByText(word, { exact: true }).first().hover();
  return page.locator(".hint").innerText();
}

const colourOf = (page, word) =>
  page
    .locator(".cm-content")
    .getByText(word, { exact: true })
    .first()
    .evaluate((span) => getComputedStyle(span).color);

test("the editor", async (context) => {
  const page = await open(context, address("page.html"), desktop);
  const original = read("coins/game.lua");

  await context.test(
    "changes the game as it is typed in, marks the file, and offers a restart when one is needed",
    async () => {
      await hold(page, "d", async () => (await probe(page, "state.score")) === 1);
      await typeAtEnd(page, "function step() state.score = 77 end");
      await until(async () => (await probe(page, "state.score")) === 77);
      assert.deepEqual(await page.locator("#file-list .edited").allTextContents(), ["game.lua"]);
      await page.waitForTimeout(1500);
      assert.ok(await page.isHidden("#restart-offer"));
      await replaceText(page, original.replace("{ 60, 90 }", "{ 20, 90 }"));
      await press(page, "Restart to see it");
      assert.equal(await probe(page, "objects.player.posori.position.x"), 20);
      await page.waitForSelector("#restart-offer", { state: "hidden" });
    },
  );

  await context.test("keeps a mistake through a reload, and starts the game when it is mended", async () => {
    await typeAtEnd(page, ")");
    await page
      .locator("#problems")
      .getByText(`game.lua:${original.split("\n").length}:`)
      .waitFor();
    await reload(page);
    await page.getByText("once its text is mended").waitFor();
    await press(page, "Revert");
    await page.waitForSelector("#cover", { state: "hidden" });
    await page.focus(".cm-content");
    await page.keyboard.press("Escape");
    await hold(page, "d", async () => (await probe(page, "state.score")) === 1);
    assert.equal(await page.locator("#file-list .edited, #problems button").count(), 0);
  });

  await context.test("completes Lua from the API, and tests from the manual and the running game", async () => {
    assert.equal((await offered(page, "MakeO"))[0], "MakeObject");
    assert.ok((await offered(page, "MakeObject { collider = {\n  sphere = 1,\n  so")).includes("solid"));
    assert.equal((await offered(page, "player.locomotion.vel"))[0], "velocity");
    assert.equal((await offered(page, "canvas:te"))[0], "text");
    assert.deepEqual(await offered(page, 'LoadMap("fin'), ["finish.play"]);
    assert.deepEqual(await offered(page, 'require("'), ["game"]);
    assert.deepEqual(await offered(page, 'MakeObject { template = "co'), ["coin"]);
    assert.equal((await offered(page, "state."))[0], "score");
    await typeAtEnd(page, "Shak");
    await page.waitForSelector(".cm-completionLabel");
    await page.waitForTimeout(150);
    await page.keyboard.press("Tab");
    assert.equal(await shownText(page), `${original}Shake`);
    await press(page, "Revert");
    await showFile(page, "finish.play");
    assert.deepEqual(await offered(page, "+1 stee"), ["steer"]);
    assert.deepEqual(await offered(page, "+1 tap tri"), ["triangle"]);
    assert.equal((await offered(page, "+1 expect state.sc"))[0], "state.score");
  });

  await context.test("completes YAML from its schema, and reports an open quote where it opens", async () => {
    await pick(page, "garden");
    assert.equal((await offered(page, "title:\n  sk"))[0], "skin");
    assert.match(await hovered(page, "load_room"), /where it begins/);
    await showFile(page, "yard.yaml");
    const lines = (await shownText(page)).split("\n");
    await replaceText(page, [lines[0], 'name: "The yard', ...lines.slice(1)].join("\n"));
    await page
      .locator("#problems")
      .getByText(/rooms\/yard.yaml:2: a quote opens/)
      .waitFor();
  });

  await context.test("knows a layout's words", async () => {
    await pick(page, "floor");
    assert.notEqual(await colourOf(page, "box"), await colourOf(page, "size"));
    assert.match(await hovered(page, "profile"), /movement rules/);
    assert.equal((await offered(page, "cyl"))[0], "cylinder");
    assert.equal((await offered(page, "terr"))[0], "terrain");
    assert.equal((await offered(page, "stairs at=0,0,0 ri"))[0], "rise");
    assert.equal((await offered(page, "lamp at=0,0,0 bri"))[0], "brightness");
    assert.deepEqual(await offered(page, "include fl"), ["floor.layout"]);
    assert.ok((await offered(page, "box t")).includes("tint"));
  });

  await context.test(
    "marks each error on its line, goes to the one that is clicked, and keeps the caret in view",
    async () => {
      await replaceText(page, `${floor}bxo\n${"\n".repeat(60)}sphere radius=wide at=0,0,0\nramp\ncut`);
      await until(async () => (await page.locator("#problems button").count()) >= 4);
      const [caret, list] = await Promise.all(
        [".cm-activeLine", "#problems"].map((each) => page.locator(each).boundingBox()),
      );
      await until(async () => (await page.locator(".cm-activeLine").boundingBox()).y + caret.height <= list.y + 1);
      await page.locator("#problems").getByText("floor.layout:64:").click();
      assert.equal(await page.textContent(".cm-activeLine"), "sphere radius=wide at=0,0,0");
      await page.locator("#problems").getByText("floor.layout:3:").click();
      assert.equal(await page.textContent(".cm-activeLine .cm-lintRange-error"), "bxo");
      await page.keyboard.press("Control+f");
      await page.keyboard.type("radius");
      await page.keyboard.press("Enter");
      await page.locator(".cm-activeLine", { hasText: "sphere" }).waitFor();
      await page.keyboard.press("Escape");
      await press(page, "Revert");
    },
  );

  await context.test("shows what the visual editor changes", async () => {
    await page.waitForSelector("#problems button", { state: "detached" });
    await page.click("#edit");
    await until(async () => (await status(page)).editing);
    const { x, y, width, height } = await page.locator("#canvas").boundingBox();
    await page.mouse.click(x + width * 0.9, y + height * 0.8);
    await page.keyboard.press("PageDown");
    await until(async () => (await shownText(page)) === floor.replace("-1", "-1.25"));
  });

  await context.test("keeps the lines that are out of sight when an input method adds several", async () => {
    const long = "a = 1\n".repeat(300);
    await drop(page, [write("long.lua", long)]);
    await page.locator("#file-name", { hasText: "long.lua" }).waitFor();
    await typeAtEnd(page, "");
    await page.locator(".cm-lineNumbers").getByText("300").waitFor();
    await page.keyboard.insertText("b = 2\nc = 3");
    assert.equal(await fileText(page, "long.lua"), `${long}b = 2\nc = 3`);
  });

  await context.test("keeps a file's mark and line ends, and leaves one in another encoding alone", async () => {
    await drop(page, [write("notepad.lua", "\ufeffa = 1\r\nb = 2\r\n")]);
    await page.locator("#file-name", { hasText: "notepad.lua" }).waitFor();
    await typeAtEnd(page, "c = 3\n");
    assert.equal(await fileText(page, "notepad.lua"), "\ufeffa = 1\r\nb = 2\r\nc = 3\r\n");
    await drop(page, [write("latin.lua", Buffer.from("-- caf\xe9", "latin1"))]);
    await page.getByText("This file is not in UTF-8").waitFor();
  });
});

test("the manual is searched, and each of its examples opens as a game with no mistake", async (context) => {
  const page = await open(context, address("page.html"), desktop);
  await press(page, "Manual");
  await page.getByLabel("Search the manual").fill("wall jump");
  await page.locator(".match a").first().click();
  assert.equal(await page.textContent("#manual-page h1"), "Custom moves");
  await page.getByText("Open and run").first().click();
  await until(async () => (await projectName(page)) === "wall_jump");
  assert.deepEqual(await fileNames(page), ["wall_jump.layout", "wall_jump.lua", "wall_jump.play"]);
  assert.match((await commandLines(page, () => press(page, "Test"))).join("\n"), /1 passed/);

  let opened = 0;
  for (const name of fs.readdirSync(`${root}/docs`).filter((name) => name.endsWith(".md") && name !== "README.md")) {
    const faults = await page.evaluate(async (name) => {
      const { tickyard } = window;
      document.querySelector("#manual-contents").click();
      document.querySelector(`#manual-page a[href="${name}"]`).click();
      const faults = [];
      for (const button of document.querySelectorAll("#manual-page .example")) {
        if (button.textContent === "Open and run" && !/^# \S+\.play/.test(button.previousElementSibling.textContent)) {
          await button.onclick();
          const { errors } = tickyard.status();
          faults.push(document.querySelector("#cover").hidden ? errors : document.querySelector("#message").innerText);
        }
      }
      return faults;
    }, name);
    assert.equal(faults.join(""), "", name);
    opened += faults.length;
  }
  assert.ok(opened > 50, `only ${opened} examples opened`);
});
