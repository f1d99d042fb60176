// The package, installed in an empty folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { installPackage } from "./installed.js";
import { native } from "./support.js";

function lines(args, input) {
  const { stdout } = native("lights-out", [...args.split(" "), "--json"], input);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("the package", async (t) => {
  const cwd = installPackage(t);
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  write("user.js", 'export * from "hanten";');
  const { solve, levels, analyze, newGame } = await import(pathToFileURL(join(cwd, "user.js")));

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
    assert.deepEqual(
      await levels({ shape: 5, par: 8, skip: 9, unique: true, noShortcut: true }),
      lines("levels --shape 5 --par 8 --skip 9 --unique --no-shortcut"),
    );
  });

  await t.test("warns, and rejects bad input with an Error", async () => {
    const warnings = [];
    const onWarning = (message) => warnings.push(message);
    await solve("110100000", { onWarning });
    assert.equal((await levels({ shape: 5, par: 1, count: 10, onWarning })).length, 6);
    await levels({ shape: 5, par: 99, onWarning });
    assert.match(warnings[2], /the highest par is 15$/);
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

  await t.test("takes boards as arrays of states", async () => {
    const board = [
      [1, null, 0],
      [1, 1, 0],
    ];
    assert.deepEqual(await solve(board), lines("--states 2", "1_0/110")[0]);
    assert.deepEqual(
      await analyze(board, { onWarning: assert.fail }),
      lines("analyze", "1_0/110")[0],
    );
    assert.deepEqual(await levels(board, { par: 2 }), await levels("1_0/110", { par: 2 }));
    // A number is a state, even where a label looks like it.
    assert.equal((await solve([[3]], { labels: "12,3,6,9" })).count, 1);
    assert.equal((await solve([[10], [10]], { states: 12 })).count, 2);
    for (const bad of [
      [],
      [1, 0],
      [[1], [1, 0]],
      [[2]],
      [[-1]],
      [[0.5]],
      [[1, undefined]],
      [["1"]],
    ])
      await assert.rejects(newGame(bad), Error);
  });

  await t.test("holds a game", async () => {
    const game = await newGame([
      [1, 1, null],
      [1, 0, 0],
    ]);
    game.board[0][0] = 0;
    game.press(1, 2);
    assert.deepEqual(game.board, [
      [1, 1, null],
      [1, 1, 1],
    ]);
    for (const press of [[0, 2], [0, 3], [2, 0], [-1, 0], [0.5, 0], [0], [0, 0, -1], [0, 0, 0.5]])
      assert.throws(() => game.press(...press), Error);
    assert.deepEqual(
      [game.moves, game.undo(), game.undo(), game.isSolved()],
      [1, true, false, false],
    );
    assert.deepEqual(game.hint(), { row: 0, col: 0, times: 1, count: 1, optimal: true });
    game.press(0, 0);
    assert.deepEqual([game.isSolved(), game.hint()], [true, null]);
    assert.equal((await newGame("10")).hint(), null);
    const unlit = await newGame("011", { litOnly: true });
    assert.throws(() => unlit.press(0, 0), /is off/);
  });

  await t.test("gives hints that win in the fewest presses, under any rules", async () => {
    for (const [text, options] of [
      ["", { fill: "on", shape: "5x5" }],
      ["ab/bb", { symbols: "ab", goalSymbol: "a" }],
      ["120/012/201", { states: 5, twoWay: true, goal: "uniform" }],
      ["111/111/111", { litOnly: true }],
      ["3 6", { labels: "12,3,6,9", buttons: "a: x +1\nb: y +1\nc: x +1, y +1" }],
      ["[..] (0) (1) (0,1) {3,12}", { counters: true }],
      [" 1 1\n1 1 1\n 1 1", { pattern: "hex" }],
    ]) {
      const game = await newGame(text, options);
      const start = game.board;
      const { count } = await solve(text, options);
      assert(count > 0, text);
      for (let left = count; left > 0; left--) {
        const hint = game.hint();
        assert.equal(hint.count, left, text);
        game.press(hint.row, hint.col, hint.times);
      }
      assert(game.isSolved(), text);
      while (game.undo());
      assert.deepEqual(game.board, start);
    }
  });

  await t.test("has types", () => {
    write(
      "typed.ts",
      `import { levels, newGame, solve } from "hanten";
      const solution = await solve("1", { states: 3 });
      export const count: number = solution.solvable ? solution.count : solution.witness.length;
      export const par: number = (await levels({ shape: "5x5", par: 3 }))[0].par;
      export const ties: string | undefined = (await levels([[0, 0]], { par: 1 }))[0].ties;
      export const row: number | undefined = (await newGame([[1, null]])).hint()?.row;
      const lit = await solve("1", { litOnly: true });
      export const known: number | undefined = lit.solvable ? lit.steps?.[0].times : "searched" in lit ? lit.searched : lit.modulus;
      // @ts-expect-error
      await solve("1", { colours: 3 });`,
    );
    // The older resolution doesn't read `exports`.
    for (const module of ["nodenext", "es2022 --moduleResolution node10"]) {
      const flags = `--strict --noEmit --module ${module} --target es2022 typed.ts`.split(" ");
      execFileSync(resolve("node_modules/.bin/tsc"), flags, { cwd, stdio: "inherit" });
    }
  });
});
