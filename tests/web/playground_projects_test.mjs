// Making, keeping and passing on projects in the playground.
/* global playground, tickyard */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";

import {
  address,
  downloaded,
  folder,
  hold,
  newPage,
  open,
  probe,
  read,
  root,
  run,
  serve,
  started,
  status,
  until,
  write,
} from "../support/browser.mjs";
import {
  desktop,
  drop,
  fileNames,
  fileText,
  fromMenu,
  giveName,
  pick,
  press,
  projectName,
  reload,
  secondTab,
  showFile,
  shownText,
  stored,
  typeAtEnd,
} from "../support/playground.mjs";

run("new", "objects", "coins");
run("new", "adventure", "garden");
run("playground", "page.html", "coins", "garden");
const original = read("coins/game.lua");
const openPage = (context) => open(context, address("page.html"), desktop);
const newestInBin = (page) => page.locator("#bin li span").first().innerText();

async function newProject(page, source, name) {
  await press(page, "New");
  await page.getByLabel("Start from").selectOption({ label: source });
  await giveName(page, name);
  await until(async () => (await projectName(page)) === name && (await status(page)).file.startsWith(`/work/${name}/`));
}

test("a project is made from a starter, given files, and downloaded as a zip that the program plays", async (context) => {
  const page = await openPage(context);
  await newProject(page, "A 2D Lua game", "mine");
  assert.deepEqual(await fileNames(page), ["finish.play", "game.lua"]);
  await hold(page, "d", async () => (await probe(page, "state.score")) === 1);

  await press(page, "New file");
  await giveName(page, "GAME.lua");
  await page.getByText("There is a file called game.lua already").waitFor();
  await giveName(page, "lib/wrong.lua");
  await page.waitForSelector("dialog[open]", { state: "detached" });
  await page.keyboard.insertText("return 42");
  await press(page, "Rename");
  await giveName(page, "lib/answer.lua");
  await drop(page, [`${root}/tests/fixtures/halves.jpg`, `${root}/tests/fixtures/tone.ogg`]);
  await page.locator("#preview img").waitFor();
  await showFile(page, "finish.play");
  await press(page, "Delete");
  await showFile(page, "game.lua");
  await typeAtEnd(
    page,
    `local answer = require("lib.answer")
Template("photo", { sprite = { image = "halves.jpg" } })
function step() state.score = answer end`,
  );
  await until(
    async () => (await probe(page, "state.score")) === 42,
    async () => (await status(page)).errors,
  );

  await reload(page);
  assert.deepEqual(await fileNames(page), ["game.lua", "halves.jpg", "lib/answer.lua", "tone.ogg"]);
  const zip = await downloaded(page, () => fromMenu(page, "Download as a zip"));
  assert.equal(JSON.parse(run("play", zip, "--headless", "--frames", 2, "--json")).probes.state.score, 42);
  execFileSync("python3", ["-m", "zipfile", "-e", zip, "unzipped"], { cwd: folder });
  assert.deepEqual(
    fs.readFileSync(`${folder}/unzipped/mine/tone.ogg`),
    fs.readFileSync(`${root}/tests/fixtures/tone.ogg`),
  );

  await drop(page, [zip]);
  await until(async () => (await projectName(page)) === "mine-2");
  await fromMenu(page, "Delete the project");
  await until(async () => (await projectName(page)) === "mine");
  await fromMenu(page, "Bin");
  await page.locator("#bin li", { hasText: "mine-2.zip" }).getByText("Restore").click();
  await until(async () => (await projectName(page)) === "mine-2");
  assert.equal(await fileText(page, "lib/answer.lua"), "return 42");

  await drop(page, [write("broken.zip", "PK not a zip")]);
  await page.getByText(/^broken.zip: /).waitFor();
  await pick(page, "garden");
  await drop(page, [`${root}/tests/fixtures/halves.jpg`]);
  await until(async () => (await fileNames(page)).includes("images/halves.jpg"));
});

test("a folder that is dropped on a page from the disk keeps its shape", async (context) => {
  const page = await openPage(context);
  write("art/tiles/grass.txt", "green");
  write("art/.DS_Store", "");
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [`${folder}/art`], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
  }
  await page.locator("#file-list details details").getByText("grass.txt").waitFor();
  await stored(page);
  await reload(page);
  assert.deepEqual(await fileNames(page), ["art/tiles/grass.txt", "finish.play", "game.lua"]);
  assert.equal(await shownText(page), "green");
});

