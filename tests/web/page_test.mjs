import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { address, downloaded, exported, folder, hold, keptFile, newPage, open, probe, program, quickSave, read, run, serve, started, status, until, write } from "../support/browser.mjs";

run("new", "objects", "coins");
const scores = (page, frame = page) => hold(page, "d", async () => (await probe(frame, "state.score")) === 1);

test("it is one small file, which asks for nothing more", async (context) => {
  exported("rooftops");
  assert.ok(fs.statSync(`${folder}/rooftops.html`).size < 4_000_000);
  const page = await newPage(context);
  const asked = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || asked.push(request.url()));
  const url = `${await serve(context)}/rooftops.html`;
  await page.goto(url);
  await started(page);
  await until(async () => (await status(page)).frames > 3);
  assert.deepEqual(asked, [url]);
  assert.equal(await page.title(), "Rooftops");
  assert.ok(await page.evaluate(() => ((bar) => bar.max > 10 && bar.value === bar.max)(document.querySelector("progress"))));
});

test("it plays with CRLF line ends, from a host that names the wrong encoding", async (context) => {
  exported("coins");
  write("crlf.html", read("coins.html").replaceAll("\n", "\r\n"));
  await scores(await open(context, `${await serve(context, "text/html; charset=iso-8859-1")}/crlf.html`));
});

test("with a part missing it says that it is damaged", async (context) => {
  exported("coins");
  write("damaged.html", read("coins.html").replace(/<script>part\("[^"]*"\)<\/script>\n(?=\n)/, ""));
  const page = await newPage(context);
  await page.goto(address("damaged.html"));
  await page.getByText("This page is damaged").waitFor();
});

for (const sandbox of ["", 'sandbox="allow-scripts"']) {
  test(`it plays in an iframe ${sandbox}, and does not scroll the page round it`, async (context) => {
    exported("coins");
    write("outer.html", `<iframe ${sandbox} src="${await serve(context)}/coins.html" width="500" height="320"></iframe><p style="height: 900px">`);
    const page = await newPage(context);
    await page.goto(`${await serve(context)}/outer.html`);
    const [, frame] = page.frames();
    await started(frame);
    await page.mouse.click(200, 100);
    await page.keyboard.press("Space");
    await page.keyboard.press("ArrowDown");
    await scores(page, frame);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await page.keyboard.press("F5");
    await until(async () => (sandbox ? /will not keep/.test(await frame.textContent("#remark")) : keptFile(frame, quickSave)));
  });
}

test("a game's words stay words", async (context) => {
  const title = `</title></script><script>window.escaped = 1</script><img src=x onerror="window.escaped = 1"> {{parts}} &amp; <!-- é`;
  const game = write("<i>&{{title}}.lua", `Game { title = [[${title}]], pixels = { 64, 64 }, controls = { cross = "<img>" } }`);
  const page = await open(context, exported(game), { hasTouch: true, isMobile: true });
  await page.waitForSelector("#buttons button");
  assert.equal(await page.title(), title);
  assert.equal(await page.textContent("h1"), title);
  assert.deepEqual(await page.evaluate(() => [window.escaped, document.images.length]), [undefined, 0]);
});

test("it follows the window's size, fills the screen, and has help", async (context) => {
  const page = await open(context, exported("coins"), { deviceScaleFactor: 2 });
  const width = () => page.evaluate(() => document.querySelector("canvas").width);
  assert.equal(await width(), 1280);
  await page.setViewportSize({ width: 500, height: 300 });
  await until(async () => (await width()) === 1000);
  await page.keyboard.press("F11");
  await page.waitForFunction(() => document.fullscreenElement?.id === "stage");
  await page.keyboard.press("F11");
  await page.waitForFunction(() => !document.fullscreenElement);
  await page.keyboard.press("F1");
  await until(async () => (await status(page)).help);
  const { frames } = await status(page);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await until(async () => ((now) => !now.help && now.frames > frames + 10)(await status(page)));
});

test("an installed program has its examples and its runtime", async (context) => {
  execFileSync("cmake", ["--install", path.dirname(program), "--prefix", `${folder}/prefix`]);
  execFileSync(`${folder}/prefix/bin/tickyard`, ["export", "platformer", "installed.html"], { cwd: folder });
  assert.equal((await status(await open(context, address("installed.html")))).kind, "objects");
});

test("with no WebGL 2 it says so", async (context) => {
  const page = await newPage(context);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(exported("coins"));
  await page.getByText("This game needs WebGL 2").waitFor();
});

test("a release fills the page, has none of the author's tools, and still gives a replay", async (context) => {
  run("export", "coins", "release.html", "--release");
  const page = await open(context, address("release.html"));
  assert.deepEqual(await page.locator("#canvas").boundingBox(), { x: 0, y: 0, ...page.viewportSize() });
  await scores(page);
  await page.keyboard.press("F5");
  const { frames } = await status(page);
  await hold(page, "r", async () => (await status(page)).frames > frames + 60);
  assert.equal(await probe(page, "state.score"), 1);
  assert.equal(await keptFile(page, quickSave), "");
  await page.getByRole("button", { name: "Menu" }).click();
  assert.deepEqual(await page.locator("#tools button:visible").allTextContents(),
                   ["Help", "Pause", "Restart", "Replay", "Feedback", "Online", "About", "Full screen"]);
  const replay = await downloaded(page, () => page.click("#replay"));
  assert.equal(JSON.parse(run("play", "coins", "--replay", replay, "--headless", "--json")).probes.state.score, 1);
});
