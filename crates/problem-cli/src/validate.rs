//! `validate`: check an input against the judge's exact format and limits.

use std::ffi::OsString;
use std::io::Read;
use std::num::NonZeroU32;
use std::path::PathBuf;

use grid_core::{Error, InputError};

use crate::check::{KATTIS_ACCEPTED, KATTIS_REJECTED, Labels};
use crate::failure::{DONE, Failure, REJECTED, tell};
use crate::files::{refuse_to_replace, write_all};
use crate::input::Input;
use crate::judge::Judge;
use crate::streams::{Source, escaped_path, print};

/// Checks a text, and gives its warnings.
type Validate<'a> = dyn Fn(&mut dyn Read) -> Result<Vec<InputError>, Error> + 'a;

#[derive(clap::Args, Debug)]
pub(crate) struct ValidateArgs {
    /// The input; standard input if absent or `-`
    file: Option<PathBuf>,
    #[arg(hide = true, requires = "kattis")]
    words: Vec<OsString>,
    /// Exit 42 if the input is valid and 43 if not; words that name no file are ignored
    #[arg(long)]
    kattis: bool,
    /// Allow only what the statement of `tests --kattis` allows
    #[arg(long)]
    package: bool,
    #[command(flatten)]
    _labels: Labels,
    /// As in testlib: write the log of bounds and features, which is empty
    #[arg(long = "testOverviewLogFileName", value_name = "FILE")]
    overview: Option<PathBuf>,
    /// Accepted as in testlib, with no effect
    #[arg(long = "testMarkupFileName", value_name = "FILE")]
    _markup: Option<OsString>,
    /// Accepted as in testlib, with no effect
    #[arg(long = "testCase", value_name = "N")]
    _case: Option<NonZeroU32>,
    /// Accepted as in testlib, with no effect
    #[arg(long = "testCaseFileName", value_name = "FILE")]
    _case_file: Option<OsString>,
}

pub(crate) fn run<P: Judge>(problem: &P, args: &ValidateArgs) -> Result<u8, Failure> {
    let mut file = args.file.as_deref();
    // Kattis passes a package's flags as words, and the input on standard input.
    if let Some(word) = file
        && args.kattis
        && word != "-"
        && !word.exists()
    {
        tell(format_args!("There is no file {}, so standard input is read.", escaped_path(word)));
        file = None;
    }
    if Input::given(problem, file)?.is_none() {
        let validate = |input: &mut dyn Read| {
            if args.package {
                problem.validate_for_package(input).map(|()| Vec::new())
            } else {
                problem.validate_with_warnings(input)
            }
        };
        match check_text(Source::new(file), &validate) {
            Err(failure) if args.kattis && failure.status == REJECTED => {
                return Err(Failure { status: KATTIS_REJECTED, ..failure });
            }
            checked => checked?,
        }
    }
    // In testlib, these two names are the streams.
    if let Some(log) = args.overview.as_deref().filter(|&log| log != "stdout" && log != "stderr") {
        refuse_to_replace(log, &[Source::new(file)])?;
        write_all(&[(log, "")])?;
    }
    print(|out| writeln!(out, "valid"))?;
    Ok(if args.kattis { KATTIS_ACCEPTED } else { DONE })
}

fn check_text(source: Source, validate: &Validate) -> Result<(), Failure> {
    match source.open().and_then(|mut input| validate(&mut input)) {
        Ok(warnings) => {
            for warning in &warnings {
                source.warn(warning);
            }
            Ok(())
        }
        Err(error @ Error::Input(_)) => Err(Failure { status: REJECTED, ..source.failure(&error) }),
        Err(error) => Err(source.failure(&error)),
    }
}
