// The package, installed in an empty folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { native, setup, temporaryFolder } from "./support.js";

function lines(args, input) {
  const { stdout } = native("lights-out", [...args.split(" "), "--json"], input);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("the package", async (t) => {
  const cwd = temporaryFolder(t);
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  write("package.json", '{ "type": "module" }');
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", setup.package], { cwd });
  write("user.js", 'export * from "hanten";');
  const { solve, levels, analyze } = await import(pathToFileURL(join(cwd, "user.js")));

  await t.test("returns what the binary prints", async () => {
    assert.deepEqual(
      await solve("110/100/000", { states: 2 }),
      lines("--states 2", "110/100/000")[0],
    );
    assert.deepEqual(await solve("11\n10", { batch: true }), lines("--batch", "11\n10"));
    assert.deepEqual(
      await solve("", { fill: "on", shape: "4x4", all: true }),
      lines("--fill on --shape 4 --all")[0],
    );
    assert.deepEqual(
      await solve("ab", { symbols: "ab", goalSymbol: "b", timeLimit: 5 }),
      lines("--symbols ab --goal-symbol b", "ab")[0],
    );
    assert.deepEqual(await analyze({ shape: "5x5" }), lines("analyze --shape 5x5")[0]);
    assert.deepEqual(await analyze("0_0/000"), lines("analyze", "0_0/000")[0]);
  });

  await t.test("makes the same levels from a seed", async () => {
    for (const [shape, par, states] of [
      ["5x5", "3..15", 2],
      ["9x9", "35", 2],
      ["5x5", "24", 3],
    ]) {
      const made = await levels({ shape, par, states, count: 13, seed: 2n ** 60n });
      assert.deepEqual(
        made,
        lines(
          `levels --shape ${shape} --par ${par} --states ${states} --count 13 --seed ${2n ** 60n}`,
        ),
      );
    }
    assert.deepEqual(await levels("0_0/000", { par: 2 }), lines("levels --par 2", "0_0/000"));
  });

  await t.test("warns, and rejects bad input with an Error", async () => {
    const warnings = [];
    const onWarning = (message) => warnings.push(message);
    await solve("110100000", { onWarning });
    assert.equal((await levels({ shape: 5, par: 1, count: 10, onWarning })).length, 6);
    assert.match(warnings[0], /try { shape: "3x3" }/);
    assert.match(warnings[1], /no more exist/);

    await assert.rejects(solve("120"), {
      name: "Error",
      message: /line 1, column 2.*try { states: 3 }/,
    });
    await assert.rejects(solve("11", { colours: 3 }), /colours/);
    await assert.rejects(solve("11", { states: NaN }), /NaN/);
    await assert.rejects(solve("\ud800"), /line 1/);
    await assert.rejects(solve(), Error);
    await assert.rejects(levels({ shape: 5 }), /par/);
    assert.equal((await solve("1")).count, 1);
  });

  await t.test("has types", () => {
    write(
      "typed.ts",
      `import { levels, solve } from "hanten";
      const solution = await solve("1", { states: 3 });
      export const count: number = solution.solvable ? solution.count : solution.witness.length;
      export const par: number = (await levels({ shape: "5x5", par: 3 }))[0].par;
      // @ts-expect-error
      await solve("1", { colours: 3 });`,
    );
    const flags = "--strict --noEmit --module nodenext --target es2022 typed.ts".split(" ");
    execFileSync(resolve("node_modules/.bin/tsc"), flags, { cwd, stdio: "inherit" });
  });
});
