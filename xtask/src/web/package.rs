//! The JavaScript package, as an archive that npm installs.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::node::{NPM, esbuild};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Packs the package into `folder`, and returns the archive's path.
pub(super) fn pack(shell: &Shell, parts: &Path, folder: &Path) -> Result<PathBuf> {
    let stage = tempfile::tempdir()?;
    let stage = stage.path();
    let script =
        esbuild(shell, "package/index.ts", parts).args(["--format=esm", "--target=es2022"]);
    shell.write_file(stage.join("index.js"), script.read()?)?;
    let types = stage.join("types");
    cmd!(shell, "{NPM} exec --no -- tsc --project package/tsconfig.build.json --outDir {types}")
        .quiet()
        .run()?;
    shell.copy_file("package/README.md", stage)?;
    let manifest = shell.read_file("package/manifest.json")?.replace("VERSION", VERSION);
    shell.write_file(stage.join("package.json"), manifest)?;
    cmd!(shell, "{NPM} pack --silent --pack-destination {folder} {stage}").read()?;
    Ok(folder.join(format!("hanten-{VERSION}.tgz")))
}
