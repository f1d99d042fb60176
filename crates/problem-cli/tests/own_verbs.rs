//! A problem's own verbs, its library's generators, and suggestions shown as flags.

mod common;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{ExitCode, Stdio};

use clap::{ArgMatches, Command, arg, value_parser};
use common::{assert_fails, assert_prints, run};
use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions, Suggestion};
use problem_cli::trace::{Explain, Trace};
use problem_cli::{
    Check, Context, Failure, Generate, Judge, Kind, Output, Problem, Shape, Sizes, Source, Status,
    Verb, Verdict,
};
use problem_kit::Generator;

#[derive(clap::Args)]
struct Counter {
    #[arg(long, global = true, default_value_t = 1)]
    start: u64,
    #[arg(long, global = true)]
    loud: bool,
}

/// Prints numbers until the reader leaves. With `--any` it gives up after the first.
fn count(counter: &Counter, _: &ArgMatches, context: &Context) -> Result<Status, Failure> {
    context.search(|options| {
        let mut number = counter.start;
        while !context.is_output_closed() {
            context.print(|out| writeln!(out, "{number}"))?;
            if options.wants_any() {
                context.tell("gave up");
                return Ok(Status::Incomplete);
            }
            number += 1;
        }
        Ok(Status::Done)
    })
}

fn save(counter: &Counter, matches: &ArgMatches, context: &Context) -> Result<Status, Failure> {
    let path = |id| matches.get_one::<PathBuf>(id).map(PathBuf::as_path);
    let out: &Path = path("OUT").ok_or_else(|| Failure::usage("name a file"))?;
    context.write_file(out, counter.start.to_string().as_bytes(), &[Source::new(path("IN"))])?;
    Ok(Status::Done)
}

impl Problem for Counter {
    const NAME: &str = "counter";
    const ABOUT: &str = "Count";
    const HELP: &str = "";
    const SEARCHES: bool = true;
    type Puzzle = u64;
    type Solution = u64;

    fn read(&self, scanner: &mut Scanner) -> Result<u64, Error> {
        let suggestion = Suggestion::default().set("states", 3).set("symbols", "#O");
        Err(scanner.expected("nothing").with_suggestion(suggestion))
    }
    fn solve(&self, number: &u64, _: &SearchOptions) -> Result<u64, Error> {
        Ok(*number)
    }
    fn solve_textbook(&self, number: &u64) -> Result<u64, Error> {
        Ok(*number)
    }
    fn write(&self, number: &u64, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{number}")
    }
    fn write_json(&self, number: &u64, out: &mut dyn Write) -> io::Result<()> {
        self.write(number, out)
    }

    fn verbs() -> Vec<Verb<Self>> {
        let paths = [arg!([OUT]), arg!([IN])].map(|arg| arg.value_parser(value_parser!(PathBuf)));
        vec![
            Verb::new(Command::new("count").arg(arg!(--json)), count),
            Verb::new(Command::new("save").args(paths), save).without(&["loud", "time-limit"]),
        ]
    }
}

impl Check for Counter {
    fn check(&self, _: &u64, output: &mut Output, _: &SearchOptions) -> Result<(), Verdict> {
        Ok(output.end()?)
    }
}

impl Generate for Counter {
    fn kinds(&self) -> Vec<Kind<Self>> {
        let double = Generator::new("double", "", |start: &u64, _, _| Ok(2 * start));
        vec![Kind::from_generator(double.not_for_stress(), |counter: &Self| counter.start)]
    }
    fn cells(_: &u64) -> usize {
        1
    }
    fn smaller(number: &u64) -> impl Iterator<Item = u64> {
        0..*number
    }
}

impl Judge for Counter {
    fn sizes(&self) -> Sizes {
        Sizes { shape: Shape::Row, sides: 1..=1, step: 1, usual: 1 }
    }
    fn validate(&self, _: &mut dyn Read) -> Result<(), Error> {
        Ok(())
    }
    fn write_input(&self, number: &u64, out: &mut dyn Write) -> io::Result<()> {
        self.write(number, out)
    }
}

impl Explain for Counter {
    fn explain(&self, _: &u64, _: &SearchOptions) -> Result<Trace, Error> {
        Ok(Trace::default())
    }
}

fn main() -> ExitCode {
    common::main(problem_cli::main::<Counter>, "own_verbs_work", || {
        output_is_streamed_until_the_reader_leaves();
        options_that_do_not_apply_are_hidden_and_refused();
        a_file_is_written_unless_it_is_an_input();
        assert_fails(&["count", "--json", "--any"], "", 3, "gave up");
        assert_fails(&[], "x", 2, "try: --states 3 --symbols '#O'\n");
        assert_prints(&["gen", "--start", "21"], "", "42\n");
        assert_fails(&["stress", "--", "unused"], "", 2, "no generator");
    })
}

fn output_is_streamed_until_the_reader_leaves() {
    let mut command = common::command(&["--start", "7", "count"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.take(2).map(Result::unwrap).collect::<Vec<_>>(), ["7", "8"]);
    assert!(child.wait().unwrap().success());
}

fn options_that_do_not_apply_are_hidden_and_refused() {
    let help = run(&["save", "--help"], "").stdout;
    assert!(help.contains("--start") && help.contains("--threads"), "{help}");
    assert!(!help.contains("--loud") && !help.contains("--time-limit"), "{help}");
    assert!(run(&["count", "--help"], "").stdout.contains("--loud"));
    assert_fails(&["save", "-", "--loud"], "", 2, "--loud does not apply to `save`");
    assert_fails(&["--loud", "save", "-"], "", 2, "--loud does not apply to `save`");
    assert_fails(&["--time-limit", "60", "save", "-"], "", 2, "--time-limit does not apply");
    assert_fails(&["save"], "", 2, "name a file");
}

fn a_file_is_written_unless_it_is_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("number");
    let path = path.to_str().unwrap();
    assert_prints(&["save", path, "--start", "5"], "", "");
    assert_fails(&["save", path, path], "", 2, "is an input");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "5");
}