test("a link gives its reader a copy, and leaves their own project of that name alone", async (context) => {
  const url = `${await serve(context)}/page.html`;
  const author = await open(context, url, desktop);
  await newProject(author, "coins", "mine");
  await typeAtEnd(author, "-- the author's, é");
  await fromMenu(author, "Share as a link");
  const link = await author.getByLabel("The link").inputValue();
  await author.close();

  const reader = await open(context, url, desktop);
  await newProject(reader, "coins", "mine");
  await typeAtEnd(reader, "-- the reader's");
  await reader.goto(link);
  await until(async () => (await projectName(reader)) === "mine-2");
  assert.equal(await shownText(reader), `${original}-- the author's, é`);
  await reload(reader);
  assert.equal(await reader.locator("#projects option").count(), 4);
  await pick(reader, "mine");
  assert.equal(await shownText(reader), `${original}-- the reader's`);
  await reader.goto(link.slice(0, -200));
  await reader.getByText("has been cut short").waitFor();
});

test("nothing is lost", async (context) => {
  const page = await openPage(context);

  await context.test("by a reload that comes before IndexedDB has the keys", async () => {
    // Every write has to wait for this transaction, which lasts until the page goes.
    await page.evaluate(async () => {
      const { store } = playground.workspace.storage.database.transaction("files", "readwrite");
      const hold = () => void store.count().then(hold);
      await store.count();
      hold();
    });
    await typeAtEnd(page, "-- just typed");
    assert.ok(await page.evaluate(() => playground.workspace.storage.isBusy));
    await reload(page);
    assert.equal(await shownText(page), `${original}-- just typed`);
    await stored(page);
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft"))), []);
  });

  await context.test("by Revert, which is undone in its own file alone", async () => {
    await press(page, "Revert");
    assert.equal(await shownText(page), original);
    await showFile(page, "finish.play");
    await page.focus(".cm-content");
    await page.keyboard.press("Control+z");
    assert.equal(await fileText(page, "finish.play"), read("coins/finish.play"));
    await showFile(page, "game.lua");
    await page.focus(".cm-content");
    await page.keyboard.press("Control+z");
    assert.equal(await fileText(page, "game.lua"), `${original}-- just typed`);
    await press(page, "Revert");
    await stored(page);
    await reload(page);
    await fromMenu(page, "Bin");
    await page.getByText("Restore").first().click();
    await until(async () => (await shownText(page)) === `${original}-- just typed`);
  });

  await context.test("by a second tab, even one that has heard nothing of the first", async () => {
    const tab = await secondTab(page);
    await typeAtEnd(tab, " twice");
    await until(async () => (await shownText(page)).endsWith("-- just typed twice"));
    await page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
    await typeAtEnd(page, " in the first");
    await stored(page);
    await typeAtEnd(tab, " in the second");
    await until(async () => (await shownText(page)).endsWith("twice in the second"));
    await tab.close();
    await fromMenu(page, "Bin");
    assert.match(await newestInBin(page), /^coins\/game.lua\nAnother tab/);
    assert.match(
      read(await downloaded(page, () => page.locator("#bin").getByText("Download").first().click())),
      /first$/,
    );
    await page.keyboard.press("Escape");
  });
});

test("a full store says so, keeps the work in the tab, and takes it once there is room", async (context) => {
  const origin = await serve(context);
  const page = await newPage(context, desktop);
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 300_000 });
  await page.goto(`${origin}/page.html`);
  await started(page);
  await drop(page, [write("noise.bin", crypto.getRandomValues(new Uint8Array(60_000)))]);
  await stored(page);
  await drop(page, [
    write("large.bin", Buffer.concat(Array.from({ length: 20 }, () => crypto.getRandomValues(new Uint8Array(60_000))))),
  ]);
  await page.getByText("storage is full").waitFor();
  const zip = await downloaded(page, () => press(page, "Download the project"));
  assert.ok(fs.statSync(`${folder}/${zip}`).size > 1_200_000);
  assert.ok(await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))));
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  // The button goes when a try succeeds, which may be after the next one has begun.
  await until(async () => (await page.getByText("Try again").dispatchEvent("click"), page.isHidden("#unstored")));
  await reload(page);
  assert.ok((await fileNames(page)).includes("large.bin"));
});

