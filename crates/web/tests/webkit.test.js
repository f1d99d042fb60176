// A smoke test in Safari's engine, through WebKitGTK's WebDriver.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { waitFor, withProgram } from "./display.js";
import { native, setup, temporaryFolder } from "./support.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `use` gets a function that opens an address, and one that runs a function in the page. */
async function withWebKit(use) {
  const port = await freePort();
  async function send(method, path, body) {
    const options = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(90_000) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, options);
    const { value } = await response.json();
    assert(response.ok, JSON.stringify(value));
    return value;
  }
  const driver = ["WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`];
  await withProgram(driver, { WEBKIT_DISABLE_COMPOSITING_MODE: "1" }, async () => {
    await waitFor("the driver", () => send("GET", "/status").catch(() => null));
    const { sessionId } = await send("POST", "/session", { capabilities: {} });
    const session = `/session/${sessionId}`;
    const open = (url) => send("POST", `${session}/url`, { url });
    const run = (script, ...args) =>
      send("POST", `${session}/execute/sync`, { script: `return (${script})(...arguments)`, args });
    try {
      await use(open, run);
    } finally {
      await send("DELETE", session);
    }
  });
}

/** Runs in the page. It clicks each element in turn, and returns the errors that this raises. */
function clickAll(selectors) {
  const errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  for (const selector of selectors) document.querySelector(selector).click();
  return errors;
}

const repeated = (count, ...selectors) => Array(count).fill(selectors).flat();

test("WebKit", (t) =>
  withWebKit(async (open, run) => {
    const headline = (text) =>
      waitFor(text, () => run((own) => document.querySelector("h2")?.textContent === own, text));
    const address = (part) => waitFor(part, () => run((own) => location.hash.includes(own), part));

    await t.test("the page solves a board, and follows 151 quick edits", async () => {
      await open(`${pathToFileURL(setup.page).href}#board=11111/11111/11111/11111/11111`);
      await headline("15 presses");
      assert.deepEqual(await run(clickAll, repeated(151, ".tile")), []);
      await address("board=01111/");
    });

    await t.test("a replay follows 152 quick steps", async () => {
      const file = join(temporaryFolder(t), "replay.html");
      const { status, stderr } = native("lights-out", ["explain", `--html=${file}`], "111/111/111");
      assert.equal(status, 0, stderr);
      await open(pathToFileURL(file).href);
      await waitFor("the replay", () =>
        run(() => document.querySelector("nav:not([hidden]) #next") !== null),
      );
      const clicks = [...repeated(75, "#next", "#back"), "#next", "#next"];
      assert.deepEqual(await run(clickAll, clicks), []);
      await address("step=3");
    });

    await t.test("a replay keeps its labels in view", async () => {
      const file = join(temporaryFolder(t), "replay.html");
      const input = native("afforestation", ["gen", "--size=50"]).stdout;
      assert.equal(native("afforestation", ["explain", `--html=${file}`], input).status, 0);
      await open(`${pathToFileURL(file).href}#step=4`);
      await waitFor("the replay", () => run(() => document.querySelector(".waiting") !== null));
      const offsets = await run(() => {
        const view = document.querySelector("section:not(.waiting) figure .scroller");
        const box = (selector) => view.querySelector(selector).getBoundingClientRect();
        view.style.maxHeight = "200px";
        view.scrollTo(0, 0);
        const edges = () => [
          box(".top.centre").y,
          box(".bottom.centre").y,
          box(".middle.left").x,
          box(".middle.right").x,
          box(".middle.centre").x,
          box(".middle.centre").y,
        ];
        const before = edges();
        view.scrollTo(50, 50);
        return edges().map((edge, index) => Math.round(before[index] - edge));
      });
      assert.deepEqual(offsets, [0, 0, 0, 0, 50, 50]);
    });
  }));
