//! Which dimension of the input makes a program slow.
//!
//! We start from the judge's largest input of a kind that timed out, and make one dimension small at
//! a time: the values, the rows, the columns. Only large differences count, so noise changes little.

use std::time::Duration;

use problem_kit::{Shape, Size, Sizes};
use serde::Serialize;

use super::growth::grouped;

/// A run is quick if it takes less than this share of the limit.
const QUICK_SHARE: f64 = 0.5;
/// Two times are compared once the longer is this share of the limit, beyond the time to start.
const CLEAR_SHARE: f64 = 0.125;
/// One side matters more than the other if its run takes this many times as long.
const CLEAR_RATIO: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Values {
    AsMade,
    /// Of one digit.
    Small,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Dimension {
    /// The length of a row, or the side of a square.
    N,
    Values,
    Rows,
    Columns,
    RowsAndColumns,
    /// The smallest input is slow too, or the largest is quick.
    None,
}

#[derive(Serialize)]
pub(super) struct Bottleneck {
    pub(super) dimension: Dimension,
    pub(super) sentence: String,
}

/// `time` gives the seconds of one run, which are infinite after a time-out. It gives none if the
/// program crashed, or if there is no such input.
pub(super) fn find(
    kind: &str,
    sizes: &Sizes,
    limit: Duration,
    time: &dyn Fn(Size, Values) -> Option<f64>,
) -> Option<Bottleneck> {
    let limit = limit.as_secs_f64();
    // A busy machine only ever adds time, so the faster of two runs counts.
    let time = |size, values| {
        let first = time(size, values)?;
        Some(if first.is_finite() { first.min(time(size, values)?) } else { first })
    };
    let is_quick = |seconds: f64| seconds < QUICK_SHARE * limit;
    let shown = |seconds: f64| {
        if seconds.is_finite() { format!("{seconds:.3} s") } else { format!("more than {limit} s") }
    };
    let takes = |size: Size, seconds: f64| match (sizes.shape, size.sides()) {
        (Shape::Rectangle, (rows, cols)) => format!("{rows}×{cols} takes {}", shown(seconds)),
        (_, (side, _)) => format!("N = {} takes {}", grouped(side), shown(seconds)),
    };
    let found = |dimension, claim: &str, evidence: String, advice: &str| {
        let sentence = format!("{claim}: on `{kind}` inputs, {evidence}.{advice}");
        Some(Bottleneck { dimension, sentence })
    };

    let last = sizes.side_count() - 1;
    let (smallest, largest) = (sizes.nth(0, 0), sizes.nth(last, last));
    let longest = time(largest, Values::AsMade)?;
    let at_largest = takes(largest, longest);
    if is_quick(longest) {
        let advice = " Look for a loop or a search that does not end on some inputs.";
        return found(Dimension::None, "The size is not the cause", at_largest, advice);
    }
    let with_small_values = time(largest, Values::Small);
    if let Some(seconds) = with_small_values.filter(|&seconds| is_quick(seconds)) {
        let evidence =
            format!("{at_largest}, but only {} with values of one digit", shown(seconds));
        let advice = " Look for a loop that counts up or down to a value, and do that in one step.";
        return found(Dimension::Values, "The values matter, not the size", evidence, advice);
    }
    let startup = time(smallest, Values::Small).or_else(|| time(smallest, Values::AsMade))?;
    let at_smallest = takes(smallest, startup);
    if !is_quick(startup) {
        let advice =
            " Look for an endless loop, or for slow work that does not depend on the input.";
        let evidence = format!("even {at_smallest}");
        return found(Dimension::None, "The size is not the cause", evidence, advice);
    }
    if sizes.shape != Shape::Rectangle {
        return match with_small_values.filter(|seconds| seconds.is_infinite()) {
            None => {
                found(Dimension::N, "N matters", format!("{at_smallest}, and {at_largest}"), "")
            }
            Some(seconds) => {
                let evidence = format!("{} even with values of one digit", takes(largest, seconds));
                found(Dimension::N, "N matters, not the values", evidence, "")
            }
        };
    }

    // A tall board and a wide one have the same cells. They get thicker until one takes a clear time.
    let mut thickness = 0;
    loop {
        let (tall, wide) = (sizes.nth(last, thickness), sizes.nth(thickness, last));
        let (tall_time, wide_time) = (time(tall, Values::AsMade)?, time(wide, Values::AsMade)?);
        let net = |seconds: f64| (seconds.min(limit) - startup).max(0.0);
        let is_clear = net(tall_time.max(wide_time)) >= (CLEAR_SHARE * limit).max(startup);
        thickness = 2 * thickness + 1;
        if !is_clear && 2 * thickness <= last {
            continue;
        }
        let (dimension, claim) = if is_clear && net(tall_time) >= CLEAR_RATIO * net(wide_time) {
            (Dimension::Rows, "The number of rows matters most")
        } else if is_clear && net(wide_time) >= CLEAR_RATIO * net(tall_time) {
            (Dimension::Columns, "The number of columns matters most")
        } else {
            (Dimension::RowsAndColumns, "The rows and the columns both matter")
        };
        let (tall, wide) = (takes(tall, tall_time), takes(wide, wide_time));
        return found(dimension, claim, format!("{tall}, {wide}, and {at_largest}"), "");
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    /// The diagnosis of a program that takes 30 ms to start, and then `cost` of its rows, its columns
    /// and its largest value. Only a row has values.
    fn diagnose(shape: Shape, largest: usize, cost: fn(f64, f64, f64) -> f64) -> Bottleneck {
        let sizes = Sizes { shape, sides: 1..=largest, step: 1, usual: 1 };
        let time = |size: Size, values| {
            let value = match values {
                Values::AsMade => 1e9,
                Values::Small if shape == Shape::Row => 9.0,
                Values::Small => return None,
            };
            let seconds = 0.03 + cost(size.sides().0 as f64, size.sides().1 as f64, value);
            Some(if seconds < 2.0 { seconds } else { f64::INFINITY })
        };
        find("random", &sizes, Duration::from_secs(2), &time).unwrap()
    }

    #[test]
    fn the_values_are_told_from_the_length() {
        let row = |cost| diagnose(Shape::Row, 100_000, cost);
        assert_eq!(
            row(|n, _, value| n * value / 1e7).sentence,
            "The values matter, not the size: on `random` inputs, N = 100,000 takes more than 2 s, but \
             only 0.120 s with values of one digit. Look for a loop that counts up or down to a value, \
             and do that in one step."
        );
        assert_eq!(row(|n, _, _| n * n / 1e9).dimension, Dimension::N);
        assert_eq!(row(|n, _, value| n * (n + value) / 1e7).dimension, Dimension::N);
    }

    #[test]
    fn the_rows_are_told_from_the_columns() {
        let board = |largest, cost| diagnose(Shape::Rectangle, largest, cost).dimension;
        assert_eq!(board(15, |h, w, _| w.exp2() * h * w / 3e6), Dimension::Columns);
        assert_eq!(board(15, |h, w, _| h.exp2() * h * w / 3e6), Dimension::Rows);
        assert_eq!(board(15, |h, w, _| (h * w).exp2() / 1e9), Dimension::RowsAndColumns);
        assert_eq!(board(1000, |h, w, _| h * w * w / 3e8), Dimension::Columns);
        assert_eq!(board(1000, |h, w, _| h * w * (h + w) / 3e8), Dimension::RowsAndColumns);
        assert_eq!(board(1000, |h, w, _| h * w / 4e5), Dimension::RowsAndColumns);
    }

    #[test]
    fn an_endless_loop_is_not_blamed_on_the_size() {
        for shape in [Shape::Row, Shape::Square, Shape::Rectangle] {
            assert_eq!(diagnose(shape, 50, |_, _, _| 9.0).dimension, Dimension::None);
            let on_one_size = |n, _, _| if n == 4.0 { 9.0 } else { 0.0 };
            assert_eq!(diagnose(shape, 50, on_one_size).dimension, Dimension::None);
        }
    }
}