test("a project in a folder follows other tools, and they follow it", async (context) => {
  const page = await newPage(context, desktop);
  // No script can work the system's dialog, so it gives a folder of the browser's own, which has the same interface.
  await page.context().addInitScript(() => {
    const { queryPermission } = FileSystemHandle.prototype;
    window.looks = 0;
    FileSystemHandle.prototype.queryPermission = function (options) {
      ++window.looks;
      return queryPermission.call(this, options);
    };
    window.disk = async () => (await navigator.storage.getDirectory()).getDirectoryHandle("ondisk", { create: true });
    window.showDirectoryPicker = window.disk;
  });
  await page.goto(`${await serve(context)}/page.html`);
  await started(page);
  const save = (name, text) =>
    page.evaluate(
      async ([name, text]) => {
        const stream = await (await (await window.disk()).getFileHandle(name, { create: true })).createWritable();
        await stream.write(text);
        await stream.close();
      },
      [name, text],
    );
  // A read fails if the file is replaced meanwhile, and is then tried again. A file that is not there gives null.
  const onDisk = async (name) => {
    const look = async (name) => {
      const disk = await window.disk();
      if (!(await Array.fromAsync(disk.keys())).includes(name)) {
        return { text: null };
      }
      return { text: await (await (await disk.getFileHandle(name)).getFile()).text() };
    };
    return (await until(() => page.evaluate(look, name).catch(() => undefined))).text;
  };

  await save("game.lua", original);
  await save("notes.txt", "mine");
  await fromMenu(page, "Open a folder");
  await page.getByText("In the folder ondisk").waitFor();
  await save("game.lua", `${original}function step() state.score = 7 end\n`);
  await until(async () => (await probe(page, "state.score")) === 7);
  await typeAtEnd(page, "-- from the page");
  await until(async () => (await onDisk("game.lua"))?.endsWith("7 end\n-- from the page"));
  await showFile(page, "notes.txt");
  await press(page, "Delete");
  await until(async () => (await onDisk("notes.txt")) === null);

  // A second tab syncs too, and hears late of what the first has typed.
  const tab = await secondTab(page);
  await page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  for (const word of [" one", " two", " three"]) {
    const looks = await tab.evaluate(() => window.looks);
    await typeAtEnd(page, word);
    await until(async () => (await onDisk("game.lua"))?.endsWith(word));
    await until(async () => (await tab.evaluate(() => window.looks)) > looks + 2);
  }
  assert.match(await shownText(page), /from the page one two three$/);
  await tab.close();

  // One file that cannot be written holds up no other, and is not lost.
  await page.evaluate(() => {
    const get = FileSystemDirectoryHandle.prototype.getFileHandle;
    FileSystemDirectoryHandle.prototype.getFileHandle = function (name, options) {
      return name.endsWith(".lnk")
        ? Promise.reject(new TypeError("Name is not allowed."))
        : get.call(this, name, options);
    };
  });
  await save("a.txt", "kept");
  await showFile(page, "a.txt");
  await press(page, "Rename");
  await giveName(page, "a.lnk");
  await page.getByText("a.lnk: Name is not allowed.").waitFor();
  await drop(page, [write("z.txt", "later")]);
  await until(async () => (await onDisk("z.txt")) === "later");
  await showFile(page, "a.lnk");
  await press(page, "Rename");
  await giveName(page, "a.txt");
  await until(async () => (await onDisk("a.txt")) === "kept");

  // The game comes back with its main file.
  const main = await fileText(page, "game.lua");
  await save("other.lua", "");
  await page.evaluate(async () => (await window.disk()).removeEntry("game.lua"));
  await until(async () => (await status(page)).file.endsWith("other.lua"));
  await save("game.lua", main);
  await until(async () => (await status(page)).file.endsWith("game.lua"));
  await showFile(page, "game.lua");

  // Both change while the page is not allowed to look.
  await page.evaluate(() => (FileSystemHandle.prototype.queryPermission = async () => "prompt"));
  await page.getByText("Changes are not reaching").waitFor();
  await typeAtEnd(page, ", and more");
  await save("game.lua", `${original}-- from the disk`);
  await stored(page);
  await reload(page);
  await until(async () => (await shownText(page)).endsWith("-- from the disk"));
  await page.getByText("Your version is in the bin").waitFor();
  await fromMenu(page, "Bin");
  assert.match(await newestInBin(page), /^ondisk\/game.lua\nIt changed on the disk/);
});

test("a file can take the name of a folder that has gone, but not a name that Windows forbids", async (context) => {
  const page = await openPage(context);
  const newFile = async (name) => (await press(page, "New file"), giveName(page, name));
  await newFile("notes/a.txt");
  await until(() => page.evaluate(() => tickyard.runtime.FS.analyzePath("/work/coins/notes/a.txt").exists));
  await press(page, "Delete");
  await newFile("notes");
  await showFile(page, "game.lua");
  await typeAtEnd(page, "function step() state.score = 7 end");
  await until(async () => (await probe(page, "state.score")) === 7);
  await newFile("aux.lua");
  await page.getByText("Windows allows no file or folder to be called aux").waitFor();
});
