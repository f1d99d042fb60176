import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { click, openPage } from "./game.js";
import { assertFits, native, screenshot, setup, temporaryFolder } from "./support.js";

const answer = (page, text) =>
  page.waitForFunction((own) => document.querySelector("textarea[readonly]")?.value === own, text);

for (const { name } of setup.problems.filter((own) => own.name !== "lights-out")) {
  test(`${name}: each example gets the native answer, a replay and a verdict`, async (t) => {
    const page = await openPage(t, "view=problems");
    await page.getByLabel("Problem", { exact: true }).selectOption(name);
    const examples = await page.getByRole("group", { name: "Examples" }).getByRole("button").all();
    assert(examples.length > 0);
    for (const example of examples) {
      await example.click();
      const { stdout } = native(name, [], await page.getByLabel("Input").inputValue());
      await answer(page, stdout);
      const replay = page.getByTitle("The explanation, step by step").contentFrame();
      await replay.getByRole("button", { name: "Next" }).waitFor();
      await page.getByLabel("your own output").fill(stdout);
      await page.getByText("Accepted").waitFor();
    }
  });
}

test("a wrong output and a bad input get their reasons, and a reload keeps both", async (t) => {
  const page = await openPage(t, "problem=boxes-and-candies&input=3+3%0A2+2+2");
  await page.getByLabel("your own output").fill("0");
  await page.reload();
  await page.getByText("Wrong answer").waitFor();
  await page.getByText("too few").waitFor();
  await page.getByLabel("Input").fill("3 3\n2 x");
  await page.getByText("Line 2, column 3").waitFor();
});

test("a wrong output is drawn beside ours, as the command draws it", async (t) => {
  const input = "1 5\n1 0 0 0 1\n";
  const page = await openPage(t, `problem=fliptile&input=${encodeURIComponent(input)}`);
  const frame = page.getByTitle("Your output beside ours");
  const folder = temporaryFolder(t);
  for (const output of ["1 0 0 0 0", "1 0 1 1 0"]) {
    writeFileSync(join(folder, "out"), output);
    const { stdout } = native("fliptile", ["explain", "--output=out", "--html=-"], input, folder);
    const [, sentence] = /<section>\n<p>(.*)<\/p>/.exec(stdout);
    await page.getByLabel("your own output").fill(output);
    await frame.contentFrame().locator("section").getByText(sentence).waitFor();
    const main = (html) => /<main>.*<\/main>/s.exec(html)[0];
    assert.equal(main(await frame.getAttribute("srcdoc")), main(stdout));
  }
  await assertFits(page);
  await frame.scrollIntoViewIfNeeded();
  await screenshot(page, "problems-output");
  await page.getByLabel("your own output").fill("0 1 1 0 1");
  await page.getByText("Accepted").waitFor();
  assert.equal(await frame.count(), 0);
});

test("an input that is too long for an address survives a reload", async (t) => {
  const page = await openPage(t, "problem=boxes-and-candies");
  await page.getByLabel("Input").fill(`100000 1\n${"1 ".repeat(100_000)}`);
  await answer(page, "50000\n");
  await page.reload();
  await answer(page, "50000\n");
});

test("a stopped search keeps its answer, and can go on", async (t) => {
  const { stdout } = native("afforestation", ["gen", "--kind=planted", "--size=99", "--seed=1"]);
  const page = await openPage(t, "problem=afforestation");
  await page.getByLabel("Input").fill(stdout);
  await page.getByText("The search goes on.").waitFor();
  await click(page, "Stop the search");
  assert.doesNotMatch(await page.getByText("not proven").first().innerText(), /time limit|nullity/);
  await click(page, "Search on");
  await page.getByText("The search goes on.").waitFor();
});
