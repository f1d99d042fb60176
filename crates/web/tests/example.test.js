// The game in docs/examples, served with the installed package as the manual says.

import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { installPackage } from "./installed.js";
import { assertAccessible, assertFits, native, screenshot, visit } from "./support.js";

/** @type {(t: import("node:test").TestContext, folder: string) => Promise<string>} */
async function serve(t, folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const body = await readFile(join(folder, pathname)).catch(() => null);
    const type = pathname.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("the example is a game that can be won in par", async (t) => {
  const folder = installPackage(t);
  cpSync("../../docs/examples", folder, { recursive: true });
  // The first tab may load nothing but itself, and the example has three files.
  const page = await (await visit(t, "about:blank")).context().newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.clock.setFixedTime("2026-01-11T12:00:00Z");
  await page.goto(`${await serve(t, folder)}/game.html`);

  const tiles = page.locator("#board button");
  const lights = () => tiles.evaluateAll((all) => all.map((it) => +(it.ariaPressed === "true")));
  const click = (name) => page.getByRole("button", { name, exact: true }).click();
  await tiles.first().waitFor();
  const start = await lights();
  const flags = "levels --shape 5x5 --par 8 --unique --no-shortcut --skip 10".split(" ");
  assert.equal(start.join(""), native("lights-out", flags).stdout.replace(/\D/g, ""));

  await click("Row 1, column 2");
  const toggled = start.map((state, cell) => ([0, 1, 2, 6].includes(cell) ? 1 - state : state));
  assert.deepEqual(await lights(), toggled);
  await click("Undo");
  assert.deepEqual(await lights(), start);

  await click("Hint");
  await assertAccessible(page);
  await assertFits(page);
  await screenshot(page, "example");
  for (let press = 0; press < 8; press++) {
    await click("Hint");
    await page.locator(".hint").click();
  }
  assert.deepEqual(await lights(), Array(25).fill(0));
  assert.equal(await page.getByRole("status").textContent(), "Solved! Presses: 8. Par: 8.");
  assert.deepEqual(errors, []);
});
