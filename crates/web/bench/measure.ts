// Times the page for `cargo xtask bench page`, and prints the seconds as JSON.
// Its arguments are the browser, the page, and the side of the board to prove.

import { pathToFileURL } from "node:url";

import { chromium, type Page } from "playwright-core";

const [executablePath, file = "", proofSide = ""] = process.argv.slice(2);

/** The default, the board of this range with the most plans, and the largest. */
const SIDES = [5, 19, 20];
const LARGEST_SIDE = 100;
const TAPS = 40;
const PROOFS = 9;

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;
}

async function open(page: Page, side: number | string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`${pathToFileURL(file).href}#fill=0&shape=${String(side)}`);
  await page.getByText("Proven the fewest").waitFor();
}

/** The milliseconds from a click until the answer is in the page and laid out. */
function timeClick(element: HTMLElement): Promise<number> {
  return new Promise((resolve) => {
    const status = document.querySelector(".status") ?? document.body;
    const observer = new MutationObserver(() => {
      if (/Solving|Searching/.test(status.textContent)) return;
      observer.disconnect();
      status.getBoundingClientRect();
      resolve(performance.now() - started);
    });
    observer.observe(status, { childList: true });
    const started = performance.now();
    element.click();
  });
}

async function frameMs(): Promise<number> {
  const frames = 30;
  const first = await new Promise(requestAnimationFrame);
  let last = first;
  for (let frame = 0; frame < frames; frame++) last = await new Promise(requestAnimationFrame);
  return (last - first) / frames;
}

/** Adds up the time from each request to a worker until its reply, in `performance` marks. */
function watchWorkers(): void {
  window.Worker = class extends Worker {
    override postMessage(message: unknown): void {
      if (typeof message === "string") {
        const start = performance.now();
        this.addEventListener(
          "message",
          ({ timeStamp: end }) => performance.measure("worker", { start, end }),
          { once: true },
        );
      }
      super.postMessage(message);
    }
  };
}

const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
await page.addInitScript(watchWorkers);

const taps = [];
for (const side of SIDES) {
  await open(page, side);
  const times = [];
  for (let tap = 0; tap < TAPS; tap++) {
    // A person taps a few times a second.
    await page.waitForTimeout(150);
    times.push(
      await page
        .locator(".tile")
        .nth((tap * 7) % side ** 2)
        .evaluate(timeClick),
    );
  }
  taps.push({ side, seconds: quantile(times, 0.9) / 1000 });
}
const frame = (await page.evaluate(frameMs)) / 1000;

await open(page, proofSide);
const proofs = [];
for (let proof = 0; proof < PROOFS; proof++) {
  await page.getByRole("button", { name: "Clear" }).evaluate(timeClick);
  // Drawing would compete with the worker.
  await page.waitForTimeout(500);
  await page.evaluate(() => {
    performance.clearMeasures();
  });
  await page.getByRole("button", { name: "Light all" }).evaluate(timeClick);
  await page.getByText("Proven the fewest").waitFor();
  const spans = await page.evaluate(() =>
    performance.getEntriesByName("worker").map(({ duration }) => duration),
  );
  proofs.push(spans.reduce((sum, span) => sum + span) / 1000);
}

await open(page, LARGEST_SIDE);
await page.evaluate(() => {
  const observer = new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries())
      performance.measure("task", { start: 0, duration });
  });
  observer.observe({ type: "longtask" });
});
for (const name of [
  "Light all",
  "Row 2, column 2",
  "Undo",
  "Follow the plan",
  "Rules",
  "Columns: one less",
  "Play",
  "Paste",
  "Solve",
]) {
  await page.getByRole("button", { name }).first().click();
  await page.waitForTimeout(1000);
}
// The browser reports no task of under 50 ms.
const block = await page.evaluate(() =>
  Math.max(50, ...performance.getEntriesByName("task").map(({ duration }) => duration)),
);
await browser.close();
console.log(JSON.stringify({ taps, frame, proof: quantile(proofs, 0.5), block: block / 1000 }));
