//! The algebra for one shape of puzzle, and asking it about one position.
//!
//! Let A be the matrix of the wiring. Pressing the buttons x times adds A·x to the board, so a plan
//! is a solution of A·x = goal − board, modulo the number of states. That right side is the *target*.
//!
//! | Rule | In the equations |
//! |---|---|
//! | Amounts | They are the entries of A |
//! | Lights of different sizes | Each row is multiplied up to their least common multiple |
//! | A locked button, a free light | A column less, a row less |
//! | Costs, two-way buttons | The search adds up another number for each button |
//! | No wrap, lit only | The order matters, and the equations give a bound to [`ordered`] |

use std::borrow::Cow;
use std::sync::Arc;

use decoder::Decoder;
use grid_core::search::{self, Budget, Presses};
use grid_core::{BitGrid, Error, NoPlan, Step, plus};
use itertools::Itertools;
use num_bigint::BigUint;

use crate::counters;
use crate::found::Found;
use crate::machine::Machine;
use crate::ordered::{self, Relaxation};
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::solution::Plan;

/// A plain board of up to this many cells and this nullity is quicker in the decoder's table.
const MAX_TABLE_CELLS: usize = 128;
const MAX_TABLE_NULLITY: usize = 10;

/// The best plan of a position.
pub(crate) struct Best {
    pub(crate) plan: Plan,
    /// The number of ties and the first of them, if they were wanted and are proven.
    pub(crate) ties: Option<(BigUint, Vec<Picture>)>,
}

pub(crate) enum Method {
    /// The plain board, by light chasing and polynomials. Fliptile shares this method.
    Plain(plus::Solver),
    /// Any puzzle with states, by Gaussian elimination.
    General(Box<Equations>),
    Counters(Machine),
}

pub(crate) struct Equations {
    decoder: Decoder,
    scales: Vec<u32>,
    /// Present if the order of the presses matters.
    machine: Option<Machine>,
}

impl Method {
    /// The quickest method for one position of `puzzle`.
    pub(crate) fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        match puzzle.plain_board() {
            Some(board) => Ok(Self::Plain(plus::Solver::new(board.rows(), board.cols())?)),
            None => Self::general(puzzle, budget, |decoder| decoder),
        }
    }

    /// The quickest method for many positions.
    pub(crate) fn for_many(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        if puzzle.plain_board().is_some() {
            let plain = Self::new(puzzle, budget)?;
            if puzzle.board.len() > MAX_TABLE_CELLS || plain.nullity() > Some(MAX_TABLE_NULLITY) {
                return Ok(plain);
            }
        }
        Self::general(puzzle, budget, Decoder::tabulated)
    }

    fn general(
        puzzle: &Puzzle,
        budget: &Budget,
        prepare: fn(Decoder) -> Decoder,
    ) -> Result<Self, Error> {
        if puzzle.rules.counters {
            return Ok(Self::Counters(puzzle.machine()?));
        }
        let decoder = prepare(Decoder::new(Arc::new(puzzle.matrix()?), budget)?);
        let machine = puzzle.rules.are_ordered().then(|| puzzle.machine()).transpose()?;
        Ok(Self::General(Box::new(Equations { decoder, scales: puzzle.scales(), machine })))
    }

    /// The dimension of the kernel, if there are two states.
    pub(crate) fn nullity(&self) -> Option<usize> {
        match self {
            Self::Plain(solver) => Some(solver.nullity()),
            Self::General(equations) => equations.decoder.nullity(),
            Self::Counters(_) => None,
        }
    }

    /// The best plan from `board` to any goal of `puzzle`, or why there is none. With `listed`, also
    /// its ties, of which so many are listed. The order of the presses must then not matter.
    pub(crate) fn search(
        &self,
        puzzle: &Puzzle,
        board: &Picture,
        listed: Option<usize>,
        budget: &Budget,
    ) -> Result<Result<Best, NoPlan>, Error> {
        let found = match self {
            Self::Plain(solver) => {
                let changes = toggles(puzzle, board)?;
                let mut goals = Vec::new();
                for change in &changes {
                    goals.extend(solver.plans(change, budget.wants_any())?);
                }
                match listed {
                    Some(listed) => search::fewest_with_ties(goals, listed, budget),
                    None => search::fewest(goals, budget).map(|plan| (plan, None)),
                }
            }
            Self::General(equations) => {
                let Equations { decoder, scales, machine } = &**equations;
                let targets = equations.targets(puzzle, board)?;
                if let Some(machine) = machine {
                    if targets.iter().all(|target| decoder.any_plan(target).is_none()) {
                        return Ok(Err(NoPlan::Witness));
                    }
                    let targets = &|position: &[u32]| puzzle.targets(scales, position);
                    let relaxed = Relaxation { decoder, targets };
                    let found = ordered::search(machine, &board.position(), &relaxed, budget)?;
                    return Ok(plan_of_steps(puzzle, found).map(|plan| Best { plan, ties: None }));
                }
                let found = match listed {
                    Some(listed) => decoder.solve_with_ties(&targets, listed, budget)?,
                    None => decoder.solve(&targets, budget)?.map(|plan| (plan, None)),
                };
                found.map(|(plan, ties)| (plan.into(), ties))
            }
            Self::Counters(machine) => return count_up(machine, puzzle, board, listed, budget),
        };
        let Some((plan, ties)) = found else { return Ok(Err(NoPlan::Witness)) };
        let as_picture = |presses| picture_of(puzzle, presses);
        let ties = ties.map(|ties| (ties.count, ties.first.into_iter().map(as_picture).collect()));
        let mut plan = plan.map(as_picture);
        if !puzzle.rules.are_classic() {
            let steps = puzzle.steps_of(plan.presses());
            let cost = puzzle.rules.costs.is_some().then(|| puzzle.cost_of(&steps));
            plan = plan.with_steps(steps, cost);
        }
        Ok(Ok(Best { plan, ties }))
    }

    /// The proof that `board` has no plan in any order. For a uniform goal, its weights add up to 0.
    pub(crate) fn witness(
        &self,
        puzzle: &Puzzle,
        board: &Picture,
        budget: &Budget,
    ) -> Result<Picture, Error> {
        // The all-on plain board can always be solved (Sutner, 1989). So each of its witnesses has an
        // even number of cells, and serves both uniform goals.
        let plain = |solver: &plus::Solver| Ok(solver.witness(&toggles(puzzle, board)?[0])?.into());
        match (self, puzzle.plain_board()) {
            (Self::Plain(solver), _) => plain(solver),
            // A board has the same witness in a batch as it has alone.
            (_, Some(lit)) => plain(&plus::Solver::new(lit.rows(), lit.cols())?),
            (Self::General(equations), None) => {
                let Equations { decoder, scales, .. } = &**equations;
                let ones = scales.iter().map(|&scale| scale as u16).collect_vec();
                let ignored = (puzzle.rules.goals() > 1).then_some(&ones[..]);
                let target = &equations.targets(puzzle, board)?[0];
                let weights = decoder.witness(target, ignored, budget)?;
                let modulus = u32::from(puzzle.rules.modulus());
                let weights =
                    board.with_numbers(|cell| u32::from(weights[cell]) * scales[cell] % modulus);
                Ok(weights.spaced_if(puzzle.rules.modulus() > 10))
            }
            (Self::Counters(_), None) => unreachable!("counters are proven by their search alone"),
        }
    }
}

