//! Writing files whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use crate::failure::{Failure, UNWRITTEN};
use crate::streams::{print, shown};

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where `path` leads, whether or not the file exists yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(folder(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path.into())
}

/// A finished file in the folder of `path`, ready to be given that name.
pub(crate) fn staged(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = Builder::new().make_in(folder(path), |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(content).map(|()| file)
}

/// Writes each text to its path, where `-` is standard output. No file is replaced before all are
/// ready.
pub(crate) fn write_all<'a>(
    texts: impl Iterator<Item = (&'a Path, impl AsRef<[u8]>)>,
) -> Result<(), Failure> {
    let mut ready = Vec::new();
    for (path, text) in texts {
        if path == "-" {
            print(|out| out.write_all(text.as_ref()))?;
        } else if path.exists() && !path.is_file() {
            // A device or a pipe is written to, never replaced.
            fs::write(path, text).map_err(|error| unwritten(path, &error))?;
        } else {
            let file = staged(&resolved(path), text.as_ref());
            ready.push((path, file.map_err(|error| unwritten(path, &error))?));
        }
    }
    ready.into_iter().try_for_each(|(path, file)| {
        file.persist(resolved(path)).map(drop).map_err(|error| unwritten(path, &error.error))
    })
}

pub(crate) fn unwritten(path: &Path, error: &io::Error) -> Failure {
    Failure::new(UNWRITTEN, format_args!("cannot write {}: {error}", shown(path)))
}
