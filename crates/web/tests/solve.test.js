import assert from "node:assert/strict";
import { test } from "node:test";

import { click, headline, link, openPage, shownPlan, tab, tile } from "./game.js";
import { native, SCREENS } from "./support.js";

const BLANK = "board=000/000/000";
/** Its proof takes far longer than any test. */
const HARD = "fill=on&shape=60&torus&states=6&pattern=knight&goal=2";

test("it opens on a 5×5 board with the native plan", async (t) => {
  const page = await openPage(t);
  await page.getByText("Proven the fewest").waitFor();
  const states = await page
    .locator(".tile")
    .evaluateAll((all) => all.map((own) => own.dataset.state));
  assert.equal(states.length, 25);
  const { presses } = JSON.parse(
    native("lights-out", ["--json", "--shape=5"], states.join("")).stdout,
  );
  assert.equal(await shownPlan(page), presses.join(""));
});

test("taps copy the lights, and the presses follow", async (t) => {
  const page = await openPage(t, BLANK);
  for (const [row, col] of [
    [1, 1],
    [1, 2],
    [2, 1],
  ])
    await tile(page, row, col).tap();
  await headline(page, "1 press");
  assert.equal(await shownPlan(page), "100000000");
  assert.equal((await link(page)).board, "110/100/000");
});

test("a drag paints every tile on its way, with a mouse and with a finger", async (t) => {
  const page = await openPage(t, "board=010/000/000");
  const middle = async (row, col) => {
    const { x, y, width, height } = await tile(page, row, col).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  await page.mouse.move(...Object.values(await middle(1, 1)));
  await page.mouse.down();
  await page.mouse.move(...Object.values(await middle(1, 3)));
  await page.mouse.up();
  assert.equal((await link(page)).board, "111/000/000");

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await middle(3, 1));
  await touch("touchMove", await middle(2, 1));
  await touch("touchEnd");
  await page.waitForURL(/111\/100\/100/);
  await tile(page, 3, 3).tap();
  assert.equal((await link(page)).board, "111/100/101");
});

test("the keyboard reaches every cell, past holes too", async (t) => {
  const page = await openPage(t, "board=0_0/000", SCREENS.desktop);
  await page.getByRole("button", { name: "Share" }).focus();
  for (const key of [
    "Tab",
    "ArrowRight",
    "Space",
    "ArrowDown",
    "ArrowLeft",
    "Enter",
    "Home",
    "Space",
  ]) {
    await page.keyboard.press(key);
  }
  assert.equal((await link(page)).board, "1_1/010");
});

test("following the plan ends at the goal, and survives a reload", async (t) => {
  // Two presses of the first cell and one of the last.
  const page = await openPage(t, "board=1122&states=3");
  await headline(page, "3 presses");
  await click(page, "Follow the plan");
  await tile(page, 1, 2).tap();
  await page.getByText("not in the plan").waitFor();
  await tile(page, 1, 1).tap();
  await page.reload();
  await headline(page, "2 presses left");
  await tile(page, 1, 1).tap();
  await tile(page, 1, 4).tap();
  await headline(page, "Solved!");
  assert.equal(await page.locator(".tile[data-state='0']").count(), 4);
  await tile(page, 1, 1).tap();
  await headline(page, "2 presses left");
});

test("an unsolvable board shows why, and its typo can be mended", async (t) => {
  const page = await openPage(t, "board=11000/00000/00000/00000/00000");
  await headline(page, "No solution");
  await page.getByText("an even number of the marked cells").waitFor();
  assert.match(await tile(page, 2, 1).getAttribute("aria-label"), /may be mistyped/);
  await page.getByText("List the changes").click();
  await click(page, "Row 2, column 1 → on");
  await headline(page, "1 press");
});

test("a long search shows its bound, Stop keeps the plan, and it can go on", async (t) => {
  const page = await openPage(t, HARD);
  await page.getByText(/^Searching: at least \d/).waitFor();
  const stop = await page.getByRole("button", { name: "Stop the search" }).boundingBox();
  const tabs = await page.getByRole("navigation").boundingBox();
  assert(stop.y + stop.height <= tabs.y, "Stop is out of sight");
  await click(page, "Stop the search");
  await page.getByText(/^Not proven: at least \d/).waitFor();
  assert.match(await shownPlan(page), /[1-5]/);
  await click(page, "Search on");
  await page.getByText(/^Searching: at least \d/).waitFor();
});

test("an old answer never lands on a newer board", async (t) => {
  const page = await openPage(t, HARD);
  await page.getByText(/^Searching/).waitFor();
  await page.evaluate(() => (location.hash = "board=110/100/000"));
  await headline(page, "1 press");
  // The search's second round would have ended by now.
  await page.waitForTimeout(1500);
  assert.equal(await shownPlan(page), "100000000");

  await page.evaluate(() => document.querySelectorAll(".tile").forEach((own) => own.click()));
  await page.getByText("Proven the fewest").waitFor();
  const { presses } = JSON.parse(native("lights-out", ["--json"], "001/011/111").stdout);
  assert.equal(await shownPlan(page), presses.join(""));
});

test("Why explains this very board", async (t) => {
  const page = await openPage(t, "board=1122&states=3");
  await tab(page, "Why");
  await page.frameLocator("iframe").getByText("3 presses").first().waitFor();
});

test("a finger that scrolls a large board paints nothing", async (t) => {
  const page = await openPage(t, "fill=off&shape=30");
  await page.locator(".frame.scrolls").waitFor();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 300, y: 300 });
  for (const x of [270, 240, 210]) await touch("touchMove", { x, y: 300 });
  await touch("touchEnd");
  await page.waitForFunction(() => document.querySelector(".frame").scrollLeft > 0);
  assert.equal(await page.locator(".tile[data-state='1']").count(), 0);
});

test("on a list, every tap ticks a press off or says why not", async (t) => {
  const page = await openPage(t, "board=[10] (0) (1)&states=3");
  const tap = (name) => page.getByRole("button", { name }).tap();
  await headline(page, "2 presses");
  await tap("Button 2");
  await page.getByText("Button 2 is not in the plan.").waitFor();
  await tap("Button 1");
  await tap("Light 1");
  await page.getByText("To change a light").waitFor();
  await tap("Button 1");
  await headline(page, "Solved!");
  await tap("Button 1");
  await page.getByText("Button 1: 2 presses taken back.").waitFor();
});

test("a press that was ticked off under another plan is made up for", async (t) => {
  const page = await openPage(t, "board=0&states=3&done=0");
  await headline(page, "2 presses left");
  await tile(page, 1, 1).tap();
  await headline(page, "1 press left");
});

test("mending a typo on a list moves the focus to its light", async (t) => {
  const page = await openPage(t, "board=[10] (0,1)");
  await page.getByText("List the changes").click();
  await click(page, "Light 2 → on");
  assert.match(await page.evaluate(() => document.activeElement.ariaLabel), /^Light 2: on/);
});
