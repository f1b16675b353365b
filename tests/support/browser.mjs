// A scratch folder, the built program, and Chromium with pages that the program has exported.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tickyard-"));

const patience = Number(process.env.TICKYARD_PATIENCE ?? 90) * 1000;
const frameLag = Number(process.env.TICKYARD_FRAME_LAG ?? 60);
export const program = process.env.TICKYARD ?? path.join(root, "build/release/tickyard");
const options = { cwd: folder, env: { ...process.env, XDG_DATA_HOME: path.join(folder, "data") } };
const { chromium } = createRequire(path.join(root, "build/npm/"))("playwright-core");
const executablePath = ["chromium", "google-chrome"]
  .flatMap((name) => process.env.PATH.split(":").map((place) => path.join(place, name)))
  .find(fs.existsSync);
const browser = await chromium.launch({
  executablePath,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"],
});

after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

export function run(...words) {
  return execFileSync(program, words.map(String), { ...options, encoding: "utf8", stdio: "pipe", timeout: 300_000 });
}

/** The program, until the test ends. */
export function start(test, ...words) {
  const child = spawn(program, words.map(String), options);
  test.after(() => child.kill("SIGKILL"));
  const peer = { out: "", errors: "", ended: once(child, "close"), stop: () => child.kill() };
  child.stdout.on("data", (text) => (peer.out += text));
  child.stderr.on("data", (text) => (peer.errors += text));
  peer.says = async (pattern) => (await until(() => peer.errors.match(pattern), () => peer.errors))[1];
  return peer;
}

export function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), text);
  return name;
}

export const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
export const address = (name) => pathToFileURL(path.join(folder, name)).href;

/** Returns the page's address. */
export function exported(game, ...words) {
  const name = `${path.basename(game)}.html`;
  fs.existsSync(path.join(folder, name)) || run("export", game, name, ...words);
  return address(name);
}

/**
 * Serves the folder on loopback, with no headers of note.
 * @param {import("node:test").TestContext} test
 * @param {string} [type] The Content-Type of every file.
 */
export async function serve(test, type = "text/html") {
  const server = http.createServer((request, response) => {
    fs.readFile(path.join(folder, path.basename(request.url)), (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "Content-Type": type }).end(bytes);
    });
  });
  test.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

export async function until(condition, describe = () => String(condition)) {
  for (const deadline = Date.now() + patience; Date.now() < deadline; ) {
    const value = await condition();
    if (value) {
      return value;
    }
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  assert.fail(`gave up waiting: ${await describe()}`);
}

/** Runs in the page. Each frame comes late while scripts run on time, as they do behind a busy software renderer. */
function delayFrames(milliseconds) {
  const request = requestAnimationFrame;
  let due = null;
  window.requestAnimationFrame = (draw) => {
    due ??= new Promise((resolve) => setTimeout(() => resolve((due = null)), milliseconds));
    due.then(() => request(draw));
    return 0;
  };
}

/** In a profile of its own. An exception or a WebGL error on it fails the test. */
export async function newPage(test, settings = {}) {
  const context = await browser.newContext({ viewport: { width: 640, height: 400 }, ...settings });
  frameLag && (await context.addInitScript(delayFrames, frameLag));
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(patience);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => /INVALID_|GL_ERROR/.test(message.text()) && faults.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

export const status = (page) => page.evaluate(() => tickyard.status());
export const probe = (page, name) => page.evaluate((name) => tickyard.probe(name), name);

export const quickSave = /[0-9a-f]{8}\.save$/;

/** A file that the browser has stored, as one character for each byte. It is empty if no path matches. */
export function keptFile(page, pattern) {
  return page.evaluate(async (pattern) => {
    const file = (await tickyard.store.all()).find(({ path }) => pattern.test(path));
    return Array.from(file?.bytes ?? [], (byte) => String.fromCharCode(byte)).join("");
  }, pattern);
}

/** Waits for that many frames. The game takes what has been pressed at its next one. */
export function nextFrames(page, count) {
  return page.evaluate(async (left) => {
    for (; left > 0; --left) await new Promise(requestAnimationFrame);
  }, count);
}

/** Waits for the game's first picture, before which a click has nothing to land on. */
export async function started(page) {
  await page.waitForSelector("#progress", { state: "hidden" });
  assert.ok(await page.isHidden("#cover"), await page.textContent("#message"));
  await nextFrames(page, 2);
}

export async function open(test, url, settings) {
  const page = await newPage(test, settings);
  await page.goto(url);
  await started(page);
  return page;
}

/** Holds a key until something is so. */
export async function hold(page, key, condition) {
  await page.keyboard.down(key);
  await until(condition);
  await page.keyboard.up(key);
}

/** Returns the file's name in the folder. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  await download.saveAs(path.join(folder, download.suggestedFilename()));
  return download.suggestedFilename();
}

/** The share of a coarse grid's cells, above the timeline, in which the picture is near to a PNG of the folder. */
export async function likeness(page, name) {
  const shown = await page.locator("#canvas").screenshot();
  return page.evaluate(async (pictures) => {
    const [a, b] = await Promise.all(pictures.map(async (text) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]),
                                            { resizeWidth: 32, resizeHeight: 18, resizeQuality: "high" });
      const context = new OffscreenCanvas(32, 18).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, 32, 13).data;
    }));
    let near = 0;
    for (let at = 0; at < a.length; at += 4) {
      near += [0, 1, 2].every((part) => Math.abs(a[at + part] - b[at + part]) < 12);
    }
    return near / (32 * 13);
  }, [shown, fs.readFileSync(path.join(folder, name))].map((bytes) => bytes.toString("base64")));
}
