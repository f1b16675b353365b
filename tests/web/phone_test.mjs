// Pages at a phone's size, and the bar under a keyboard.
import assert from "node:assert/strict";
import test from "node:test";

import { address, exported, nextFrames, open, probe, run, status, until, write } from "../support/browser.mjs";
import { press, shownText, typeAtEnd } from "../support/playground.mjs";

run("new", "adventure", "garden");
run("new", "objects", "coins");

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const [upright, sideways] = [phone(390, 720), phone(720, 390)];

/** What can be seen and is too small, or lies over the picture. */
function faults(page) {
  return page.evaluate(() => {
    const seen = (selector) =>
      [...document.querySelectorAll(selector)].filter(
        (each) => each.checkVisibility({ visibilityProperty: true }) && each.getClientRects().length > 0,
      );
    const hasText = (each) => [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const picture = document.querySelector("#canvas").getBoundingClientRect();
    const isOutside = (box) => box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    const covers = (box) =>
      box.left < picture.right && box.right > picture.left && box.top < picture.bottom && box.bottom > picture.top;
    const those = (what, selector, isFaulty) =>
      seen(selector)
        .filter((each) => isFaulty(each.getBoundingClientRect(), each))
        .map((each) => `${what}: ${each.id || each.textContent}`);
    return [
      ...those("small text", "body *", (_, each) => hasText(each) && parseFloat(getComputedStyle(each).fontSize) < 12),
      ...those("small target", "button, select, summary, .stick", (box) => Math.min(box.width, box.height) < 40),
      ...those("over the picture", "#touch button, .stick, #targets", covers),
      ...those("off the screen", "#touch button, .stick, #targets", isOutside),
    ];
  });
}

for (const [name, settings] of Object.entries({ upright, sideways })) {
  test(`${name}, the sandbox has its controls beside the picture, a palette of buttons, and help for touch`, async (context) => {
    const page = await open(context, exported("sandbox"), settings);
    const water = page.locator("#targets").getByRole("button", { name: "water", exact: true });
    await water.tap();
    await until(async () => (await water.getAttribute("aria-pressed")) === "true");
    assert.match(JSON.stringify(await probe(page, "")), /"(brush|material)":"water"/);
    assert.deepEqual(await faults(page), []);
    await page.tap("#help");
    assert.match(await page.innerText("#touch-help"), /Tap or drag on the picture/);
    assert.deepEqual(await faults(page), []);
  });

  test(`${name}, an adventure's menu and verbs are buttons`, async (context) => {
    const page = await open(context, exported("garden"), settings);
    await page.locator("#targets button").first().tap();
    const take = page.locator("#targets").getByRole("button", { name: /^(take|pick up)/i });
    await take.tap();
    await until(async () => (await take.getAttribute("aria-pressed")) === "true");
    assert.deepEqual(await faults(page), []);
  });
}

test("sideways, a course's controls are beside its picture", async (context) => {
  const page = await open(context, exported("default"), sideways);
  await page.waitForSelector("#buttons button");
  assert.deepEqual(await faults(page), []);
  assert.ok((await page.locator("#canvas").boundingBox()).width > 400);
});

test("upright, a course's controls are under its picture, which fills the rest", async (context) => {
  const page = await open(context, exported("default"), upright);
  await page.waitForSelector("#buttons button");
  assert.deepEqual(await faults(page), []);
  assert.ok((await page.locator("#canvas").boundingBox()).height > 400);
});

test("the playground shows one pane at a time", async (context) => {
  run("playground", "page.html", "coins");
  const page = await open(context, address("page.html"), upright);
  await page.waitForSelector("#left");
  assert.deepEqual(await faults(page), []);
  await press(page, "Files");
  await typeAtEnd(page, "function step() state.score = 9 end");
  await until(
    async () => (await probe(page, "state.score")) === 9,
    () => shownText(page),
  );
  for (const pane of ["Files", "Commands", "Manual"]) {
    await press(page, pane);
    assert.deepEqual(await faults(page), [], pane);
    assert.ok(await page.isHidden("#canvas"));
  }
});

/** Puts fingers on the picture at `from`, moves them to `to`, and lifts them. A place is in shares of the picture. */
async function swipe(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  const { x, y, width, height } = await page.locator("#canvas").boundingBox();
  const send = async (type, share) => {
    const touchPoints = from.map(([left, top], id) => ({
      id,
      x: x + width * (left + (to[id][0] - left) * share),
      y: y + height * (top + (to[id][1] - top) * share),
    }));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : touchPoints });
    await nextFrames(page, 2);
  };
  await send("touchStart", 0);
  await send("touchMove", 0.5);
  await send("touchMove", 1);
  await send("touchEnd", 1);
}