impl Equations {
    fn targets(&self, puzzle: &Puzzle, board: &Picture) -> Result<Vec<Vec<u16>>, Error> {
        // A batch comes here a million times, so the plain board takes a short cut through its bits.
        if puzzle.plain_board().is_some() {
            let target = |cells: &Cow<BitGrid>| cells.bits().iter().map(u16::from).collect();
            return Ok(toggles(puzzle, board)?.iter().map(target).collect());
        }
        Ok(puzzle.targets(&self.scales, &board.position()))
    }
}

/// The targets of a plain board, 64 cells at a time: the cells to toggle.
pub(crate) fn toggles<'a>(
    puzzle: &Puzzle,
    board: &'a Picture,
) -> Result<Vec<Cow<'a, BitGrid>>, Error> {
    let lit = board.as_bits().expect("a plain board has two states and no missing cell");
    puzzle.rules.goal_numbers().map(|goal| puzzle.rules.toggles(lit, goal)).collect()
}

fn count_up(
    machine: &Machine,
    puzzle: &Puzzle,
    board: &Picture,
    listed: Option<usize>,
    budget: &Budget,
) -> Result<Result<Best, NoPlan>, Error> {
    let start = board.position();
    let plan = match plan_of_steps(puzzle, counters::search(machine, &start, budget)?) {
        Ok(plan) => plan,
        Err(reason) => return Ok(Err(reason)),
    };
    let Some(listed) = listed.filter(|_| plan.is_optimal()) else {
        return Ok(Ok(Best { plan, ties: None }));
    };
    Ok(Ok(match counters::ties(machine, &start, listed, budget)? {
        Ok((count, first)) => {
            let first = first.iter().map(|presses| puzzle.plan_of(presses)).collect();
            Best { plan, ties: Some((count, first)) }
        }
        Err(stop) => Best { plan: plan.stopped(stop), ties: None },
    }))
}

/// The plan of the steps that a search of a machine found. Its picture has their net presses.
fn plan_of_steps(puzzle: &Puzzle, found: Found) -> Result<Plan, NoPlan> {
    let (steps, lower_bound, stop) = match found {
        Found::Plan { steps, lower_bound, stop } => (steps, lower_bound, stop),
        Found::Exhausted(positions) => return Err(NoPlan::Searched(positions)),
        Found::Stopped { lower_bound, stop } => return Err(NoPlan::Stopped { lower_bound, stop }),
    };
    let usable = puzzle.usable();
    let mut presses = vec![0; usable.len()];
    for &(button, times) in &steps {
        presses[button] += times;
    }
    let net = |&times: &i64| match puzzle.rules.two_way {
        true => times.rem_euclid(puzzle.rules.modulus().into()) as u32,
        false => times as u32,
    };
    let presses = presses.iter().map(net).collect_vec();
    let steps = steps.iter().map(|&(button, times)| Step::new(usable[button].number, times));
    let steps = steps.collect_vec();
    let cost = puzzle.rules.costs.is_some().then(|| puzzle.cost_of(&steps));
    Ok(Plan::of_steps(puzzle.plan_of(&presses), steps, cost, lower_bound, stop))
}

/// `presses`, in the shape of the puzzle's buttons.
fn picture_of(puzzle: &Puzzle, presses: Presses) -> Picture {
    let (rows, cols) = puzzle.plan_size();
    match presses {
        Presses::Bits(bits) if bits.len() == rows * cols && !puzzle.rules.have_long_plans() => {
            BitGrid::from_bits(rows, cols, bits).into()
        }
        Presses::Digits(digits)
            if digits.len() == rows * cols && !puzzle.rules.have_long_plans() =>
        {
            Picture::from_digits((rows, cols), &digits)
        }
        presses => puzzle.plan_of(&presses.into_numbers()),
    }
}
