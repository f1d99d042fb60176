// The package, installed in an empty folder.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { setup, temporaryFolder } from "./support.js";

/** @type {(t: import("node:test").TestContext) => string} */
export function installPackage(t) {
  const cwd = temporaryFolder(t);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", setup.package], { cwd });
  return cwd;
}
