// Working the playground as its user does.
/* global playground */
import fs from "node:fs";
import path from "node:path";

import { folder, started, until } from "./browser.mjs";

export const desktop = { viewport: { width: 1000, height: 520 } };

export const shownText = (page) => page.evaluate(() => playground.editor.view.state.doc.toString());
export const projectName = (page) => page.evaluate(() => playground.workspace.current.name);
export const fileNames = (page) => page.evaluate(() => playground.workspace.current.paths());
export const stored = (page) => until(() => page.evaluate(() => !playground.workspace.storage.isBusy));
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const showFile = (page, name) => page.locator("#file-list").getByText(name, { exact: true }).click();

export function fileText(page, name) {
  const read = (name) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(playground.workspace.current.read(name));
  return page.evaluate(read, name);
}

export async function pick(page, name) {
  await page.selectOption("#projects", { label: name });
  await until(async () => (await projectName(page)) === name);
}

export async function fromMenu(page, name) {
  await page.click("#project-menu summary");
  await press(page, name);
}

/** Answers the dialog that asks for a name. */
export async function giveName(page, name) {
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await page.keyboard.press("Enter");
}

export async function typeAtEnd(page, text) {
  await page.focus(".cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

export async function replaceText(page, text) {
  await page.focus(".cm-content");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export async function reload(page) {
  await page.reload();
  await page.waitForSelector("body:not(.loading)");
}

export async function secondTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await started(tab);
  return tab;
}

/** Drops files of the scratch folder, as from a file manager. */
export async function drop(page, names, selector = "#text") {
  const files = names.map((name) => [path.basename(name), fs.readFileSync(path.resolve(folder, name), "base64")]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) {
      transfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    }
    return transfer;
  }, files);
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

/** Does what starts some commands, and returns the last one's lines once `count` have ended. */
export async function commandLines(page, start, count = 1) {
  await page.evaluate(() => document.querySelectorAll("#log section").forEach((each) => each.remove()));
  await start();
  await page
    .locator("#log section:is(.passed, .failed)")
    .nth(count - 1)
    .waitFor();
  const lines = await page.locator("#log section").last().locator("samp").allTextContents();
  return lines.map((line) => line.replace(/Watch$/, ""));
}

export function command(page, line) {
  return commandLines(page, async () => {
    await page.fill("#command", line);
    await page.keyboard.press("Enter");
  });
}
