//! How a slow program's time grows with N, the length or the side of its input.
//!
//! If the time is c·Nᵏ, its logarithm against log N is a line of slope k. If it is c·bᴺ, its logarithm
//! against N is a line. We fit each line by least squares, and keep it only if every timing is near it.

use std::fmt;
use std::time::Duration;

use problem_kit::{Shape, Size, Sizes};

/// Each size is this many times the one before.
const SIZE_FACTOR: f64 = 1.25;
/// A time is mostly noise until it is this much more than the time to start the program.
const LEAST_SECONDS: f64 = 0.015;
/// The line goes through the last timings, at least three and at most this many.
const MOST_POINTS: usize = 7;
/// The longest of them must be this many times the shortest, and each within this factor of the line.
const LEAST_SPREAD: f64 = 3.0;
const TOLERANCE: f64 = 1.2;
/// A base nearer to 1 would be a sudden step in the timings, as when a cache is outgrown.
const LEAST_BASE: f64 = 1.35;
/// A slope counts as a whole exponent if it is this near. That leaves room for a factor of log N.
const EXPONENT_TOLERANCE: f64 = 0.35;
/// On a few sizes, a steeper power can't be told from exponential growth.
const POWERS: [&str; 5] = ["N", "N²", "N³", "N⁴", "N⁵"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Law {
    /// N to this power.
    Power(usize),
    /// This base to the power N.
    Exponential(f64),
}

#[derive(Debug)]
pub(super) struct Growth {
    pub(super) kind: &'static str,
    pub(super) law: Law,
    /// The judge's largest N, and the seconds that the law predicts for it.
    pub(super) largest: usize,
    pub(super) seconds: f64,
    limit: Duration,
    is_board: bool,
}

/// Times a program on growing sizes. `time` gives the seconds of one run, unless that failed.
pub(super) fn measure(
    kind: &'static str,
    sizes: &Sizes,
    limit: Duration,
    time: &dyn Fn(Size) -> Option<f64>,
) -> Option<Growth> {
    let mut points = Vec::new();
    let mut place = 0;
    while place < sizes.side_count() {
        let size = sizes.nth(place, place);
        let Some(seconds) = time(size) else { break };
        points.push((size, seconds));
        place = (place + 1).max((place as f64 * SIZE_FACTOR) as usize);
    }
    // A busy machine slows several runs in a row, which tilts the line. So each size is timed again
    // on the way down, and its faster run counts.
    for (size, seconds) in points.iter_mut().rev() {
        *seconds = seconds.min(time(*size).unwrap_or(f64::INFINITY));
    }
    let startup = points.iter().map(|point| point.1).fold(f64::INFINITY, f64::min);
    let net = points.iter().map(|&(size, seconds)| (size.sides().0 as f64, seconds - startup));
    let clear = net.rev().take_while(|point| point.1 >= LEAST_SECONDS.max(startup / 2.0));
    let points: Vec<_> = clear.take(MOST_POINTS).collect();

    let law = fit(&points)?;
    let (side, net_seconds) = points[0];
    let largest = *sizes.sides.end();
    let factor = match law {
        Law::Power(exponent) => (largest as f64 / side).powi(exponent as i32),
        Law::Exponential(base) => base.powf(largest as f64 - side),
    };
    let seconds = startup + net_seconds * factor;
    let is_board = sizes.shape != Shape::Row;
    // The program did time out, so a law that predicts no time-out is not reported.
    (seconds > limit.as_secs_f64()).then_some(Growth {
        kind,
        law,
        largest,
        seconds,
        limit,
        is_board,
    })
}

/// The law of some sizes and their times, from the largest down.
fn fit(points: &[(f64, f64)]) -> Option<Law> {
    let [longest, _, .., shortest] = points else { return None };
    if longest.1 < LEAST_SPREAD * shortest.1 {
        return None;
    }
    if let Some(slope) = slope(points, f64::ln)
        && slope.round() <= POWERS.len() as f64
    {
        let is_whole = slope.round() >= 1.0 && (slope - slope.round()).abs() <= EXPONENT_TOLERANCE;
        return is_whole.then_some(Law::Power(slope.round() as usize));
    }
    let base = slope(points, |side| side)?.exp();
    (base >= LEAST_BASE).then_some(Law::Exponential(base))
}

/// The slope of the logarithm of the time against `scale` of the size, if the points lie on a line.
fn slope(points: &[(f64, f64)], scale: fn(f64) -> f64) -> Option<f64> {
    let count = points.len() as f64;
    let mean_x = points.iter().map(|point| scale(point.0)).sum::<f64>() / count;
    let mean_y = points.iter().map(|point| point.1.ln()).sum::<f64>() / count;
    let centred = || points.iter().map(|point| (scale(point.0) - mean_x, point.1.ln() - mean_y));
    let slope =
        centred().map(|(x, y)| x * y).sum::<f64>() / centred().map(|(x, _)| x * x).sum::<f64>();
    centred().all(|(x, y)| (y - slope * x).abs() <= TOLERANCE.ln()).then_some(slope)
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let law = match self.law {
            Law::Power(exponent) => POWERS[exponent - 1].into(),
            Law::Exponential(base) => format!("{base:.1}^N on the sizes that were timed"),
        };
        write!(
            f,
            "On `{}` inputs{}, its time is about {law}, so {} at N = {}, and the limit is {} s.",
            self.kind,
            if self.is_board { " of N×N" } else { "" },
            rounded_time(self.seconds),
            grouped(self.largest),
            self.limit.as_secs_f64()
        )
    }
}

