//! An analysis as a short report, and as JSON.

use std::io::{self, Write};

use grid_core::Stop;
use grid_core::text::plural;
use itertools::Itertools;
use num_bigint::BigUint;
use problem_kit::json;
use serde::Serialize;

use super::analysis::Analysis;

/// A longer number is rounded, since nobody reads so many digits.
const MAX_EXACT_DIGITS: usize = 24;
/// The chart fits on one screen. With more pars, a bar stands for several.
const MAX_BARS: usize = 50;
/// With the widest labels, the longest bar then ends before column 80.
const BAR_WIDTH: usize = 36;
/// The quiet patterns stand side by side, within this many columns.
const LINE_WIDTH: usize = 78;
/// Taller quiet patterns are only counted.
const MAX_QUIET_ROWS: usize = 40;
const GAP: &str = "   ";

#[derive(Serialize)]
struct Json<'a, Q> {
    positions: String,
    solvable_positions: String,
    plans_each: String,
    quiet: Q,
    #[serde(skip_serializing_if = "is_zero")]
    quiet_left_out: usize,
    by_par: Option<Vec<String>>,
    hardest: Hardest<'a>,
}

#[derive(Serialize)]
struct Hardest<'a> {
    board: &'a str,
    par: u64,
    upper_bound: u64,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Analysis {
    /// Writes everything as one line of JSON. The counts are exact, as decimal strings.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let mut line = Vec::new();
        self.hardest().write_line(&mut line)?;
        let board = String::from_utf8_lossy(&line);
        let json = Json {
            positions: self.positions(),
            solvable_positions: self.solvable_positions(),
            plans_each: self.plans_each(),
            quiet: json::Array(self.quiet_rows()),
            quiet_left_out: self.quiet_left_out(),
            by_par: self.by_par(),
            hardest: Hardest {
                board: board.trim_end(),
                par: self.hardest_par(),
                upper_bound: self.upper_bound(),
            },
        };
        json::write_line(&mut out, &json)
    }

    /// Writes a short report for people. It rounds very large counts.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "Positions:          {}", readable(&self.positions()))?;
        writeln!(out, "Solvable positions: {}", readable(&self.solvable_positions()))?;
        writeln!(out, "Plans for each:     {}\n", readable(&self.plans_each()))?;
        self.write_quiet(&mut out)?;
        writeln!(out)?;
        match &self.by_par {
            Ok(counts) => write_chart(counts, &mut out)?,
            Err(stop) => writeln!(out, "The positions are not counted by par: {}.", reason(*stop))?,
        }

        let par = self.hardest_par();
        let bound = self.upper_bound();
        if par == bound {
            writeln!(out, "\nThe hardest positions have par {par}. This is one:")?;
        } else {
            writeln!(
                out,
                "\nNo position has a par above {bound}. The highest par found is {par}:"
            )?;
        }
        self.hardest().write(out)
    }

    fn quiet_rows(&self) -> impl ExactSizeIterator<Item = Vec<String>> + Clone {
        self.quiet().map(|presses| self.hardest().geometry.rows(&presses))
    }

    fn write_quiet(&self, out: &mut dyn Write) -> io::Result<()> {
        let count = self.quiet().len() + self.quiet_left_out();
        if count == 0 {
            return writeln!(out, "There is no quiet pattern: any presses change the board.");
        }
        write!(
            out,
            "The presses that change nothing come from {}",
            plural(count, "quiet pattern")
        )?;
        let (rows, mut cols) = self.hardest().plan_size();
        if self.hardest().rules.have_long_plans() {
            cols = self
                .quiet_rows()
                .take(LINE_WIDTH)
                .flatten()
                .map(|row| row.len())
                .fold(cols, usize::max);
        }
        let room = (LINE_WIDTH + GAP.len()) / (cols + GAP.len());
        if room == 0 || rows > MAX_QUIET_ROWS {
            return writeln!(out, ".");
        }
        let shown = self.quiet_rows().take(room).collect_vec();
        if shown.len() < count {
            write!(out, ", with {} shown", shown.len())?;
        }
        writeln!(out, ":")?;
        for row in 0..rows {
            let line = shown.iter().map(|rows| format!("{:cols$}", rows[row])).join(GAP);
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn reason(stop: Stop) -> &'static str {
    match stop {
        Stop::Cancelled => "the count was interrupted",
        Stop::Memory => "that would take too much memory",
        _ => "that is out of reach within the time limit",
    }
}

fn write_chart(counts: &[BigUint], out: &mut dyn Write) -> io::Result<()> {
    let pars_each = counts.len().div_ceil(MAX_BARS);
    let sums: Vec<BigUint> = counts.chunks(pars_each).map(|bar| bar.iter().sum()).collect();
    let most = sums.iter().max().expect("the goal has par 0");
    let mut lines = vec![("Par".to_owned(), "Positions".to_owned(), 0)];
    for (first, sum) in (0..).step_by(pars_each).zip(&sums) {
        let last = counts.len().min(first + pars_each) - 1;
        let pars = if first == last { first.to_string() } else { format!("{first}..{last}") };
        let rounded = (sum * BAR_WIDTH + most / 2u8) / most;
        let bar = usize::try_from(rounded).expect("no bar is longer than the longest");
        lines.push((pars, readable(&sum.to_string()), bar));
    }
    let pars_width = lines.iter().map(|line| line.0.len()).fold(0, usize::max);
    let count_width = lines.iter().map(|line| line.1.len()).fold(0, usize::max);
    for (pars, count, bar) in lines {
        let line = format!("{pars:>pars_width$}  {count:>count_width$}  {}", "#".repeat(bar));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// Decimal `digits` in groups of three, or as `about 1.23e45` if there are too many.
fn readable(digits: &str) -> String {
    if digits.len() <= MAX_EXACT_DIGITS {
        return digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    }
    let leading: u32 = digits[..4].parse().expect("these are digits");
    // Rounding 9995 up gives one more digit.
    let rounded = ((leading + 5) / 10).to_string();
    format!("about {}.{}e{}", &rounded[..1], &rounded[1..3], digits.len() + rounded.len() - 4)
}

#[cfg(test)]
mod tests {
    use super::readable;

    #[test]
    fn long_numbers_are_grouped_or_rounded() {
        assert_eq!(readable("7"), "7");
        assert_eq!(readable("33554432"), "33,554,432");
        assert_eq!(readable(&(1u128 << 81).to_string()), "about 2.42e24");
        assert_eq!(readable(&"9".repeat(30)), "about 1.00e30");
    }
}
