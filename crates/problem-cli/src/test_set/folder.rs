//! Creating a set of files, whole or not at all.
//!
//! They are written into a hidden folder first. A new folder then takes one rename. Into a folder
//! that exists they are moved one by one, and a signal waits until that is done.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::files::{folder as parent_of, write_failure};
use crate::signals::Signals;
use crate::streams::escaped_path;

/// A file for [`create_all`].
pub(super) struct NewFile {
    name: String,
    content: Vec<u8>,
    is_program: bool,
}

impl NewFile {
    pub(super) fn new(name: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), content: content.into(), is_program: false }
    }

    /// A file that may be executed.
    pub(super) fn program(name: String, content: impl Into<Vec<u8>>) -> Self {
        Self { is_program: true, ..Self::new(name, content) }
    }

    fn write_into(&self, folder: &Path) -> io::Result<()> {
        let path = folder.join(&self.name);
        fs::create_dir_all(parent_of(&path))?;
        fs::write(&path, &self.content)?;
        if self.is_program {
            #[cfg(unix)]
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        Ok(())
    }
}

/// Writes `files` below `folder`, unless one of them exists.
pub(super) fn create_all(folder: &Path, files: &[NewFile]) -> Result<(), Failure> {
    let mut paths = files.iter().map(|file| folder.join(&file.name));
    if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::usage(format_args!(
            "{} exists, so nothing is written; choose another folder",
            escaped_path(&path)
        )));
    }
    let signals = Signals::new(&[]);
    signals.catch();
    let failure = |error| write_failure(folder, &error);
    fs::create_dir_all(parent_of(folder)).map_err(failure)?;
    let near = if folder.is_dir() { folder } else { parent_of(folder) };
    let hidden = tempfile::tempdir_in(near).map_err(failure)?;
    // Only its owner may read a temporary folder, so the set gets an ordinary one inside it.
    let stage = hidden.path().join("set");
    for file in files {
        file.write_into(&stage).map_err(failure)?;
        if signals.is_interrupted() {
            return Err(Failure::new(signals.exit_status(), "interrupted, so nothing is written"));
        }
    }
    let mut moved = Vec::new();
    move_into(&stage, folder, &mut moved).map_err(|error| {
        for (from, to) in moved {
            let _ = fs::rename(to, from);
        }
        failure(error)
    })
}

/// Renames `from` to `to`, or moves what it holds if `to` is a folder. Notes each rename in `moved`.
fn move_into(from: &Path, to: &Path, moved: &mut Vec<(PathBuf, PathBuf)>) -> io::Result<()> {
    if to.is_dir() {
        for entry in fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()? {
            move_into(&entry.path(), &to.join(entry.file_name()), moved)?;
        }
    } else if to.symlink_metadata().is_ok() {
        return Err(io::Error::other(format!("{} is in the way", escaped_path(to))));
    } else {
        fs::rename(from, to)?;
        moved.push((from.into(), to.into()));
    }
    Ok(())
}
