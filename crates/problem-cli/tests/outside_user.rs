//! A problem as a user outside this workspace writes it. `Lamps` uses only the API of version 0.1.0,
//! and must keep working as it is.

mod common;

use std::io::{self, Read, Write};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use common::{assert_fails, assert_prints, run};
use grid_core::random::Random;
use grid_core::text::{Numbers, Scanner};
use grid_core::{Error, SearchOptions};
use problem_cli::trace::{Cell, Explain, Scene, Tone, Trace};
use problem_cli::{
    Check, Generate, Judge, Kind, Output, Problem, Shape, Size, Sizes, Strict, Verdict,
};

/// Turn off N lamps in the fewest presses.
#[derive(clap::Args)]
struct Lamps {
    /// The most lamps that one press turns off
    #[arg(long, global = true, default_value_t = 2)]
    reach: u64,
}

impl Problem for Lamps {
    const NAME: &str = "lamps";
    const ABOUT: &str = "Turn off the lamps";
    const HELP: &str = "Input: N. Output: the fewest presses.";
    type Puzzle = u64;
    type Solution = u64;

    fn read(&self, scanner: &mut Scanner) -> Result<u64, Error> {
        let lamps = Numbers::default().next(scanner, "the number of lamps", 0..=1000)?;
        scanner.end_input("the number")?;
        Ok(lamps)
    }

    fn solve(&self, lamps: &u64, _: &SearchOptions) -> Result<u64, Error> {
        Ok(lamps.div_ceil(self.reach))
    }

    fn solve_textbook(&self, lamps: &u64) -> Result<u64, Error> {
        Ok((0..*lamps).step_by(self.reach as usize).count() as u64)
    }

    fn write(&self, presses: &u64, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{presses}")
    }

    fn write_json(&self, presses: &u64, out: &mut dyn Write) -> io::Result<()> {
        problem_cli::json::write_line(out, &[presses])
    }

    fn own_verb() -> Option<Command> {
        let presses = Arg::new("presses").required(true).value_parser(value_parser!(u64));
        Some(Command::new("most").arg(presses))
    }

    fn run_own_verb(&self, matches: &ArgMatches) -> Result<String, Error> {
        Ok((matches.get_one::<u64>("presses").unwrap() * self.reach).to_string())
    }
}

impl Check for Lamps {
    fn check(&self, lamps: &u64, output: &mut Output, _: &SearchOptions) -> Result<(), Verdict> {
        let claimed = output.integer("the presses")?;
        output.end()?;
        let fewest = self.solve_textbook(lamps)?;
        Verdict::unless(claimed == fewest.into(), || format!("it takes {fewest}"))
    }
}

fn up_to(_: &Lamps, random: &mut Random, size: Size) -> Result<u64, Error> {
    Ok(random.between(1, size.count(1000)? as u64))
}

impl Generate for Lamps {
    fn kinds(&self) -> Vec<Kind<Self>> {
        vec![
            Kind::new("random", "any number up to the size", up_to),
            Kind::new("none", "no lamp", |_, _, _| Ok(0)).not_for_stress(),
        ]
    }

    fn cells(lamps: &u64) -> usize {
        *lamps as usize
    }

    fn smaller(lamps: &u64) -> impl Iterator<Item = u64> {
        0..*lamps
    }
}

impl Judge for Lamps {
    fn sizes(&self) -> Sizes {
        Sizes { shape: Shape::Row, sides: 1..=100, step: 1, usual: 10 }
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Strict::read(input, |input| {
            input.number("N", 1..=100)?;
            input.after_value(true)
        })
    }

    fn write_input(&self, lamps: &u64, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{lamps}")
    }
}

impl Explain for Lamps {
    fn explain(&self, lamps: &u64, search: &SearchOptions) -> Result<Trace, Error> {
        let row = (0..*lamps).map(|_| Cell::tile(Tone::Yellow, "#", "on"));
        let mut trace = Trace::default();
        let sentence = format!("It takes {}.", self.solve(lamps, search)?);
        trace.step(sentence, [Scene::new("Lamps").with_row("a", row)]);
        Ok(trace)
    }
}

fn main() -> ExitCode {
    common::main(problem_cli::main::<Lamps>, "every_verb_works", every_verb_works)
}

fn every_verb_works() {
    assert_prints(&[], "5", "3\n");
    assert_prints(&["--reach", "5", "--method", "textbook"], "11", "3\n");
    assert_prints(&["--json"], "5", "[3]\n");
    assert_fails(&[], "five", 2, "line 1, column 1");
    assert_prints(&["most", "4", "--reach", "3"], "", "12\n");
    assert_prints(&["explain"], "2", "1.  It takes 1.\n\n    Lamps\n    a  #  #\n\n    # on\n");
    assert_prints(&["validate"], "100\n", "valid\n");
    assert_fails(&["validate"], "101\n", 1, "N from 1 to 100");
    assert_prints(&["gen", "--kind", "none"], "", "0\n");
    assert_prints(&["gen", "--size", "1"], "", "1\n");

    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, "5\n").unwrap();
    let check = ["check", input.path().to_str().unwrap(), "-"];
    assert_prints(&check, "3", "");
    assert_fails(&check, "2", 1, "wrong answer: it takes 3");

    let this = std::env::current_exe().unwrap();
    let this = this.to_str().unwrap();
    assert_prints(&["stress", "--cases", "6", "--", this], "", "Passed 6 cases.\n");
    // A reach of 3 first gives another answer for 3 lamps.
    let report = run(&["stress", "--cases", "20", "--", this, "--reach", "3"], "");
    assert_eq!(report.status, 1);
    assert!(report.stdout.contains("Input:\n    3\n"), "{}", report.stdout);
}
