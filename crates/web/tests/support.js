// What the tests share. `cargo xtask browser` builds everything, and says where it is.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

assert(process.env.HANTEN_TESTS, "run these tests with `cargo xtask browser`");
export const setup = JSON.parse(readFileSync(process.env.HANTEN_TESTS, "utf8"));

export const SCREENS = {
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true },
  desktop: { viewport: { width: 1200, height: 800 } },
};

/** Runs a problem's native binary. */
export function native(problem, args, input = "", cwd = undefined) {
  const { binary } = setup.problems.find(({ name }) => name === problem);
  return spawnSync(binary, args, { input, cwd, encoding: "utf8", maxBuffer: 1 << 28 });
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "hanten-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

let launched;
after(async () => (await launched)?.close());

/** Opens `url` for the test `t`, which then fails if the page logs anything or loads anything. */
export async function visit(t, url, options = SCREENS.phone) {
  const browser = await (launched ??= chromium.launch({ executablePath: setup.chromium }));
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => {
    const isOwn = request.url().split("#")[0] === url.split("#")[0];
    if (!isOwn && !request.url().startsWith("blob:")) faults.push(`it loads ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ iframes: false, preload: false }),
  );
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, []);
}

export async function assertFits(page) {
  const spare = await page.evaluate(() => {
    const { clientWidth, scrollWidth } = document.documentElement;
    return clientWidth - scrollWidth;
  });
  assert(spare >= 0, "the page is wider than the screen");
}

export async function screenshot(page, name) {
  if (!setup.screenshots) return;
  await page.screenshot({ path: join(setup.screenshots, `${name}.png`), animations: "disabled" });
}
