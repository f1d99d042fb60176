//! The solvers as a WebAssembly module.

use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use xshell::{Shell, cmd};

use crate::toolchain::{self, TARGET};

/// The script that calls the module, and the module itself, gzipped and then in base 64.
pub(super) const BINDINGS: &str = "hanten_web.js";
pub(super) const PACKED: &str = "module.txt";

/// Writes [`BINDINGS`] and [`PACKED`] into `parts`.
pub(super) fn build(shell: &Shell, parts: &Path) -> Result<()> {
    // Every browser that can run the page has vector instructions.
    let flags = "['-Ctarget-feature=+simd128', '--cfg=hanten_strings_only']";
    let flags = format!("target.{TARGET}.rustflags = {flags}");
    cmd!(shell, "cargo build --locked --package hanten-web --profile web --target {TARGET}")
        .args(["--config", &flags])
        .quiet()
        .run()?;
    let built = toolchain::built_folder()?.join("web/hanten_web.wasm");
    cmd!(shell, "cargo run --quiet --locked --manifest-path xtask/bindgen/Cargo.toml")
        .args([&built, parts])
        .quiet()
        .run()?;

    let packed = shell.read_binary_file(parts.join("hanten_web_bg.wasm.gz"))?;
    Ok(shell.write_file(parts.join(PACKED), BASE64_STANDARD.encode(packed))?)
}
