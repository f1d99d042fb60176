//! A verb that only one problem has.

use clap::{ArgMatches, Command};

use crate::context::Context;
use crate::failure::Failure;

/// How a verb ended, if it did not fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// All the work is done. The exit status is 0.
    Done,
    /// The output is valid, but a limit or Ctrl-C stopped the work early. The exit status is 3.
    Incomplete,
}

type Run<P> = fn(&P, &ArgMatches, &Context) -> Result<Status, Failure>;

/// A verb that only the problem `P` has.
///
/// ```
/// use clap::Command;
/// use problem_cli::{Status, Verb};
///
/// # struct Lamps;
/// let squares = Verb::<Lamps>::new(Command::new("squares"), |_lamps, _matches, context| {
///     for number in 1..=1000 {
///         context.print(|out| writeln!(out, "{}", number * number))?;
///         if context.is_output_closed() {
///             break;
///         }
///     }
///     Ok(Status::Done)
/// });
/// let squares = squares.without(&["any", "time-limit", "threads"]);
/// ```
#[derive(Debug)]
pub struct Verb<P> {
    pub(crate) command: Command,
    pub(crate) run: Run<P>,
    pub(crate) refused: Vec<&'static str>,
    pub(crate) hidden: Vec<&'static str>,
}

impl<P> Verb<P> {
    /// A verb with the name, help and arguments of `command`. `run` gets the prepared problem and
    /// the verb's own arguments.
    pub fn new(command: Command, run: Run<P>) -> Self {
        Self { command, run, refused: Vec::new(), hidden: Vec::new() }
    }

    /// Names global options, of the problem or of the search, that do not apply to this verb. They
    /// are left out of its help, and refused. Give the long flags without dashes: `time-limit`.
    ///
    /// [`main`](crate::main) panics at its start if there is no such option.
    #[must_use]
    pub fn without(mut self, flags: &[&'static str]) -> Self {
        self.refused.extend(flags);
        self.hiding(flags)
    }

    /// Like [`Self::without`], but the options are only left out of the help, and still accepted.
    #[must_use]
    pub fn hiding(mut self, flags: &[&'static str]) -> Self {
        self.hidden.extend(flags);
        self
    }
}
