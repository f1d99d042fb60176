//! `cargo xtask dist`: an archive to unpack over a prefix such as `~/.local`, and its checksum.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};
use itertools::Itertools;
use sha2::{Digest, Sha256};
use xshell::cmd;

use crate::toolchain::Toolchain;
use crate::web;
use crate::workspace::{self, Problem, Profile, root};

/// The options of `dist`.
#[derive(clap::Args, Debug)]
pub struct Args {
    #[command(flatten)]
    toolchain: Toolchain,
}

/// Runs the verb.
pub fn main(args: &Args) -> Result<()> {
    let mut web_files = Vec::new();
    match web::check_tools(&args.toolchain) {
        Ok(()) => {
            let built = web::build(&args.toolchain)?;
            web_files.extend([built.page, built.package]);
        }
        Err(error) => eprintln!("warning: the archive will lack the page: {error:#}"),
    }
    let problems = workspace::build(Profile::Release, None)?;
    let archive = write(&problems, &web_files, &workspace::target_folder()?.join("dist"))?;
    println!("{}", archive.display());
    Ok(())
}

/// Writes an archive of `problems` and `web_files`, and its `.sha256`, into `folder`. Returns the
/// archive's path.
pub fn write(problems: &[Problem], web_files: &[PathBuf], folder: &Path) -> Result<PathBuf> {
    let shell = workspace::shell()?;
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let name = format!("hanten-{}-{host}", env!("CARGO_PKG_VERSION"));
    shell.create_dir(folder)?;
    let stage = tempfile::tempdir()?;
    let packed = tempfile::tempdir_in(folder)?;
    for problem in problems {
        install(problem, stage.path())?;
    }
    for file in web_files {
        shell.copy_file(file, shell.create_dir(stage.path().join("share/hanten"))?)?;
    }

    let archive = format!("{name}.tar.gz");
    let checksum = format!("{name}.tar.gz.sha256");
    let file = File::create(packed.path().join(&archive))?;
    let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    tar.mode(tar::HeaderMode::Deterministic);
    tar.append_dir_all(&name, stage.path())?;
    tar.append_path_with_name(
        root().join("README.md"),
        format!("{name}/share/doc/hanten/README.md"),
    )?;
    tar.append_dir_all(format!("{name}/share/doc/hanten/docs"), root().join("docs"))?;
    tar.into_inner()?.finish()?;

    let digest = Sha256::digest(shell.read_binary_file(packed.path().join(&archive))?);
    let line = format!("{:02x}  {archive}\n", digest.iter().format(""));
    shell.write_file(packed.path().join(&checksum), line)?;
    for file in [&archive, &checksum] {
        std::fs::rename(packed.path().join(file), folder.join(file))?;
    }
    Ok(folder.join(archive))
}

/// Puts a binary, its man pages and its completions where programs look for them under `prefix`.
fn install(Problem { name, binary }: &Problem, prefix: &Path) -> Result<()> {
    let shell = workspace::shell()?;
    shell.change_dir(prefix);
    shell.copy_file(binary, shell.create_dir("bin")?)?;
    let pages = shell.create_dir("share/man/man1")?;
    cmd!(shell, "{binary} man {pages}").quiet().run()?;
    for (kind, path) in [
        ("bash", format!("share/bash-completion/completions/{name}")),
        ("fish", format!("share/fish/vendor_completions.d/{name}.fish")),
        ("zsh", format!("share/zsh/site-functions/_{name}")),
    ] {
        shell.write_file(path, cmd!(shell, "{binary} completions {kind}").output()?.stdout)?;
    }
    Ok(())
}
