//! Where input comes from and where output goes.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use annotate_snippets::Level;
use grid_core::text::{Scanner, escaped};
use grid_core::workers::Workers;
use grid_core::{Error, InputError};
use indicatif::{ProgressBar, ProgressStyle};
use same_file::Handle;

use crate::failure::{Failure, STANDARD_INPUT, WRITE_FAILED, report, tell};

/// Bytes for each write: enough to make system calls rare, and few enough to stay in the cache.
const OUTPUT_BUFFER: usize = 32 << 10;

/// A file, or standard input.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a>(Option<&'a Path>);

impl<'a> Source<'a> {
    /// No path, or `-`, is standard input.
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| *path != "-"))
    }

    /// The name to show in messages.
    pub(crate) fn name(self) -> String {
        self.0.map_or(STANDARD_INPUT.into(), escaped_path)
    }

    pub(crate) fn open(self) -> Result<Box<dyn Read>, Error> {
        let Some(path) = self.0 else {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                tell(format_args!("Type or paste the input, then press {keys} on an empty line."));
            }
            return Ok(Box::new(io::stdin().lock()));
        };
        Ok(Box::new(File::open(path)?))
    }

    /// The file's identity, which is the same under each of its names.
    pub(crate) fn handle(self) -> Option<Handle> {
        match self.0 {
            None => Handle::stdin().ok(),
            Some(path) if path.is_file() => Handle::from_path(path).ok(),
            // Opening a named pipe could block.
            Some(_) => None,
        }
    }

    /// Runs `read` on the text.
    pub fn read<T>(
        self,
        read: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        self.open()
            .and_then(|source| Scanner::decode(source, read))
            .map_err(|error| self.failure(&error))
    }

    /// Like [`Self::read`], but at most so many `threads` share a regular file.
    pub(crate) fn read_on_threads<T>(
        self,
        threads: Option<NonZeroUsize>,
        read: impl Fn(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        let Some(handle) = self.handle().filter(is_file) else { return self.read(read) };
        Scanner::decode_file(handle.as_file(), &Workers::new(threads), read)
            .map_err(|error| self.failure(&error))
    }

    /// Writes a warning about this input to standard error.
    pub fn warn(self, warning: &InputError) {
        tell(report(Level::WARNING, &self.name(), warning));
    }

    /// The failure that reports `error` with this input's name.
    pub(crate) fn failure(self, error: &Error) -> Failure {
        Failure::in_input(&self.name(), error)
    }
}

/// A path with its control characters escaped.
pub(crate) fn escaped_path(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

/// Whether the program at the other end of standard output is still reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reader {
    Present,
    Gone,
}

/// Runs `write` on standard output. A reader that has gone away is no failure.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    print_and_flush(write)?;
    Ok(())
}

/// [`print()`], which also says whether the reader is still there.
pub(crate) fn print_and_flush(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Reader, Failure> {
    let mut out = BufWriter::with_capacity(OUTPUT_BUFFER, io::stdout().lock());
    let written = write(&mut out);
    flush(out, written)
}

fn flush(mut out: BufWriter<StdoutLock>, written: io::Result<()>) -> Result<Reader, Failure> {
    match written.and_then(|()| out.flush()) {
        Ok(()) => Ok(Reader::Present),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Reader::Gone),
        Err(error) => {
            Err(Failure::new(WRITE_FAILED, format_args!("cannot write the output: {error}")))
        }
    }
}

/// A bar on standard error, which shows only on a terminal.
pub(crate) fn progress_bar(len: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {elapsed:>3}  {msg}");
    ProgressBar::new(len).with_style(style.expect("the template is valid"))
}

/// Prints text with colour codes, which are dropped unless they suit standard output.
pub(crate) fn print_styled(text: &str) -> Result<(), Failure> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => {
            print(|out| write!(out, "{}", anstream::adapter::strip_str(text)))
        }
        _ => print(|out| out.write_all(text.as_bytes())),
    }
}
