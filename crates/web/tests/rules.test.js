import assert from "node:assert/strict";
import { test } from "node:test";

import { click, link, openPage, shownPlan, tab, tile } from "./game.js";
import { native } from "./support.js";

const PRESETS = [
  "Classic",
  "Three states",
  "4×4 torus",
  "Knight’s moves",
  "Row and column",
  "Hexagon",
  "Ring of cubes",
];

test("each preset has the plan that its link has as flags", async (t) => {
  const page = await openPage(t);
  for (const name of PRESETS) {
    await tab(page, "Rules");
    await click(page, name);
    await page.getByText("Proven the fewest").waitFor();
    const { board, ...rules } = await link(page);
    const flags = Object.entries(rules).map(([flag, value]) =>
      value ? `--${flag}=${value}` : `--${flag}`,
    );
    const { presses } = JSON.parse(native("lights-out", ["--json", ...flags], board).stdout);
    assert.equal(await shownPlan(page), presses.join("").replace(/\D/g, ""), name);
  }
});

test("the rules of a grid change, and the lights stay", async (t) => {
  const page = await openPage(t, "board=110/100/001&view=rules");
  for (const name of ["Columns: one more", "Rows: one less", "States: one more"])
    await click(page, name);
  await page.getByLabel("Edges wrap around").check();
  await tile(page, 2, 2).tap();
  await page.getByRole("button", { name: "1 up: changes", exact: true }).tap();
  await page.getByLabel("Goal", { exact: true }).selectOption("All state 2");
  const pattern = "00000/00000/01110/00100/00000";
  assert.deepEqual(await link(page), {
    board: "1100/1_00",
    states: "3",
    torus: "",
    pattern,
    goal: "2",
    view: "rules",
  });

  await page.getByLabel("Goal", { exact: true }).selectOption("A picture");
  await page.getByRole("button", { name: "Row 1, column 2: state 0" }).tap();
  await click(page, "Columns: one less");
  assert.equal((await link(page))["goal-board"], "010/0_0");
  await page.getByLabel("Pattern").selectOption("Hex");
  assert.equal((await link(page)).pattern, "hex");
});

test("buttons are wired to lights", async (t) => {
  const page = await openPage(t, "board=10&view=rules");
  await click(page, "Buttons and wires");
  for (const name of ["Lights", "Lights", "Buttons", "Buttons", "Buttons"])
    await click(page, `${name}: one less`);
  await click(page, "Button 2 does not change light 1");
  assert.match((await link(page)).board, /^\[(100|#\.\.)\] \(0\) \(0,1\)$/);
});

test("a size past the limit is refused, and nothing is lost", async (t) => {
  const page = await openPage(t, "board=10/01&view=rules");
  await page.getByLabel("Rows", { exact: true }).fill("101");
  await page.keyboard.press("Enter");
  await page.getByText("the limit here is 100x100").waitFor();
  assert.equal(await page.getByLabel("Rows", { exact: true }).inputValue(), "2");
  assert.equal((await link(page)).board, "10/01");
});

test("lights and missing cells stay, to and from hex and as a hex board grows", async (t) => {
  const page = await openPage(t, "board=011/1_0&goal-board=001/0_1&view=rules");
  await page.getByLabel("Pattern").selectOption("Hex");
  assert.equal((await link(page)).board, "0_1_1_/_1___0");
  await click(page, "Rows: one more");
  await page.getByLabel("Pattern").selectOption("Plus");
  await page.getByText("1 missing cell").waitFor();
  const { board, "goal-board": goal } = await link(page);
  assert.deepEqual([board, goal], ["011/1_0/000", "001/0_1/000"]);

  await page.evaluate(() => (location.hash = "board=_1_0_/0_1_1&pattern=hex&view=rules"));
  await page.getByText("2×3 · hex").waitFor();
  await click(page, "States: one more");
  assert.equal((await link(page)).board, "_1_0_/0_1_1");
  await click(page, "Columns: one less");
  assert.equal((await link(page)).board, "_1_0/0_1_");
});

test("a count that is out of range gets a message about that count", async (t) => {
  const page = await openPage(t, "board=[1] (0)&view=rules");
  await click(page, "Buttons: one less");
  await page.getByText("Buttons: a whole number from 1 up").waitFor();
  await page.getByLabel("Lights", { exact: true }).fill("101");
  await page.keyboard.press("Enter");
  await page.locator("#toast").getByText("is 100x100").waitFor();
});
