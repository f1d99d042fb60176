//! Both sides odd: toggle an even number of lines so that the fewest cells stay empty.
//!
//! This is the Gale–Berlekamp switching game, which is NP-hard (Roth and Viswanathan, 2008). But
//! once the columns are chosen, the best rows follow in one pass, so it is enough to search over
//! the columns. A [local search](super::local_search) finds a good choice quickly. Then, if there
//! is time, an [exhaustive search](super::exhaustive) finds the best one and proves it.
//! In case there is not, a [lower bound](super::bound) grows along with the local search.

use grid_core::random::Random;
use grid_core::search::Budget;
use grid_core::{BitGrid, Bits, Stop};

use super::local_search::LocalSearch;
use super::{bound, exhaustive, strip};

/// Before the exhaustive search, the local search restarts once for this many columns. A wider wood
/// has more choices to skip, so a good first incumbent is worth more time there.
const COLS_PER_RESTART: usize = 4;

/// The width of the first strips for the lower bound. They cost about as much as one restart.
const FIRST_STRIP_COLS: usize = 9;

/// A strip has at least this many columns fewer than the wood. It then costs at most 1/256 of the
/// exhaustive search, which would make the bound needless.
const COLS_BESIDE_A_STRIP: usize = 8;

/// The columns to toggle. If they are not proven the best, also the reason why the search stopped.
/// The search raises `lower_bound` as far as it gets.
pub(super) fn search(
    trees: &BitGrid,
    lower_bound: &mut u64,
    budget: &Budget,
) -> (Bits, Option<Stop>) {
    let cols = trees.cols();
    let mut local = LocalSearch::new(trees, budget);
    // First assume that row 0 needs no summon. That is likely if the whole wood needs few.
    local.descend_from(trees.row(0));
    budget.report_bound(*lower_bound);

    let widest_strip = cols.saturating_sub(COLS_BESIDE_A_STRIP).min(strip::MAX_COLS);
    let mut raise_bound = |width| {
        // A bound that lacks time or memory is left out. The search notices its own limits.
        if (FIRST_STRIP_COLS..=widest_strip).contains(&width)
            && let Ok(bound) = bound::by_strips(trees, width, budget)
        {
            *lower_bound = bound.max(*lower_bound);
            budget.report_bound(bound);
        }
    };

    let may_finish = exhaustive::may_finish(trees, budget);
    let mut random = Random::new(0);
    for restart in 0u64.. {
        // Any two plans differ in at least 2·cols − 2 cells. So a plan with fewer than half that
        // many summons is the only shortest one.
        if local.best_count + 1 < cols as u64 {
            return (local.best_cols, None);
        }
        if let Err(stop) = budget.check() {
            return (local.best_cols, Some(stop));
        }
        if may_finish && restart >= (cols / COLS_PER_RESTART) as u64 {
            break;
        }
        // One more column doubles the cost of the bound, so both keep their shares of the time.
        if (restart + 1).is_power_of_two() {
            raise_bound(FIRST_STRIP_COLS + (restart + 1).ilog2() as usize);
        }
        let start = if restart % 2 == 0 {
            trees.row(random.below(trees.rows()))
        } else {
            random.bits(cols)
        };
        local.descend_from(start);
    }
    raise_bound(widest_strip);
    exhaustive::search(trees, &local.best_cols, local.best_count, budget)
}
