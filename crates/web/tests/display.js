// Running desktop programs on a virtual screen.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 90_000;

/** Calls `look` until it gives something, and returns that. */
export async function waitFor(what, look) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const found = await look();
    if (found) return found;
    assert(Date.now() < deadline, `gave up waiting for ${what}`);
    await sleep(200);
  }
}

/** Runs a program on a screen and with a home of its own. `use` gets their environment. */
export async function withProgram([program, ...args], settings, use) {
  const home = mkdtempSync(join(tmpdir(), "hanten-"));
  const children = [];
  async function start(command, flags, options) {
    const child = spawn(command, flags, options);
    await once(child, "spawn").catch(() =>
      assert.fail(`there is no ${command}; see docs/architecture.md`),
    );
    children.unshift({ child, exit: once(child, "exit") });
    return child;
  }
  try {
    const flags = [
      "-displayfd",
      "1",
      "-screen",
      "0",
      "1000x800x24",
      "-nolisten",
      "tcp",
      "-noreset",
    ];
    const server = await start("Xvfb", flags, { stdio: ["ignore", "pipe", "ignore"] });
    let number = "";
    server.stdout.on("data", (text) => (number += text));
    await waitFor("Xvfb", () => number.endsWith("\n"));
    const env = {
      PATH: `${process.env.PATH}:/usr/games`,
      HOME: home,
      DISPLAY: `:${number.trim()}`,
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      GSETTINGS_BACKEND: "memory",
      NO_AT_BRIDGE: "1",
      ...settings,
    };
    await start(program, args, { env, stdio: "ignore" });
    return await use(env);
  } finally {
    for (const { child, exit } of children) {
      child.kill();
      await exit;
    }
    rmSync(home, { recursive: true, maxRetries: 10 });
  }
}