test("in the visual editor, two fingers move the view, and one drags a thing", async (context) => {
  const layout = "box at=0,0,-1 size=200,200,1\nspawn start at=0,0,0\n";
  write("flat.layout", layout);
  run("playground", "flat.html", "flat.layout");
  const page = await open(context, address("flat.html"), upright);
  const toggleEditor = async (editing) => {
    await page.evaluate(() => document.querySelector("#edit").click());
    await until(async () => (await status(page)).editing === editing);
  };
  const pair = (left, right) => [left, right].map((across) => [across, 0.5]);
  await toggleEditor(true);
  await swipe(page, pair(0.2, 0.3), pair(0.7, 0.8));
  await swipe(page, pair(0.4, 0.6), pair(0.3, 0.7));
  assert.equal(await shownText(page), layout);
  // Play goes on from under the camera, which has turned right and come forward.
  await toggleEditor(false);
  await until(async () => (await probe(page, "player.x")) > 2);
  await toggleEditor(true);
  await swipe(page, [[0.1, 0.55]], [[0.1, 0.55]]);
  await swipe(page, [[0.1, 0.55]], [[0.3, 0.55]]);
  await until(async () => (await shownText(page)) !== layout);
});

test("a tap on a field of the visual editor asks for its text, and Undo is still in view", async (context) => {
  const layout = "box at=0,0,-1 size=200,200,1\nspawn start at=0,0,0\n";
  run("playground", "fields.html", write("fields.layout", layout));
  const page = await open(context, address("fields.html"), sideways);
  const tap = (place) => swipe(page, [place], [place]);
  const [floor, size, undo] = [
    [0.9, 0.55],
    [0.1, 0.81],
    [0.15, 0.1],
  ];
  const asked = [];
  page.on("dialog", (box) => (asked.push(box.defaultValue()) === 1 ? box.dismiss() : box.accept("30,40,1")));
  await page.evaluate(() => document.querySelector("#edit").click());
  await until(async () => (await status(page)).editing);
  await tap(floor);
  await tap(size);
  await until(() => asked.length === 1);
  assert.equal(await shownText(page), layout);
  await tap(size);
  await until(async () => (await shownText(page)) === layout.replace("200,200,1", "30,40,1"));
  assert.deepEqual(asked, ["200,200,1", "200,200,1"]);
  await tap(undo);
  await until(async () => (await shownText(page)) === layout);
});

test("the debug menu fits an upright phone, and a finger can close it", async (context) => {
  const page = await open(context, exported("coins"), upright);
  await page.evaluate(() => document.querySelector("#debug").click());
  await until(async () => (await status(page)).wants_tab);
  // The menu measures itself in its first frame, and is seen from its second.
  await nextFrames(page, 2);
  await swipe(page, [[0.95, 0.04]], [[0.95, 0.04]]);
  await until(async () => !(await status(page)).wants_tab);
});

test("on a desktop, Tab goes to the bar, its buttons work from the keyboard, and Esc goes back", async (context) => {
  const page = await open(context, exported("coins"));
  const focused = () => page.evaluate(() => document.activeElement.id);
  await until(async () => (await status(page)).tick > 100);
  await page.keyboard.press("Tab");
  assert.equal(await focused(), "help");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await until(async () => (await status(page)).paused);
  const { tick } = await status(page);
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.down("Space");
  await until(async () => (await status(page)).tick < tick - 10);
  await page.keyboard.up("Space");
  await page.keyboard.press("Escape");
  assert.equal(await focused(), "canvas");
});
