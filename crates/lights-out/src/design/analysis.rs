//! What a shape of puzzle allows: its positions, its quiet patterns and its pars.

use grid_core::search::Search;
use grid_core::{Error, SearchOptions, Stop, require};
use itertools::Itertools;
use num_bigint::BigUint;

use super::space::Space;
use super::{bound, by_par, climb};
use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// Facts about all positions of one shape of puzzle, from [`Puzzle::analyze`].
///
/// Counts can have thousands of digits, so they are decimal strings.
#[derive(Clone, Debug)]
pub struct Analysis {
    positions: BigUint,
    solvable_positions: BigUint,
    plans_each: BigUint,
    /// A digit for each button.
    quiet: Vec<Vec<u16>>,
    quiet_left_out: usize,
    pub(super) by_par: Result<Vec<BigUint>, Stop>,
    hardest: Puzzle,
    hardest_par: u64,
    upper_bound: u64,
}

impl Puzzle {
    /// Counts the positions of this puzzle's shape and rules, and looks for the hardest. The states
    /// of its cells don't matter.
    ///
    /// At the time limit, or once it is cancelled, it returns what is known. Progress is reported
    /// for its `elapsed` time only.
    ///
    /// ```
    /// use lights_out::{Puzzle, Rules, SearchOptions};
    ///
    /// let classic = Puzzle::filled(0, Rules::default().shape(5, 5))?;
    /// let analysis = classic.analyze(&SearchOptions::default())?;
    /// assert_eq!(analysis.solvable_positions(), "8388608");
    /// assert_eq!(analysis.by_par().unwrap()[15], "7350");
    /// assert_eq!((analysis.hardest_par(), analysis.upper_bound()), (15, 15));
    /// # Ok::<(), lights_out::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules can forbid a press, the board has more than [`Self::MAX_CELLS`] cells, or the elimination at the start does not
    /// fit in memory or is cancelled.
    pub fn analyze(&self, options: &SearchOptions) -> Result<Analysis, Error> {
        let rules = &self.rules;
        for (name, is_given) in
            [("no-wrap", rules.no_wrap), ("lit-only", rules.lit_only), ("counters", rules.counters)]
        {
            require!(
                !is_given,
                "`analyze` needs presses that can be made at any time, so it takes no `{name}`"
            );
        }
        let search = Search::start(options);
        let budget = search.budget();
        let space = Space::new(self, &budget)?;
        let (first_hardest, first_par) = climb::without_search(&space)?;
        // From here on there is an answer. Only now is progress reported.
        budget.report_results_left(0);

        // A plan and a goal give one position, and each position has equally many plans.
        let other_goals = space.to_other_goals.as_ref().map(|direction| direction.choices);
        let modulo_all = product(space.choices.iter().copied().chain(other_goals));
        // The kernel also has each button pressed as often as its order, which no plan does.
        let modulus = space.matrix.modulus();
        let plans_each = modulo_all / product(space.dials.iter().map(|dial| modulus / dial.order));
        // Neither the goal that a plan reaches nor the free lights change the par.
        let sizes = self.sizes().into_iter().map(|size| size as u16).collect_vec();
        let free = sizes.iter().zip(&space.machine.goals[0]).filter(|(_, wanted)| wanted.is_none());
        let copies = product(free.map(|(&size, _)| size)) * space.goals;
        let plans = product(space.dials.iter().map(|dial| dial.order));
        let mut analysis = Analysis {
            positions: product(sizes.into_iter()),
            solvable_positions: plans * &copies / &plans_each,
            plans_each,
            quiet: Vec::new(),
            quiet_left_out: space.left_out,
            by_par: Err(Stop::NotSought),
            hardest: first_hardest,
            hardest_par: first_par,
            upper_bound: bound::upper_bound(&space, false),
        };

        match by_par::count(&space, &budget) {
            Ok(counted) => {
                let for_all_copies =
                    |counts: Vec<_>| counts.iter().map(|count| count * &copies).collect();
                analysis.by_par = counted.counts.map(for_all_copies);
                analysis.hardest = self.with_board(space.board_of(&counted.hardest))?;
                analysis.hardest_par = counted.par;
                analysis.upper_bound = counted.par;
            }
            Err(stop) => {
                analysis.by_par = Err(stop);
                let options = options.clone().time_limit(budget.time_left());
                match climb::hardest(&space, analysis.upper_bound, &options) {
                    Ok(level) if level.par() > analysis.hardest_par => {
                        analysis.hardest = level.puzzle().clone();
                        analysis.hardest_par = level.par();
                    }
                    Ok(_) | Err(Error::Cancelled) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        analysis.quiet = space.quiet.into_iter().map(|direction| direction.digits).collect();
        Ok(analysis)
    }
}

/// The product of many small `factors`. Powers are much faster than one factor at a time.
fn product(factors: impl Iterator<Item = u16>) -> BigUint {
    let power = |(factor, times)| BigUint::from(factor).pow(times as u32);
    factors.counts().into_iter().map(power).product()
}

impl Analysis {
    /// The number of ways to give each cell a state.
    pub fn positions(&self) -> String {
        self.positions.to_string()
    }

    /// The number of positions that can reach the goal. For a uniform goal, that is any uniform board.
    pub fn solvable_positions(&self) -> String {
        self.solvable_positions.to_string()
    }

    /// The number of plans that each solvable position has. For a uniform goal, the plans to every
    /// uniform board count.
    pub fn plans_each(&self) -> String {
        self.plans_each.to_string()
    }

    /// Generators of the presses that change nothing. Every such set of presses is a sum of their
    /// multiples, unless some are [left out](Self::quiet_left_out).
    pub fn quiet(&self) -> impl ExactSizeIterator<Item = Picture> + Clone + '_ {
        self.quiet.iter().map(|digits| self.hardest.plan_of(digits))
    }

    /// How many generators are missing from [`Self::quiet`], which holds at most 2²⁶ digits.
    pub fn quiet_left_out(&self) -> usize {
        self.quiet_left_out
    }

    /// The number of positions of each par from 0, or `None` if the count was out of reach.
    pub fn by_par(&self) -> Option<Vec<String>> {
        Some(self.by_par.as_ref().ok()?.iter().map(BigUint::to_string).collect())
    }

    /// The hardest position that was found. No position is harder if its [par](Self::hardest_par)
    /// equals the [upper bound](Self::upper_bound).
    pub fn hardest(&self) -> &Puzzle {
        &self.hardest
    }

    /// The proven fewest presses, or the least cost, for [`Self::hardest`].
    pub fn hardest_par(&self) -> u64 {
        self.hardest_par
    }

    /// No position has a higher par than this.
    pub fn upper_bound(&self) -> u64 {
        self.upper_bound
    }
}
