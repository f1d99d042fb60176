//! The settings, as flags.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use grid_core::text::Scanner;
use grid_core::{Error, InputError};
use problem_cli::{Failure, Source};

use crate::parse;
use crate::puzzle::Puzzle;
use crate::setting::{Setting, Takes, Topic};
use crate::settings::{FrontEnd, Settings};

/// The options that only this problem has. They implement the traits of [`problem_cli`].
#[derive(Debug)]
pub struct Options {
    pub(super) flags: Flags,
    /// What the flags mean, once they are prepared.
    pub(super) settings: Settings,
    pub(super) is_json: bool,
}

/// The flags that the user gave.
#[derive(Debug)]
pub(super) struct Flags(pub(super) ArgMatches);

/// The flags of the settings on `topic`.
pub(super) fn flags(topic: Topic) -> impl Iterator<Item = Arg> {
    Setting::ALL.iter().filter(move |setting| setting.topic == topic).map(|setting| {
        let flag = Arg::new(setting.name).long(setting.name).help(setting.help);
        match setting.takes {
            Takes::Nothing => flag.action(ArgAction::SetTrue),
            // A symbol may be a hyphen.
            Takes::Value(name) => flag
                .value_name(name)
                .allow_hyphen_values(setting.name.contains("symbol") || setting.name == "labels"),
            Takes::Text => flag.value_name("FILE").value_parser(value_parser!(PathBuf)),
        }
    })
}

impl Args for Options {
    fn augment_args(command: Command) -> Command {
        let for_every_verb = |topic| flags(topic).map(|flag| flag.global(true));
        command
            .args(flags(Topic::Answer))
            .args(for_every_verb(Topic::Output))
            .next_help_heading("Lights")
            .args(for_every_verb(Topic::Lights))
            .next_help_heading("Buttons")
            .args(for_every_verb(Topic::Buttons))
            .next_help_heading("Goal")
            .args(for_every_verb(Topic::Goal))
            .next_help_heading("Reading the input")
            .args(for_every_verb(Topic::Notation))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Options {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self { flags: Flags(matches.clone()), settings: Settings::default(), is_json: false })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.flags = Flags(matches.clone());
        Ok(())
    }
}

impl Flags {
    fn path(&self, name: &str) -> Option<&Path> {
        self.0.try_get_one::<PathBuf>(name).ok()?.map(PathBuf::as_path)
    }

    /// The files that the flags name.
    pub(super) fn files(&self) -> Vec<&Path> {
        let texts = Setting::ALL.iter().filter(|setting| setting.takes == Takes::Text);
        texts.filter_map(|setting| self.path(setting.name)).collect()
    }
}

impl FrontEnd for Flags {
    type Error = Failure;

    fn spelled(&self, name: &str) -> String {
        format!("--{name}")
    }

    fn has(&self, name: &str) -> bool {
        self.0.value_source(name) == Some(clap::parser::ValueSource::CommandLine)
    }

    fn value(&self, name: &str) -> Option<String> {
        self.0.get_one(name).cloned()
    }

    fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        Source::new(self.path(name)).read(read)
    }

    fn warn(&self, name: &str, warning: &InputError) {
        let flag = PathBuf::from(self.spelled(name));
        Source::new(self.path(name).or(Some(&flag))).warn(warning);
    }
}

impl Options {
    /// The puzzle that gives a verb its shape: the one in `file`, or else a blank one of the rules.
    pub(super) fn shape_puzzle(&self, file: Option<&Path>) -> Result<Puzzle, Failure> {
        let rules = &self.settings.rules;
        if file.is_none() && rules.has_size() {
            return Ok(Puzzle::filled(0, self.settings.rules().clone())?);
        }
        if file.is_none() && std::io::stdin().is_terminal() {
            return Err(Failure::usage(
                "give a shape: --shape HxW, --graph FILE, --buttons FILE, or a puzzle's FILE",
            ));
        }
        let source = Source::new(file);
        let puzzle = source.read(|scanner| parse::puzzles(scanner, rules, false))?.remove(0);
        puzzle.warnings().iter().for_each(|warning| source.warn(warning));
        if std::io::stderr().is_terminal() {
            let _ = writeln!(std::io::stderr(), "{}", puzzle.summary());
        }
        Ok(puzzle)
    }
}
