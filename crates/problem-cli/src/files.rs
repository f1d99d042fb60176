//! Writing files whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{Builder, NamedTempFile};

use crate::failure::{Failure, WRITE_FAILED};
use crate::streams::{Source, escaped_path, print};

/// The folder that holds `path`.
pub(crate) fn folder(path: &Path) -> &Path {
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

/// A temporary file to rename to `path`. It has the permissions of the file that it will replace.
fn replacement(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = temporary_beside(path, b"")?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        // A rename needs no right to write the old file, so ask for that here.
        fs::File::options().append(true).open(path)?;
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(content)?;
    Ok(file)
}

fn is_standard_output(path: &Path) -> bool {
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file))
}

/// Whether `path` leads to a name for an open file, as `/dev/stderr` and `/dev/fd/3` do.
fn is_descriptor(path: &Path) -> bool {
    let next_link = |link: &PathBuf| Some(folder(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_path_buf()), next_link).any(|link| {
        let folder = resolved(folder(&link));
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    })
}

/// Writes each content to its path, where `-` is standard output. No file is replaced before all
/// are ready.
pub(crate) fn write_all(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<(), Failure> {
    let mut ready = Vec::new();
    for (path, content) in files {
        let path = path.as_ref();
        let content = content.as_ref();
        if path == "-" || is_standard_output(path) {
            print(|out| out.write_all(content))?;
        } else if path.exists() && (!path.is_file() || is_descriptor(path)) {
            // A device, a pipe or a file that the shell has opened is added to, never replaced.
            let written = fs::File::options()
                .append(true)
                .open(path)
                .and_then(|mut file| file.write_all(content));
            written.map_err(|error| write_failure(path, &error))?;
        } else {
            let file = replacement(&resolved(path), content);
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
