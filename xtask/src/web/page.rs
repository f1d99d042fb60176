//! The page, as one file that loads nothing else.

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use super::node::esbuild;

/// The first versions that have all that the page uses.
/// Safari before 17.2 has faults in WebAssembly's vector code.
const BROWSERS: &str = "--target=chrome111,firefox119,safari17.2";

/// The page's HTML.
pub(super) fn build(shell: &Shell, parts: &Path) -> Result<String> {
    let bundle = |entry| esbuild(shell, entry, parts).args(["--minify", BROWSERS]);
    let worker = parts.join("worker.txt");
    shell.write_file(&worker, bundle("engine/worker.ts").read()?)?;
    let script = bundle("page/main.ts")
        .arg(format!("--alias:hanten-worker={}", worker.display()))
        .arg("--loader:.in=text")
        .read()?;
    let style = bundle("page/style/index.css").read()?;
    Ok(shell
        .read_file("page/index.html")?
        .replacen("<!-- style -->", &format!("<style>{style}</style>"), 1)
        .replacen("<!-- script -->", &format!("<script>{script}</script>"), 1))
}
