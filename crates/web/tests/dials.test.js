// Amounts, labels, two-way buttons, costs, locks, free lights, counters and ordered play.

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, headline, link, openPage, tab, tile } from "./game.js";

const steps = (page) =>
  page.getByRole("list", { name: "Steps" }).getByRole("listitem").allInnerTexts();
const tap = (page, name) => page.getByRole("button", { name }).first().click();
const query = (parts) => new URLSearchParams(parts).toString();

async function type(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

for (const name of [
  "Cubes in a row",
  "Rings",
  "Levers and doors",
  "Clocks",
  "Sliders",
  "Lit only",
]) {
  test(`${name}: the plan can be followed to the goal, explained, and played as a level`, async (t) => {
    const page = await openPage(t, "view=rules");
    await click(page, name);
    await page.getByText("Proven the fewest").waitFor();
    await click(page, "Follow the plan");
    await page.reload();
    await page.getByText("0 of").waitFor();
    while ((await page.locator(".tile.press").count()) > 0) {
      await page.locator(".tile.press").first().click();
    }
    await headline(page, "Solved!");
    await tab(page, "Why");
    await page.frameLocator("iframe").locator("h1").waitFor();
    await tab(page, "Play");
    const par = Number((await page.getByText(/^Par \d+$/).innerText()).slice("Par ".length));
    for (let press = 0; press < par; press++) {
      await click(page, "Hint");
      await tap(page, "the hint");
    }
    await page.getByText("That is par.").waitFor();
  });
}

test("it learns the buttons from what the user shows, and solves from the last position", async (t) => {
  const page = await openPage(t, "board=[00] (0) (1)&states=4&two-way&view=rules");
  await page.getByText("Names", { exact: true }).click();
  await type(page, "Names of the lights", "outer, inner");
  await type(page, "Names of the buttons", "left, right");
  const game = page.getByRole("group", { name: "Your game now" });
  const turn = async (...names) => {
    for (const name of names) await tap(game, name);
  };
  await turn("outer");
  await click(page, "Next");
  await turn("outer", "inner", "inner");
  await page.reload();
  await click(page, "Next");
  await turn("inner", "inner", "inner");
  await click(page, "Solve from here");
  // From (2, 1): left adds (1, 2) and right adds (0, -1).
  await headline(page, "3 presses");
  assert.deepEqual(await steps(page), ["left, 2 times", "right"]);
});

test("labels, a free light, a lock and a cost are set in Rules", async (t) => {
  const page = await openPage(t, "board=[10] (0) (0) (0,1)&view=rules");
  await page.getByText("Dials and words").click();
  await type(page, "Words for the states", "shut,open");
  await page.getByLabel("Goal", { exact: true }).selectOption("A picture");
  const goal = page.getByRole("group", { name: "The goal" });
  for (const state of ["shut", "open"]) await tap(goal, `Light 2: ${state}`);
  await page.getByText("Locks and costs").click();
  await tap(page, "Button 1, for");
  await page.getByLabel("A tap locks a button").uncheck();
  await tap(page, "Button 2, for");
  const { labels, locked, costs, "goal-board": wanted } = await link(page);
  assert.deepEqual([labels, locked, costs, wanted], ["shut,open", "100", "1 2 1", "shut ?"]);
  await click(page, "Set the lights");
  await page.reload();
  await headline(page, "Cost 1");
  assert.deepEqual(await steps(page), ["Button 3"]);
});

test("lights of different sizes keep them as a light is added", async (t) => {
  const page = await openPage(t, query({ board: "3 11", states: "4,12", buttons: "a: x\nb: y" }));
  await headline(page, "2 presses");
  await tab(page, "Rules");
  await click(page, "Lights: one more");
  const { board, states } = await link(page);
  assert.deepEqual([board, states], ["3 11 0", "4,12,12"]);
});

test("counters are pasted, solved and ticked off", async (t) => {
  const page = await openPage(t, "view=paste");
  await page.getByLabel("A picture, a matrix").fill("[..] (0) (0,1) {300,299}");
  await page.getByText("Options for reading").click();
  await page.getByLabel("Reach the numbers").check();
  await click(page, "Use this board");
  await headline(page, "300 presses");
  assert.deepEqual(await steps(page), ["Button 1", "Button 2, 299 times"]);
  await tap(page, "Button 2");
  await page.reload();
  await page.getByRole("button", { name: "Light 2: 298" }).waitFor();
});

test("a forbidden press is explained, and a search can show that there is no plan", async (t) => {
  const page = await openPage(t, "board=110&lit-only&view=play&level=110");
  await tile(page, 1, 3).tap();
  await page.getByText("can't be pressed").waitFor();
  await headline(page, "Presses: 0");
  await page.evaluate(() => (location.hash = "board=000&lit-only&goal=on"));
  await headline(page, "No solution");
  await page.getByText("1 position").waitFor();
});
