//! Finding the solutions of a class among files and folders.

use std::fs;
use std::path::{Path, PathBuf};

use grid_core::text::plural;
use itertools::Itertools;

use crate::failure::{Failure, tell};
use crate::program::is_source;
use crate::streams::escaped_path;

/// How many of the files that are left out are named.
const NAMED: usize = 10;

/// The source files among `paths`, and those in or below the folders among them, each once.
pub(super) fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut found = Vec::new();
    let mut others = Vec::new();
    for path in paths {
        let name = escaped_path(path);
        if path.is_dir() {
            let count = found.len();
            search(path, &mut found, &mut others)?;
            if found.len() == count {
                return Err(Failure::usage(format_args!(
                    "{name} has no file that ends in .c, .cpp, .rs, .java or .py"
                )));
            }
        } else if is_source(path) {
            path.metadata().map_err(|error| Failure::in_input(&name, &error.into()))?;
            found.push(path.clone());
        } else {
            return Err(Failure::usage(format_args!(
                "{name} is neither a source file nor a folder; give those, or `--` and then a command"
            )));
        }
    }
    if !others.is_empty() {
        tell(format_args!(
            "note: left out {} not in C, C++, Rust, Java or Python: {}{}",
            plural(others.len(), "file"),
            others.iter().take(NAMED).map(|path| escaped_path(path)).join(", "),
            if others.len() > NAMED { ", ..." } else { "" }
        ));
    }
    Ok(found.into_iter().unique().collect())
}

/// Goes through `folder` in order of name. It skips hidden files, and follows no link to a folder.
fn search(
    folder: &Path,
    found: &mut Vec<PathBuf>,
    others: &mut Vec<PathBuf>,
) -> Result<(), Failure> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let entries =
        entries.map_err(|error| Failure::in_input(&escaped_path(folder), &error.into()))?;
    for entry in entries.iter().sorted_by_key(|entry| entry.file_name()) {
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if path.is_dir() && !path.is_symlink() {
            search(&path, found, others)?;
        } else if path.is_file() && is_source(&path) {
            found.push(path);
        } else {
            others.push(path);
        }
    }
    Ok(())
}
