// `cargo xtask browser` bundles this, so that a test can call every problem's solver.

export { call, start } from "../engine/call.ts";
export { compile } from "../engine/module.ts";
