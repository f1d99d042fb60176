//! The front door: a matrix that is prepared once, for any number of targets.
//!
//! Gaussian elimination gives one plan and the kernel. All plans are that one plus an element of
//! the kernel, and the search looks among those for the cheapest.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use base::Error;
use itertools::Itertools;

use crate::algebra::system::System;
use crate::algebra::table::Table;
use crate::search::clusters::{self, Graph, Started};
use crate::search::{Costs, Kernel, KernelGenerator, Plans, fewest, fewest_with_ties};
use crate::{Budget, Decoded, Matrix, Presses, Stop, Ties};

/// The most entries in all generators together. A search could not use more in good time.
const MAX_ENTRIES: usize = 1 << 25;
/// The memory for each entry, in the generators and in the engines' copies of them.
const ENTRY_BYTES: usize = 16;
/// The entries between two checks of the memory, which each cost a system call.
const ENTRIES_PER_CHECK: usize = 1 << 17;

/// A matrix A after its elimination. It solves Ax = b for any *target* b, which has a value below
/// the modulus for each row.
pub struct Decoder {
    matrix: Arc<Matrix>,
    system: System,
    /// The number of generators of the kernel.
    generators: usize,
    costs: Costs,
    /// The most [`distance`] that one press covers, and at least 1.
    strongest: u64,
    /// The cost of the cheapest press.
    cheapest: u64,
    /// Found by the first search that needs it.
    kernel: OnceLock<Kernel>,
    graph: OnceLock<Arc<Graph>>,
    table: Option<Table>,
}

impl Decoder {
    /// Eliminates `matrix`. The budget can cancel that, but its limits of time and memory are for
    /// the search, so that even the smallest budget gives some plan.
    ///
    /// # Errors
    /// If the modulus is 1, the costs or places don't suit the matrix, or the work would take too
    /// long, does not fit in memory or is cancelled.
    ///
    /// # Complexity
    /// O(rows · width²), where the width is that of the band in a breadth-first order.
    pub fn new(matrix: Arc<Matrix>, budget: &Budget) -> Result<Self, Error> {
        matrix.check()?;
        let system = System::of_presses(&matrix, &|_| budget.check_cancelled())?;
        let sum = |column| distance(&matrix, matrix.column(column).map(|entry| entry.1));
        let strongest = (0..matrix.columns()).map(sum).fold(1, u64::max);
        let generators = system.choices().len();
        let cheapest = matrix.weights.iter().flatten().min().map_or(1, |&weight| weight.into());
        let costs = Costs::of_matrix(&matrix);
        Ok(Self {
            matrix,
            system,
            generators,
            costs,
            strongest,
            cheapest,
            kernel: OnceLock::new(),
            graph: OnceLock::new(),
            table: None,
        })
    }

    /// Prepares for many targets. If the matrix is small, its modulus is 2 and it has no costs,
    /// [`Self::solve`] then takes a few additions, and always proves its plan.
    #[must_use]
    pub fn tabulated(self) -> Self {
        let has_costs = self.matrix.weights.iter().flatten().any(|&weight| weight > 1);
        let nullity = self.nullity().filter(|_| !has_costs);
        Self { table: nullity.and_then(|nullity| Table::new(&self.matrix, nullity)), ..self }
    }

    /// The matrix that was prepared.
    #[inline]
    pub fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    /// The dimension of the kernel, if the modulus is 2.
    #[inline]
    pub fn nullity(&self) -> Option<usize> {
        (self.matrix.modulus() == 2).then_some(self.generators)
    }

    /// The cheapest x for which Ax is one of `targets`, and among those the least in reading order.
    /// `None` if no target can be reached.
    ///
    /// The first plans are found without a look at the clock. So with [`Search::new`](crate::Search::new),
    /// the time limit counts from when they are known.
    ///
    /// # Errors
    /// If a target has the wrong length, or a value that is not below the modulus.
    pub fn solve(&self, targets: &[Vec<u16>], budget: &Budget) -> Result<Option<Decoded>, Error> {
        let Some(table) = &self.table else {
            let plans = self.plans(targets, false, budget)?;
            return Ok(fewest(plans, budget).map(|best| self.decoded(best)));
        };
        targets.iter().try_for_each(|target| self.matrix.check_vector(target))?;
        Ok(table.best_plan(targets).map(Presses::Digits).map(|presses| {
            let cost = presses.count();
            Decoded::new(presses, cost, cost, None)
        }))
    }

