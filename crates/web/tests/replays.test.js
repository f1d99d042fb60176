// The pages that `explain --html` writes.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  assertAccessible,
  assertFits,
  native,
  screenshot,
  SCREENS,
  setup,
  temporaryFolder,
  visit,
} from "./support.js";

/** Each input is given this name, which the page must show as text. */
const FILE_NAME = "<img src=x>.in";

const ALL_SCREENS = {
  ...SCREENS,
  "turned phone": { viewport: { width: 844, height: 340 }, hasTouch: true },
};

/** The flags may name `files`, which are given by name and content. */
function openReplay(t, problem, input, flags = [], screen = SCREENS.phone, files = {}) {
  const folder = temporaryFolder(t);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  writeFileSync(join(folder, FILE_NAME), input);
  const { status, stderr } = native(
    problem,
    ["explain", FILE_NAME, "--html=page.html", ...flags],
    "",
    folder,
  );
  assert.equal(status, 0, stderr);
  return visit(t, pathToFileURL(join(folder, "page.html")).href, screen);
}

const generate = (problem, flags) => native(problem, ["gen", ...flags.split(" ")]).stdout;
const press = (page, name) => page.getByRole("button", { name }).click();

/** The numbers of the steps that are visible. */
function shown(page) {
  return page
    .locator("section")
    .evaluateAll((steps) => steps.flatMap((step, index) => (step.offsetHeight ? [index + 1] : [])));
}

/** The row and column of each ring in the last step's first picture, counted from 1. */
function rings(page) {
  return page.evaluate(() => {
    const path = document.querySelector("section:last-child figure:first-of-type .ring");
    const starts = [...(path?.getAttribute("d") ?? "").matchAll(/M(\d+) (\d+)/g)];
    return starts.map(([, x, y]) => [Math.ceil(y / 32), Math.ceil(x / 32)]);
  });
}

function pressedCells(rows) {
  return rows.flatMap((digits, row) =>
    [...digits].flatMap((digit, col) => ("0_".includes(digit) ? [] : [[row + 1, col + 1]])),
  );
}

/** Runs in the page. It says what a reader has in sight of the current step. */
function inSight() {
  const step = document.querySelector("section:not(.waiting)");
  const sentence = step.querySelector("p").getBoundingClientRect();
  const sizes = [...step.querySelectorAll("text")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
  );
  // The routes start with an arrow, and all other action has a ring.
  const picture = step.querySelector("figure");
  const path = picture?.querySelector(".ring") ?? picture?.querySelector(".arrow");
  const starts = [...(path?.getAttribute("d") ?? "").matchAll(/M(\d+) (\d+)/g)];
  const isSeen = ([, x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
    return picture.contains(document.elementFromPoint(point.x, point.y));
  };
  const isUncovered = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const found = document.elementFromPoint(x + width / 2, y + height / 2);
    return (element.closest("svg") ?? element).contains(found);
  };
  // The panes at the edges have the labels, and the parities.
  const edges = [...(picture?.querySelectorAll("svg:not(.middle.centre)") ?? [])];
  const labels = edges.map((pane) => [...pane.querySelectorAll("text")]);
  const misleads = (figure) => {
    const view = figure.querySelector(".scroller");
    const hidden = [view.scrollWidth - view.clientWidth, view.scrollHeight - view.clientHeight];
    return Math.max(...hidden) > 1 !== figure.innerText.includes("Cut off");
  };
  return {
    hasSentence:
      sentence.top >= 0 && sentence.bottom <= innerHeight && isUncovered(step.querySelector("p")),
    missesAxis: labels.some((texts) => texts.length > 0 && !texts.some(isUncovered)),
    hidesCut: [...step.querySelectorAll("figure")].some(misleads),
    hasSmallText: sizes.some((size) => size < 10.99),
    missesAction:
      starts.length > 0 && !starts.slice(0, path.matches(".arrow") ? 1 : Infinity).some(isSeen),
  };
}

async function readEveryStep(page) {
  const count = await page.locator("section").count();
  for (let step = 1; step <= count; step++) {
    assert.deepEqual(await shown(page), [step]);
    await assertFits(page);
    assert.deepEqual(
      await page.evaluate(inSight),
      {
        hasSentence: true,
        missesAxis: false,
        hidesCut: false,
        hasSmallText: false,
        missesAction: false,
      },
      `step ${step}`,
    );
    await page.keyboard.press("ArrowRight");
  }
  assert.deepEqual(await shown(page), [count]);
}

for (const { name: problem, cases } of setup.problems) {
  for (const { name, input, options } of cases.filter((own) => own.name.includes("showcase"))) {
    test(`${problem} ${name} ends at the solver's answer`, async (t) => {
      const text = readFileSync(input);
      const page = await openReplay(t, problem, text, options);
      assert.equal(await page.locator("h1").innerText(), `${problem}: ${FILE_NAME}`);
      await readEveryStep(page);
      await assertAccessible(page);
      await screenshot(page, `replay-${problem}-${name}`);

      const evidence = JSON.parse(native(problem, ["--json", ...options], text).stdout);
      const answer = String(evidence.count ?? native(problem, options, text).stdout).trim();
      for (const step of ["first", "last"]) {
        const sentence = await page.locator("section > p")[step]().textContent();
        const words = sentence.split(/[ .,:]/);
        assert(
          answer.split(" ").every((value) => words.includes(value)),
          `${answer}: ${sentence}`,
        );
      }
      const expected = evidence.presses ? pressedCells(evidence.presses) : evidence.cells;
      if (expected) assert.deepEqual(await rings(page), expected);
    });
  }
}

