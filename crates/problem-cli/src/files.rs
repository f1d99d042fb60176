//! Writing files whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{Builder, NamedTempFile};

use crate::failure::{Failure, WRITE_FAILED};
use crate::streams::{Source, escaped_path, print};

fn folder(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// The absolute path with symbolic links followed, whether or not the file exists yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    if let Ok(resolved) = path.canonicalize() {
        return resolved;
    }
    match (folder(path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path.into(),
    }
}

/// Fails if `path` is the same file as one of `inputs`, under any name.
pub(crate) fn refuse_to_replace(path: &Path, inputs: &[Source]) -> Result<(), Failure> {
    if path.is_file()
        && let Ok(handle) = Handle::from_path(path)
        && inputs.iter().any(|input| input.handle().as_ref() == Some(&handle))
    {
        return Err(Failure::usage(format_args!(
            "{} is an input, so it is not written over",
            escaped_path(path)
        )));
    }
    Ok(())
}

/// A temporary file with `content` in the folder of `path`, ready to be renamed to `path`.
pub(crate) fn temporary_beside(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = Builder::new().make_in(folder(path), |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(content)?;
    Ok(file)
}

/// Writes each content to its path, where `-` is standard output. No file is replaced before all
/// are ready.
pub(crate) fn write_all(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<(), Failure> {
    let mut ready = Vec::new();
    for (path, content) in files {
        let path = path.as_ref();
        let content = content.as_ref();
        if path == "-" {
            print(|out| out.write_all(content))?;
        } else if path.exists() && !path.is_file() {
            // A device or a pipe is written to, never replaced.
            fs::write(path, content).map_err(|error| write_failure(path, &error))?;
        } else {
            let file = temporary_beside(&resolved(path), content);
            ready.push((path, file.map_err(|error| write_failure(path, &error))?));
        }
    }
    for (path, file) in ready {
        file.persist(resolved(path)).map_err(|error| write_failure(path, &error.error))?;
    }
    Ok(())
}

pub(crate) fn write_failure(path: &Path, error: &io::Error) -> Failure {
    Failure::new(WRITE_FAILED, format_args!("cannot write {}: {error}", escaped_path(path)))
}
