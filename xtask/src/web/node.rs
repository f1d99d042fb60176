//! The tools from npm.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use super::module::{BINDINGS, PACKED};
use crate::workspace;

/// On Windows, npm is a script.
pub(crate) const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// A shell in `crates/web`, with the tools of its `package-lock.json` installed.
pub(crate) fn shell() -> Result<Shell> {
    let shell = workspace::shell()?;
    shell.change_dir("crates/web");
    cmd!(shell, "{NPM} --version")
        .read()
        .context("this needs Node.js 20 or later, with npm; get it from https://nodejs.org")?;
    let lock = shell.read_file("package-lock.json")?;
    let installed = "node_modules/.installed-lock";
    if shell.read_file(installed).ok().as_ref() != Some(&lock) {
        cmd!(shell, "{NPM} ci --ignore-scripts --no-audit --no-fund").run()?;
        shell.write_file(installed, lock)?;
    }
    Ok(shell)
}

/// The command that bundles `entry` with all that it imports, the module in `parts` included.
pub(crate) fn esbuild<'a>(shell: &'a Shell, entry: &str, parts: &Path) -> Cmd<'a> {
    cmd!(shell, "{NPM} exec --no -- esbuild {entry} --bundle --log-level=warning")
        .arg(format!("--alias:hanten-bindings={}", parts.join(BINDINGS).display()))
        .arg(format!("--alias:hanten-module={}", parts.join(PACKED).display()))
}

/// Serves `folder` on loopback, with the server that esbuild has.
pub(super) fn serve(folder: &Path, port: u16) -> Result<()> {
    let shell = shell()?;
    Ok(cmd!(shell, "{NPM} exec --no -- esbuild --watch=forever")
        .arg(format!("--servedir={}", folder.display()))
        .arg(format!("--serve=127.0.0.1:{port}"))
        .quiet()
        .run()?)
}

/// The full path of the browser `program`, which playwright needs.
pub(crate) fn find_chromium(program: &Path) -> Result<PathBuf> {
    let path = which::which(program).with_context(|| {
        format!("there is no {}; on Debian, run `apt install chromium`", program.display())
    })?;
    Ok(std::path::absolute(path)?)
}
