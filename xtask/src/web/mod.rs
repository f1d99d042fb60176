//! `cargo xtask web`: the page and the JavaScript package, from `crates/web`.

mod module;
pub(crate) mod node;
mod package;
mod page;

use std::path::PathBuf;

use anyhow::Result;

use crate::toolchain::Toolchain;
use crate::workspace;

/// The options of `web`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Then serve the page to this computer only, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve on
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
    #[command(flatten)]
    toolchain: Toolchain,
}

/// The files that [`build`] writes.
#[derive(Debug)]
pub struct Built {
    /// `index.html`.
    pub page: PathBuf,
    /// `hanten-VERSION.tgz`.
    pub package: PathBuf,
    /// The folder of the module and its bindings, from which more scripts can be bundled.
    pub(crate) parts: PathBuf,
}

/// Runs the verb.
pub fn main(args: &Args) -> Result<()> {
    let Built { page, package, .. } = build(&args.toolchain)?;
    println!("{}\n{}", page.display(), package.display());
    if args.serve {
        node::serve(&page.with_file_name(""), args.port)?;
    }
    Ok(())
}

/// Writes the page and the package into `target/web`.
pub fn build(toolchain: &Toolchain) -> Result<Built> {
    let target = workspace::target_folder()?;
    let folder = target.join("web");
    let parts = target.join("web-parts");
    let rust = toolchain.shell()?;
    let node = node::shell()?;
    module::build(&rust, &parts)?;
    let page = folder.join("index.html");
    node.write_file(&page, page::build(&node, &parts)?)?;
    let package = package::pack(&node, &parts, &folder)?;
    Ok(Built { page, package, parts })
}

/// Fails if a tool that [`build`] needs is missing, and says how to get it.
pub(crate) fn check_tools(toolchain: &Toolchain) -> Result<()> {
    toolchain.shell()?;
    node::shell()?;
    Ok(())
}