    /// Like [`Self::solve`], but also counts the plans that are as cheap, and lists the first
    /// `listed` of them. There are ties exactly if the plan has no [`Decoded::stop`]. Each entry
    /// of a tie is below its column's [order](Matrix::order).
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn solve_with_ties(
        &self,
        targets: &[Vec<u16>],
        listed: usize,
        budget: &Budget,
    ) -> Result<Option<(Decoded, Option<Ties>)>, Error> {
        // The plans of a repeated target must not be counted twice.
        let plans = self.plans(targets.iter().unique(), true, budget)?;
        let of_ties = |Ties { count, first }| Ties {
            count,
            first: first.into_iter().map(|plan| self.presses(plan)).collect(),
        };
        let found = fewest_with_ties(plans, listed, budget);
        Ok(found.map(|(best, ties)| (self.decoded(best), ties.map(of_ties))))
    }

    /// Some x with Ax = `target`, found without a search. It is the same on every run.
    ///
    /// # Panics
    /// If `target` has the wrong length, or a value that is not below the modulus.
    pub fn any_plan(&self, target: &[u16]) -> Option<Vec<u16>> {
        self.matrix.check_vector(target).expect("the target must fit the matrix");
        self.system.solve(|row| target[row])
    }

    /// The proof that `target` can't be reached: weights w with wA = 0 and w·`target` ≠ 0. If
    /// `ignored` is some v, then also w·v = 0, so the proof holds for `target` plus any multiple of v.
    ///
    /// # Errors
    /// If there are no such weights, and as for [`Self::new`] and [`Self::solve`].
    ///
    /// # Complexity
    /// One more elimination.
    pub fn witness(
        &self,
        target: &[u16],
        ignored: Option<&[u16]>,
        budget: &Budget,
    ) -> Result<Vec<u16>, Error> {
        ignored
            .into_iter()
            .chain([target])
            .try_for_each(|vector| self.matrix.check_vector(vector))?;
        let mut system = System::of_weights(&self.matrix, &|_| budget.check_cancelled())?;
        if let Some(ignored) = ignored {
            system.insert(|row| ignored[row])?;
        }
        // One more equation gives w·target a value. The values that it can have are the multiples
        // of one divisor of the modulus, so only those are tried.
        let last = system.insert(|row| target[row])?;
        let with_sum = |sum| system.solve(|equation| if equation == last { sum } else { 0 });
        let modulus = self.matrix.modulus();
        let weights = (1..modulus).filter(|sum| modulus % sum == 0).find_map(with_sum);
        weights.ok_or_else(|| Error::Invalid("a target that can be reached has no witness".into()))
    }

    /// For each generator of [`Self::kernel`], its number of choices. This is much quicker than
    /// writing the generators out.
    pub fn kernel_choices(&self) -> Vec<u16> {
        self.system.choices()
    }

    /// Generators of the kernel: for each, its columns with their values, and its number of
    /// *choices*. Each x with Ax = 0 is exactly one sum that takes each generator fewer times than
    /// its choices.
    pub fn kernel(&self) -> impl Iterator<Item = (Vec<(u32, u16)>, u16)> {
        self.system.generators()
    }

    /// The presses of a `plan` of the search.
    fn presses(&self, plan: Presses) -> Presses {
        self.costs.presses(plan, self.matrix.modulus())
    }

    fn decoded(&self, best: Decoded) -> Decoded {
        Decoded { presses: self.presses(best.presses), ..best }
    }

    /// The search's digit for `times` presses of `button`.
    fn digit(&self, button: usize, times: u16) -> u16 {
        self.matrix.ring.times(self.costs.price(button).stride, times)
    }

