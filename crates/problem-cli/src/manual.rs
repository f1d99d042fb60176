//! `completions` and `man`: the command line, described for a shell and for the manual.

use std::path::Path;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::failure::{DONE, Failure};
use crate::files::{write_all, write_failure};
use crate::signals::Signals;
use crate::streams::print;

pub(crate) fn completions(mut command: Command, shell: Shell) -> Result<u8, Failure> {
    // The generator panics when a write fails, so it gets a buffer.
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, &name, &mut script);
    // Its bash script spells a hyphen in the binary's name in two ways, and then matches no verb.
    let [stray, usual] = ["__subcmd__", "__"].map(|hyphen| name.replace('-', hyphen));
    let script = String::from_utf8_lossy(&script).replace(&stray, &usual);
    print(|out| out.write_all(script.as_bytes()))?;
    Ok(DONE)
}

/// Writes a page for the binary, and one for each of its verbs.
pub(crate) fn pages(command: Command, folder: &Path) -> Result<u8, Failure> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut pages = Vec::new();
    for command in [&command].into_iter().chain(command.get_subcommands()) {
        let man = Man::new(command.clone());
        let mut page = Vec::new();
        let path = folder.join(man.get_filename());
        man.render(&mut page).map_err(|error| write_failure(&path, &error))?;
        pages.push((path, page));
    }
    // This takes only a moment, so a signal may wait until all the pages are there.
    Signals::new(&[]).catch();
    std::fs::create_dir_all(folder).map_err(|error| write_failure(folder, &error))?;
    write_all(&pages)?;
    Ok(DONE)
}
