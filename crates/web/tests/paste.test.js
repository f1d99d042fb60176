import assert from "node:assert/strict";
import { test } from "node:test";

import { click, headline, link, openPage, tab } from "./game.js";
import { SCREENS } from "./support.js";

const paste = (page, text) => page.getByLabel("A picture, a matrix").fill(text);
const suggestion = (page) => page.getByRole("button", { name: /^Try/ }).first();

test("a matrix from code is read, and copied back as text", async (t) => {
  const page = await openPage(t, "view=paste", {
    ...SCREENS.phone,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await paste(page, "board = np.array([[1, 1], [1, 0]])");
  await page.reload();
  await click(page, "Use this board");
  await headline(page, "1 press");
  await tab(page, "Paste");
  await click(page, "Copy");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "11\n10\n");
});

for (const [kind, text, expected] of [
  ["error", "120/000", { board: "120/000", states: "3" }],
  ["error", "ooo\noXo", { board: /^(000\/010|111\/101)$/ }],
  ["warning", "110100000", { board: "110/100/000" }],
  ["warning", "11\n10\n\n01\n00", { board: "11/10" }],
  ["error", "A -> B\nB -> C", { board: "111", graph: "A -> B\nB -> C" }],
]) {
  test(`the suggestion for ${JSON.stringify(text)} can be followed`, async (t) => {
    const page = await openPage(t, "view=paste");
    await paste(page, text);
    await page.locator(`.message.${kind}`).waitFor();
    await suggestion(page).click();
    await click(page, "Use this board");
    const found = await link(page);
    assert.deepEqual(Object.keys(found), Object.keys(expected));
    for (const [name, value] of Object.entries(expected)) {
      (value instanceof RegExp ? assert.match : assert.equal)(found[name], value);
    }
  });
}

test("pasted markup stays text", async (t) => {
  const page = await openPage(t, "view=paste");
  await paste(page, "<img src=x onerror=alert(1)>\n10");
  await page.locator(".message pre").getByText("<img").first().waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

test("the options for reading stay with the text that was used", async (t) => {
  const page = await openPage(t, "view=paste");
  await page.getByLabel("A picture").fill("1233");
  await click(page, "Try states: 3, symbols: 123");
  await click(page, "Use this board");
  await tab(page, "Paste");
  await page.getByText("Read a 1×4 board: 3 states").waitFor();
  await page.goBack();
  await page.goBack();
  await page.getByText("Read a 1×4 board: 3 states").waitFor();
});

for (const [rules, text, advice, board] of [
  ["states=3", "2x1:d,c", "can be read without “states: 3”", "2x1:d,c"],
  ["states=3&goal-board=12/00", "110/100/000", "can be read without “goal picture", "110/100/000"],
]) {
  test(`the last puzzle's ${rules} is named, and can be dropped`, async (t) => {
    const page = await openPage(t, `${rules}&view=paste`);
    await paste(page, text);
    await page.getByText(advice).waitFor();
    await click(page, "Read with plain rules");
    await click(page, "Use this board");
    assert.deepEqual(await link(page), { board });
  });
}

test("a board is not silently cut up by the options of a batch", async (t) => {
  const page = await openPage(t, "view=paste");
  await paste(page, "11\n10\n\n01\n00");
  await suggestion(page).click();
  await click(page, "Use this board");
  await tab(page, "Paste");
  await paste(page, "1100\n1000\n0000\n0000");
  await page.getByText("is read differently without").waitFor();
});