/// `5,000`.
pub(super) fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A time that is only an estimate, in a unit that suits it.
fn rounded_time(seconds: f64) -> String {
    let units = [("s", 1.0), ("minutes", 60.0), ("hours", 3600.0), ("days", 86_400.0)];
    for (unit, length) in units {
        let count = seconds / length;
        if count < 120.0 {
            return format!("about {count:.*} {unit}", usize::from(count < 10.0));
        }
    }
    "many months or more".into()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use pretty_assertions::assert_eq;

    use super::*;

    /// The sentence for a program that takes 30 ms to start, and then `time` of N.
    fn sentence(largest: usize, time: impl Fn(f64) -> f64) -> Option<String> {
        let sizes = Sizes { shape: Shape::Row, sides: 1..=largest, step: 1, usual: 1 };
        let run =
            |size: Size| Some(0.03 + time(size.sides().0 as f64)).filter(|&seconds| seconds < 2.0);
        measure("random", &sizes, Duration::from_secs(2), &run).map(|growth| growth.to_string())
    }

    #[test]
    fn clear_laws_are_named() {
        assert_eq!(
            sentence(5000, |n| 11.0 * (n / 5000.0).powi(2)).unwrap(),
            "On `random` inputs, its time is about N², so about 11 s at N = 5,000, and the limit is 2 s."
        );
        assert!(
            sentence(5000, |n| (n / 500.0).powi(3)).unwrap().contains("N³, so about 17 minutes")
        );
        assert!(sentence(100_000, |n| n * n.ln() / 1e5).unwrap().contains("about N, so"));
        assert!(
            sentence(15, |n| n.exp2() / 2048.0)
                .unwrap()
                .contains("2.0^N on the sizes that were timed, so about 16 s")
        );
    }

    #[test]
    fn a_busy_spell_does_not_change_the_law() {
        let is_busy = Cell::new(true);
        let time = |n: f64| {
            is_busy.set(is_busy.get() && n < 1500.0);
            let seconds = 0.12 + 4.0 * (n / 5000.0).powi(2);
            if is_busy.get() { 2.0 * seconds } else { seconds }
        };
        assert!(sentence(5000, time).unwrap().contains("about N², so about 4."));
    }

    #[test]
    fn unclear_timings_say_nothing() {
        let sudden = |n: f64| if n < 3000.0 { 0.0 } else { 9.0 };
        let step = |n: f64| if n < 100.0 { 0.0 } else { 1.0 };
        let noisy = |n: f64| (n / 1000.0).powi(2) * if n % 2.0 == 0.0 { 0.2 } else { 1.0 };
        let between = |n: f64| (n / 1000.0).powf(2.5);
        let fast_enough = |n: f64| (n / 5000.0).powi(2);
        for time in [sudden, step, noisy, between, fast_enough, |_| 9.0] {
            assert_eq!(sentence(5000, time), None);
        }
    }
}