for (const [problem, flags] of [
  ["block-the-block-puzzle", "--size 50"],
  ["lights-out", "--size 50 --seed 1"],
  ["face-the-right-way", "--size 60 --kind all-backward"],
  ["afforestation", "--size 1000"],
  ["afforestation", "--size 1000 --kind few-summons --seed 1"],
  ["fliptile", "--size 100 --kind few-flips --seed 2"],
  ["boxes-and-candies", "--size 1000"],
]) {
  for (const [screen, options] of Object.entries(ALL_SCREENS)) {
    test(`${problem} ${flags} can be read on a ${screen}`, async (t) => {
      const page = await openReplay(t, problem, generate(problem, flags), [], options);
      await readEveryStep(page);
      await screenshot(page, `replay-${problem}${flags.replaceAll(" ", "")}-${screen}`);
    });
  }
}

test("a graph has its edges, and all its names and presses fit a phone", async (t) => {
  const edges = ["hall kitchen", "hall study", "study porch", "porch mudroom", "mudroom hall"];
  const files = { house: [...edges, "mudroom woodshed"].join("\n") };
  const page = await openReplay(t, "lights-out", "111111", ["--graph=house"], undefined, files);
  await readEveryStep(page);
  await screenshot(page, "replay-graph");
  const picture = page.locator("section:last-child figure");
  assert.doesNotMatch(await picture.innerText(), /Cut off/);
  const drawn = await picture.evaluate((figure) => {
    const { left, right } = figure.querySelector("svg").getBoundingClientRect();
    const names = [...figure.querySelectorAll("text")].filter((name) => {
      const box = name.getBoundingClientRect();
      return box.left >= left && box.right <= right;
    });
    const nameAt = (x, y) => {
      const distance = (name) => Math.hypot(name.getAttribute("x") - x, name.getAttribute("y") - y);
      return names.toSorted((a, b) => distance(a) - distance(b))[0].textContent;
    };
    const paths = figure.querySelector(".edges").getAttribute("d").split("M").slice(1);
    const ends = paths.map((path) => path.match(/\d+/g));
    return ends.map((own) => [nameAt(...own), nameAt(...own.slice(-2))].sort().join(" "));
  });
  const given = files.house.split("\n").map((edge) => edge.split(" ").sort().join(" "));
  assert.deepEqual(drawn.sort(), given.sort());
});

for (const [screen, options] of Object.entries(ALL_SCREENS)) {
  test(`on a ${screen}, an output's picture scrolls to the tile that is left wrong`, async (t) => {
    const grid = (isOne) =>
      Array.from({ length: 40 }, (_, row) =>
        Array.from({ length: 40 }, (_, col) => Number(isOne(row, col))).join(" "),
      ).join("\n");
    const files = { out: grid((row, col) => row === 35 && col === 37) };
    const input = `40 40\n${grid(() => false)}`;
    const page = await openReplay(t, "fliptile", input, ["--output=out"], options, files);
    await readEveryStep(page);
    await assertAccessible(page);
    assert.match(await page.locator("section > p").innerText(), /row 35, column 38 is now black/);
    const isSeen = await page.locator("figure .cross").evaluate((path) => {
      const [, x, y] = /M(\d+) (\d+)/.exec(path.getAttribute("d"));
      const point = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
      return path.closest("svg").contains(document.elementFromPoint(point.x, point.y));
    });
    assert(isSeen);
  });
}

test("the controls, the links to steps, and printing", async (t) => {
  const page = await openReplay(t, "lights-out", "11111/11111/11111/11111/11111");
  const last = await page.locator("section").count();
  for (const [key, step] of [
    ["ArrowLeft", 1],
    ["End", last],
    ["ArrowLeft", last - 1],
    ["Home", 1],
  ]) {
    await page.keyboard.press(key);
    assert.deepEqual(await shown(page), [step]);
  }
  await page.getByRole("slider").fill("4");
  await press(page, "Next");
  await press(page, "Next");
  await press(page, "Back");
  assert.match(page.url(), /#step=5$/);
  await page.reload();
  assert.deepEqual(await shown(page), [5]);
  await page.emulateMedia({ media: "print" });
  assert.equal((await shown(page)).length, last);
});

test("Play goes to the end, at no more than 200 words a minute", async (t) => {
  const page = await openReplay(t, "fliptile", "2 2\n1 1\n1 0\n");
  await page.evaluate(() => {
    window.delays = [];
    window.setTimeout = (call, delay) => (window.delays.push(delay), queueMicrotask(call));
  });
  await press(page, "Play");
  const sentences = await page.locator("section > p").allTextContents();
  assert.deepEqual(await shown(page), [sentences.length]);
  const delays = await page.evaluate(() => window.delays);
  assert.equal(delays.length, sentences.length - 1);
  delays.forEach((delay, step) =>
    assert(sentences[step].split(" ").length / (delay / 60_000) <= 200),
  );
});

test("“As text” stays open, and the arrow keys scroll it", async (t) => {
  const page = await openReplay(t, "fliptile", generate("fliptile", "--size 20"));
  await page.getByText("As text").first().click();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await shown(page), [1]);
  assert(
    (await page
      .locator("details .scroller")
      .first()
      .evaluate((own) => own.scrollLeft)) > 0,
  );
  await press(page, "Next");
  assert(await page.locator("section:not(.waiting) pre").isVisible());
});

test("two routes along one way are drawn apart, in two colours", async (t) => {
  const page = await openReplay(t, "block-the-block-puzzle", "b..$\n");
  await page.keyboard.press("End");
  const arrows = await page
    .locator("section:last-child figure .arrow")
    .evaluateAll((paths) => paths.map((path) => [path.getAttribute("stroke"), path.getBBox().y]));
  assert.equal(arrows.length, 2);
  assert(arrows[0][0] !== arrows[1][0] && Math.abs(arrows[0][1] - arrows[1][1]) > 8);
});