    /// All the plans of each target that can be reached. Unless they are `for_ties`, that may be only
    /// its best plan.
    fn plans<'t>(
        &self,
        targets: impl IntoIterator<Item = &'t Vec<u16>>,
        for_ties: bool,
        budget: &Budget,
    ) -> Result<Vec<Plans<'static>>, Error> {
        let mut firsts = Vec::new();
        for target in targets {
            self.matrix.check_vector(target)?;
            let Some(first) = self.system.solve(|row| target[row]) else { continue };
            let digits = first.into_iter().enumerate().map(|(at, times)| self.digit(at, times));
            firsts.push((target, Presses::modulo(self.matrix.modulus(), digits.collect())));
        }
        let first_cost = firsts.iter().map(|(_, first)| self.costs.total(first)).min();
        first_cost.inspect(|&cost| budget.report_plan(cost));
        let is_sought = first_cost != Some(0) && !budget.wants_any();
        // A bound for one target says nothing about the others.
        let for_one = if firsts.len() > 1 { budget.without_bounds() } else { *budget };

        let mut kernel = None;
        let mut goals = Vec::new();
        for (target, first) in firsts {
            let presses = distance(&self.matrix, target.iter().copied()).div_ceil(self.strongest);
            let started = match is_sought.then(|| self.sparse_graph()).flatten() {
                Some(graph) => {
                    clusters::head_start(graph, self.generators, target, first, &for_one)
                }
                None => Started { plans: Plans::new(first).costing(&self.costs), is_proven: false },
            };
            let is_whole = self.generators == 0 || started.is_proven && !for_ties;
            goals.push((started.plans.at_least(presses * self.cheapest), is_whole));
        }
        let whole = |(plans, is_whole): (Plans<'static>, bool)| match (is_whole, is_sought) {
            (true, _) => plans,
            (false, false) => plans.leaving_out(Stop::NotSought),
            (false, true) => plans.plus(kernel.get_or_insert_with(|| self.kernel_in_parts(budget))),
        };
        Ok(goals.into_iter().map(whole).collect())
    }

    /// The wiring as a graph, if its plans are best sought in clusters.
    fn sparse_graph(&self) -> Option<&Arc<Graph>> {
        let matrix = &self.matrix;
        let (lights, buttons) = (matrix.rows(), matrix.columns());
        clusters::suit(matrix.modulus(), self.generators, lights, buttons, matrix.entries())
            .then(|| self.graph.get_or_init(|| Arc::new(Graph::new(matrix.clone(), &self.costs))))
    }

    /// As much of the kernel as the budget allows. Finding it is part of the search.
    fn kernel_in_parts(&self, budget: &Budget) -> Cow<'_, Kernel> {
        if let Some(kernel) = self.kernel.get() {
            return Cow::Borrowed(kernel);
        }
        // If this takes too long, the other half of the time goes to the generators found.
        let mut generators = Vec::new();
        let ended = self.find_generators(&mut generators, &budget.share(2));
        let kernel = Kernel::of_matrix(&self.matrix, &self.costs, generators);
        match ended {
            Ok(()) => Cow::Borrowed(self.kernel.get_or_init(|| kernel)),
            Err(stop) => Cow::Owned(kernel.cut_short(stop)),
        }
    }

    /// Adds the kernel's generators to `generators`, for as long as the budget allows.
    fn find_generators(
        &self,
        generators: &mut Vec<KernelGenerator>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut total = 0;
        let mut next_check = ENTRIES_PER_CHECK;
        for (entries, choices) in self.kernel() {
            total += entries.len();
            // Multiples that differ by the free button's order give the same plans.
            let choices = choices / self.costs.price(entries[0].0 as usize).stride;
            if choices > 1 {
                let digit = |(button, times)| (button, self.digit(button as usize, times));
                let entries = entries.into_iter().map(digit).collect();
                generators.push(KernelGenerator::of_numbers(entries, choices));
            }
            budget.check()?;
            if total > MAX_ENTRIES {
                return Err(Stop::Memory);
            }
            if total >= next_check {
                budget.check_memory(ENTRY_BYTES * total)?;
                next_check = total + ENTRIES_PER_CHECK;
            }
        }
        Ok(())
    }
}

/// The steps of 1 that it takes to add `values` to some lights.
fn distance(matrix: &Matrix, values: impl Iterator<Item = u16>) -> u64 {
    let modulus = matrix.modulus();
    let steps = |value: u16| if matrix.two_way { value.min(modulus - value) } else { value };
    values.map(|value| u64::from(steps(value))).sum()
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("matrix", &self.matrix).finish_non_exhaustive()
    }
}
