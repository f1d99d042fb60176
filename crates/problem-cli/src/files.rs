//! Writing files whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use crate::failure::{Failure, UNWRITTEN};
use crate::streams::shown;

/// A finished file in the folder of `path`, ready to be given that name.
pub(crate) fn staged(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(content).map(|()| file)
}

pub(crate) fn unwritten(path: &Path, error: &io::Error) -> Failure {
    Failure::new(UNWRITTEN, format_args!("cannot write {}: {error}", shown(path)))
}
