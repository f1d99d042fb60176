//! The tables that the benchmark prints, in Markdown.

use super::jobs::Job;
use super::timing::{Other, Timing};

/// The most that our time may be, divided by that of the other build.
const MOST_SLOWDOWN: f64 = 1.1;

pub(super) fn print_head(group: &str, has_other_build: bool) {
    let mut titles = String::from("| Work | Time | Baseline | Ratio | Memory | Target |");
    let mut rule = String::from("|---|--:|--:|--:|--:|---|");
    if has_other_build {
        titles += " Other build | Ratio |";
        rule += "--:|---|";
    }
    println!("\n{group}\n\n{titles}\n{rule}");
}

/// Prints a job's line, and says whether it met its targets.
pub(super) fn print_line(job: &Job, timing: &Timing) -> bool {
    let Timing { cost, baseline, other } = timing;
    let ratio = cost.seconds / baseline;
    let mut is_met = job.ratio.is_none_or(|most| ratio <= most)
        && job.megabytes.is_none_or(|most| cost.megabytes <= most);
    let mut targets = Vec::new();
    if let Some(most) = job.ratio {
        targets.push(format!("≤ {most}"));
    }
    if let Some(most) = job.megabytes {
        targets.push(format!("≤ {most:.0} MB"));
    }
    let unit = format!("{:?}", job.baseline).to_lowercase();
    print!(
        "| {} | {} s | {unit} {} s | {} | {:.0} MB | {} |",
        job.name(),
        figure(cost.seconds),
        figure(*baseline),
        figure(ratio),
        cost.megabytes,
        verdict(targets, is_met),
    );
    match other {
        Other::Absent => println!(),
        Other::Failed => println!(" no answer | |"),
        Other::Seconds(seconds) => {
            let slowdown = cost.seconds / seconds;
            let keeps_up = slowdown <= MOST_SLOWDOWN;
            let slowdown = verdict(vec![format!("{slowdown:.2}")], keeps_up);
            println!(" {} s | {slowdown} |", figure(*seconds));
            is_met &= keeps_up;
        }
    }
    is_met
}

/// Prints the line of some `work` beside a named baseline. Returns 1 if it misses its target, else 0.
pub(super) fn print_ratio(work: &str, seconds: f64, baseline: (&str, f64), most: f64) -> usize {
    let (unit, ratio) = (baseline.0, seconds / baseline.1);
    let target = verdict(vec![format!("≤ {most}")], ratio <= most);
    let [seconds, baseline, shown] = [seconds, baseline.1, ratio].map(figure);
    println!("| {work} | {seconds} s | {unit} {baseline} s | {shown} | {target} |");
    usize::from(ratio > most)
}

/// The cell for some targets.
pub(super) fn verdict(mut targets: Vec<String>, is_met: bool) -> String {
    if !is_met {
        targets.push("MISSED".into());
    }
    targets.join(", ")
}

/// A positive number with two significant digits, or as a whole number if that has more.
pub(super) fn figure(value: f64) -> String {
    format!("{value:.*}", (1.0 - value.log10().floor()).clamp(0.0, 9.0) as usize)
}
