//! `cargo xtask browser`: the tests in `crates/web/tests`, of the page, the replays and the package.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::cmd;

use crate::toolchain::Toolchain;
use crate::verify::cases::cases;
use crate::web::{self, node};
use crate::workspace::{self, Profile, root};

/// The options of `browser`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Run only the files whose names contain this
    #[arg(default_value = "", hide_default_value = true)]
    word: String,
    /// The browser's command
    #[arg(long, value_name = "PROGRAM", default_value = "chromium")]
    chromium: PathBuf,
    /// Keep pictures of every view and of the replays in this folder
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
    #[command(flatten)]
    toolchain: Toolchain,
}

/// Runs the verb.
pub fn main(args: &Args) -> Result<()> {
    let chromium = node::find_chromium(&args.chromium)?;
    let built = web::build(&args.toolchain)?;
    let shell = node::shell()?;
    let engine = built.parts.join("engine.mjs");
    let bundle = node::esbuild(&shell, "tests/engine.js", &built.parts).arg("--format=esm");
    shell.write_file(&engine, bundle.read()?)?;

    let mut problems = Vec::new();
    for problem in workspace::build(Profile::Test, None)? {
        let cases = cases(&root().join("testdata").join(&problem.name))?;
        let cases: Value = cases
            .iter()
            .map(|case| json!({ "name": case.name, "input": case.input, "options": case.options }))
            .collect();
        problems.push(json!({ "name": problem.name, "binary": problem.binary, "cases": cases }));
    }
    let setup = json!({
        "chromium": chromium,
        "page": built.page,
        "package": built.package,
        "engine": engine,
        "problems": problems,
        "screenshots": args.screenshots.as_ref().map(std::path::absolute).transpose()?,
    });
    let setup_file = built.parts.join("tests.json");
    shell.write_file(&setup_file, setup.to_string())?;

    let mut files = shell.read_dir("tests")?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".test.js") && name.contains(&args.word)
    });
    files.first().context("no test file has that word in its name")?;
    let tests = cmd!(shell, "node --test --test-reporter=spec {files...}");
    Ok(tests.env("HANTEN_TESTS", setup_file).quiet().run()?)
}
