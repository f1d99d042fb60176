// Nothing that a user has entered is lost.

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, headline, link, openPage, shownPlan, tab, tile } from "./game.js";
import { SCREENS } from "./support.js";

const TABS = ["Solve", "Play", "Rules", "Rules", "Paste", "Problems"];
const ACTIONS = 40;

/** Runs in the page. Works one of the controls in view, and says which. */
function act(random) {
  const controls = [
    ...document.querySelectorAll("#view :is(button, input, select, textarea)"),
  ].filter(
    (own) =>
      !own.closest("[hidden], [inert]") &&
      !own.readOnly &&
      own.type !== "file" &&
      own.textContent !== "Copy",
  );
  // Tiles would crowd out all the other controls.
  const wantsTile = random % 3 === 0;
  const kind = controls.filter((own) => own.matches(".tile") === wantsTile);
  const pool = kind.length > 0 ? kind : controls;
  const control = pool[(random >> 2) % pool.length];
  if (control.matches("button, [type=checkbox]")) {
    control.click();
  } else {
    const texts =
      control.type === "number" ? ["2", "3", "4"] : ["", "a,b,c", "3", "10/01", "1 2\n1 1"];
    const values = control.options ? [...control.options].map(({ value }) => value) : texts;
    control.value = values[(random >> 12) % values.length];
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
  }
}

/** All the work, as a reload would find it, but not the place. */
function work(page) {
  return page.evaluate(() => {
    dispatchEvent(new Event("beforeunload"));
    return { ...history.state.now, view: null, problem: null };
  });
}

/** What a person sees of the puzzle, the level or the problem, once no search is at work. */
async function sight(page) {
  await page.waitForFunction(() => !/Solving…|Making a level/.test(document.body.innerText));
  return page.evaluate(() => {
    const fields = document.querySelectorAll("#view textarea:not([readonly])");
    const tiles = document.querySelectorAll("#view .board .frame:not([hidden]) .tile");
    const states = [...tiles]
      .filter((own) => own.checkVisibility())
      .map((own) => own.ariaLabel.split(", the hint")[0]);
    return [
      document.querySelector(".summary")?.textContent,
      states,
      [...fields].map(({ value }) => value),
    ];
  });
}

/** Presses Undo or Redo until it has no more to do. */
function exhaust(page, id) {
  return page.evaluate((own) => {
    const button = document.getElementById(own);
    while (button.ariaDisabled !== "true") button.click();
  }, id);
}

for (const seed of [1, 2]) {
  test(`random actions can all be undone and redone, and their links open (seed ${seed})`, async (t) => {
    let state = seed;
    const random = () => (state = (state * 48271) % 0x7fffffff);
    const page = await openPage(t, "board=110/1_0/001&goal-board=001/0_0/000", SCREENS.desktop);
    const other = await page.context().newPage();
    const start = await work(page);
    let opened = 0;
    for (let action = 0; action < ACTIONS; action++) {
      if (random() % 3 === 0) await tab(page, TABS[random() % TABS.length]);
      await page.evaluate(act, random());
      await work(page);
      const { view = "solve", level } = await link(page);
      if (!(["solve", "problems"].includes(view) || level) || random() % 3 > 0) continue;
      const seen = await sight(page);
      await work(page);
      await other.goto("about:blank");
      await other.goto(page.url());
      await other.locator("nav [aria-current=page]").waitFor();
      assert.deepEqual(await sight(other), seen, page.url());
      assert.equal(other.url(), page.url());
      opened++;
    }
    assert(opened > 0);
    await tab(page, "Rules");
    const end = await work(page);
    assert.notDeepEqual(end, start);
    await exhaust(page, "undo");
    assert.deepEqual(await work(page), start);
    await exhaust(page, "redo");
    assert.deepEqual(await work(page), end);
  });
}

test("Ctrl+Z brings back what a smaller board dropped, after a reload too", async (t) => {
  const page = await openPage(t, "board=01_/102&states=3&view=rules", SCREENS.desktop);
  await click(page, "Columns: one less");
  await click(page, "States: one less");
  await page.reload();
  await page.locator(".cards").waitFor();
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  assert.deepEqual(await link(page), { board: "01_/102", states: "3", view: "rules" });
  await page.keyboard.press("Control+Shift+z");
  assert.equal((await link(page)).board, "01/10");
});

test("the ticks stay while the lights are only looked at", async (t) => {
  const page = await openPage(t, "board=110/101/011&done=0");
  await headline(page, "1 press left");
  await click(page, "Set the lights");
  await page.reload();
  await headline(page, "2 presses");
  await click(page, "Follow the plan");
  await headline(page, "1 press left");
});

test("a plan that is followed stays, though a search finds a better one", async (t) => {
  // Both presses change both cells, so two presses do nothing and none are needed.
  const page = await openPage(t, "board=00&done=0&plan=0,1");
  await headline(page, "1 press left");
  await page.reload();
  await headline(page, "1 press left");
  assert.equal(await shownPlan(page), "01");
});

test("a level outlasts Back and other rules, and its link holds nothing else", async (t) => {
  const level = "board=110/100/000&view=play&level=110/100/000";
  const page = await openPage(t, level);
  await tab(page, "Problems");
  await page.getByLabel("Input").fill("1 1\n5");
  await tab(page, "Play");
  await tile(page, 2, 2).tap();
  await page.goBack();
  await tab(page, "Rules");
  await click(page, "States: one more");
  await tab(page, "Play");
  await headline(page, "Presses: 1");
  assert.equal(page.url().split("#")[1], `${level}&moves=4`);
  await page.getByLabel("Par of the next level", { exact: true }).fill("1234567890");
  await page.keyboard.press("Enter");
  await page.reload();
  await headline(page, "Presses: 1");
});

test("each problem keeps its own texts", async (t) => {
  const page = await openPage(t, "problem=fliptile&input=1+1%0A1&output=1");
  await page.getByLabel("Problem", { exact: true }).selectOption("afforestation");
  assert.equal(await page.getByLabel("your own output").inputValue(), "");
  await page.reload();
  await page.getByLabel("Problem", { exact: true }).selectOption("fliptile");
  assert.equal(await page.getByLabel("Input").inputValue(), "1 1\n1");
  await page.getByText("Accepted").waitFor();
});

test("a link ends in a letter or a digit, and is shown if it can't be copied", async (t) => {
  const page = await openPage(t, "board=11/1_");
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await click(page, "Share");
  assert.match(await page.getByLabel("The text to copy").inputValue(), /#board=11\/1%5F$/);
});
