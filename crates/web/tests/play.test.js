import assert from "node:assert/strict";
import { test } from "node:test";

import { click, headline, link, openPage, tile } from "./game.js";
import { native } from "./support.js";

test("a new level has the chosen par", async (t) => {
  const page = await openPage(t, "view=play&states=3&par=11");
  await page.getByText("Par 11", { exact: true }).waitFor();
  await click(page, "Par of the next level: one more");
  await click(page, "New level");
  await page.getByText("Par 12", { exact: true }).waitFor();
  const { level } = await link(page);
  assert.equal(JSON.parse(native("lights-out", ["--json", "--states=3"], level).stdout).count, 12);
});

test("undo, the counter, and hints from wherever you stand", async (t) => {
  const page = await openPage(t, "board=000/000/000&view=play&level=110/100/000");
  await tile(page, 3, 3).tap();
  await tile(page, 2, 2).tap();
  await click(page, "Undo");
  await page.reload();
  await headline(page, "Presses: 1");
  for (const left of ["2 presses", "1 press"]) {
    await click(page, "Hint");
    await page.getByText(`it takes ${left}.`).waitFor();
    await page.getByRole("button", { name: "the hint" }).tap();
  }
  await headline(page, "Solved in 3!");
  await page.getByText("2 presses over par").waitFor();
});

test("a par that no level has gets a message", async (t) => {
  const page = await openPage(t, "view=play&par=16");
  await page.locator(".message.error").waitFor();
  await headline(page, "No level yet");
});

test("the message about a par goes as the old level is played on", async (t) => {
  const page = await openPage(t, "board=000&view=play&level=110&par=9");
  await click(page, "New level");
  await page.locator(".message.error").waitFor();
  await tile(page, 1, 1).tap();
  await page.getByText("That is par.").waitFor();
});

test("a goal that is a picture is shown", async (t) => {
  const page = await openPage(t, "goal-board=01/00&view=play");
  const goal = page.getByRole("group", { name: "The goal" });
  await goal.getByRole("button", { name: "Row 1, column 2: on" }).waitFor();
});

test("the usual par gives way to one that is possible", async (t) => {
  const page = await openPage(t, "shape=3x5&pattern=row-column&view=play");
  await page.getByText(/^Par \d$/).waitFor();
});

test("a hint scrolls to its tile, and New level is above the tabs", async (t) => {
  const level = `${`${"0".repeat(60)}/`.repeat(58)}${"0".repeat(59)}1/${"0".repeat(58)}11`;
  const page = await openPage(t, `fill=off&shape=60&view=play&level=${level}`);
  await click(page, "Hint");
  const hint = page.getByRole("button", { name: "Row 60, column 60: on, the hint" });
  const frame = await page.locator(".frame").first().boundingBox();
  const { x, y } = await hint.boundingBox();
  assert(x < frame.x + frame.width && y < frame.y + frame.height);
  const another = await page.getByRole("button", { name: "New level" }).boundingBox();
  assert(another.y + another.height <= (await page.getByRole("navigation").boundingBox()).y);
});
