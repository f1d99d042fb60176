// WebAssembly gives the native answer on every case in testdata, and refuses what the binary refuses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { native, setup } from "./support.js";

const { call, compile, start } = await import(pathToFileURL(setup.engine));
await start(await compile());

/** A string has no encoding, so the bytes are decoded as an editor would decode them. */
function readText(path) {
  const bytes = readFileSync(path);
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8", {
    ignoreBOM: true,
  }).decode(bytes);
}

function optionsOf(flags, folder) {
  const options = {};
  flags.forEach((flag, index) => {
    if (!flag.startsWith("--")) return;
    const name = flag.slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const next = flags[index + 1];
    options[name] = next === undefined || next.startsWith("--") ? true : next;
    if (["states", "k"].includes(name)) options[name] = Number(next);
    if (["goalBoard", "graph"].includes(name)) options[name] = readText(join(folder, next));
  });
  return options;
}

for (const { name: problem, cases } of setup.problems) {
  test(problem, () => {
    assert(cases.length > 0);
    for (const { name, input, options: flags } of cases) {
      const run = (...args) =>
        native(problem, [...args, ...flags], readFileSync(input), dirname(input));
      const request = { problem, text: readText(input), options: optionsOf(flags, dirname(input)) };
      const { status, stdout } = run("--json");
      if (name.startsWith("refused")) {
        assert.equal(status, 2, name);
        assert.throws(
          () => call("solve", request),
          (error) => "detail" in error,
          name,
        );
        continue;
      }
      assert.equal(call("solve", request).json, stdout, name);
      if (problem !== "lights-out")
        assert.equal(call("answer", request).output, run().stdout, name);
    }
  });
}

test("searches with many plans agree too", () => {
  for (const flags of [
    "--shape 39",
    "--shape 61",
    "--shape 34 --torus",
    "--shape 17 --states 3",
    "--shape 8 --states 6 --pattern square",
    "--shape 5x64 --pattern square",
  ].map((line) => line.split(" "))) {
    const [, side, ...rules] = flags;
    const text = native("lights-out", ["gen", "--kind=planted", `--size=${side}`, ...rules]).stdout;
    const request = { problem: "lights-out", text, options: optionsOf(rules) };
    assert.equal(
      call("solve", request).json,
      native("lights-out", ["--json", ...rules], text).stdout,
    );
  }
});
