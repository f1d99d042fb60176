// Links are a stored format. Never change or remove a line of STORED; only add to it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, headline, link, openPage, shownPlan, tab, tile } from "./game.js";
import { SCREENS } from "./support.js";

/** A link, its headline, and its plan. */
const STORED = [
  ["board=110/100/000", "1 press", "100000000"],
  ["board=##./#../...", "1 press", "100000000"],
  ["board=222/200/200&states=3&torus", "1 press", "100000000"],
  ["board=110/100/000&states=3&subtract", "1 press", "100000000"],
  ["board=001/011/111&goal=on", "1 press", "100000000"],
  ["board=000/000/000&goal-board=110/100/000", "1 press", "100000000"],
  ["board=bba/baa/aaa&symbols=ab&goal-symbol=a", "1 press", "100000000"],
  ["board=0xb&shape=3x3", "1 press", "100000000"],
  ["board=11/_0&pattern=000/011/000", "1 press", "100"],
  ["board=_1_1_/1_1_0/_0_0_&pattern=hex", "1 press", "1000000"],
  ["fill=on&graph=A+B%0AB+C", "1 press", "010"],
  [
    "board=%5B0312%5D+%283,0,1%29+%280,1,2%29+%281,2,3%29+%282,3,0%29&states=4&goal=uniform",
    "6 presses",
    "0132",
  ],
  ["board=2x1:d,c", "1 press", "10"],
  ["board=110/101/011&done=0", "1 press left", "000000001"],
  ["board=000/000/000&view=play&level=110/100/000&moves=4,4,0&par=2", "Solved in 3!", "000000000"],
  ["board=1+11&states=4,12&buttons=a%3A+x%0Ab%3A+y&two-way&done=0x-1", "1 press left", "01"],
  ["board=9+12&labels=12,3,6,9&pattern=1&goal-board=12+%3F", "1 press", "10"],
  ["board=11&costs=3+2", "Cost 2", "01"],
  ["board=11&locked=01&lit-only", "1 press", "10"],
  ["board=1&states=3&no-wrap&goal=2", "1 press", "1"],
  ["board=%5B..%5D+%280%29+%280,1%29+%7B3,2%7D&counters", "3 presses", "12"],
  ["board=00&done=0&plan=0,1", "1 press left", "01"],
];

test("stored links open the same puzzles, and so do the links that the page writes for them", async (t) => {
  const page = await openPage(t);
  const base = page.url().split("#")[0];
  for (const [stored, title, plan] of STORED) {
    await page.goto(`${base}#${stored}`);
    await page.reload();
    await headline(page, title);
    assert.equal(await shownPlan(page), plan, stored);
    await tab(page, "Rules");
    await page.reload();
    await tab(page, stored.includes("play") ? "Play" : "Solve");
    await headline(page, title);
    assert.equal(await shownPlan(page), plan, stored);
  }
});

test("a stored link to a contest problem opens", async (t) => {
  const page = await openPage(t, "problem=fliptile&input=1+2%0A1+1&output=0+1");
  await page.getByText("Accepted").waitFor();
});

test("a bad link gets a message, stays in the address, and stays text", async (t) => {
  const page = await openPage(t);
  const base = page.url().split("#")[0];
  for (const [bad, expected] of [
    ["board=12", "Line 1, column 2"],
    ["board=11&states=999", "from 2 to 256"],
    ["board=11&states=three", "whole numbers"],
    ["board=11&torus=false", "takes no value"],
    ["board=11&board=10", "twice"],
    ["board=11&done=2", "no button"],
    ["board=11&done&plan=0,1", "does not work"],
    ["board=11&level=111", "shape"],
    ["board=11/11&level=1111", "shape"],
    ["fill=on&shape=9999", "is 100x100"],
    ["board=%E0%A4%A", "Line 1"],
    ["problem=chess", "no problem called"],
    ["%3Cimg%20src%3Dx%3E", "“<img src=x>”"],
    ["view=%3Cimg%20src%3Dx%3E", "“<img src=x>”"],
  ]) {
    await page.goto(`${base}#${bad}`);
    await page.getByRole("alert").getByText(expected).first().waitFor();
    assert.equal(page.url(), `${base}#${bad}`);
    assert.equal(await page.locator("img").count(), 0);
    await click(page, "Close");
  }
});

test("Reload, Back and Undo keep the work, and Share copies it", async (t) => {
  const page = await openPage(t, "board=00/00", {
    ...SCREENS.phone,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await tile(page, 1, 2).tap();
  await click(page, "Clear");
  await click(page, "Undo");
  await tab(page, "Rules");
  await click(page, "Hexagon");
  await page.reload();
  await page.goBack();
  await page.getByRole("status").getByText("hex").waitFor();
  await click(page, "Undo");
  await tab(page, "Solve");
  await headline(page, "3 presses");
  assert.deepEqual(await link(page), { board: "01/00" });
  await click(page, "Share");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
});
