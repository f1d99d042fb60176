//! Smaller and simpler puzzles, for `stress` to try in place of one that a program gets wrong.

use problem_kit::cuts;

use crate::Puzzle;

/// First fewer boxes, then all values divided, then one value lowered.
pub(crate) fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let Puzzle { limit, counts } = puzzle;
    let shorter = cuts(counts.len(), 1).map(|cut| Puzzle {
        limit: *limit,
        counts: [&counts[..cut.start], &counts[cut.end..]].concat(),
    });
    let scaled = [1000, 10, 2].map(|by| divided(puzzle, by));
    let lower_limit = lower(*limit).map(|limit| Puzzle { limit, counts: counts.clone() });
    let lower_count = (0..counts.len()).flat_map(move |index| {
        lower(counts[index]).map(move |count| {
            let mut lowered = puzzle.clone();
            lowered.counts[index] = count;
            lowered
        })
    });
    shorter.chain(scaled).chain(lower_limit).chain(lower_count)
}

/// The same boxes, with all values divided so that none is above 2, unless all have one digit already.
pub(crate) fn with_small_values(puzzle: &Puzzle) -> Option<Puzzle> {
    let largest = puzzle.counts.iter().fold(puzzle.limit, |largest, &count| largest.max(count));
    (largest > 9).then(|| divided(puzzle, largest.div_ceil(2)))
}

fn divided(puzzle: &Puzzle, by: u64) -> Puzzle {
    Puzzle {
        limit: puzzle.limit / by,
        counts: puzzle.counts.iter().map(|count| count / by).collect(),
    }
}

/// Lower values to try. They are round numbers, since counting down by 1 would take too long.
fn lower(value: u64) -> impl Iterator<Item = u64> {
    let unit = 10u64.pow(value.max(1).ilog10());
    [0, value / unit * unit, value.saturating_sub(1) / unit * unit]
        .into_iter()
        .filter(move |&lower| lower < value)
}
