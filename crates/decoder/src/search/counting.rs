//! Counting the ties of one goal, by a second search of each piece with the minimum known.

use super::budget::Budget;
use super::collector::Collector;
use super::costs::Costs;
use super::engine::Engine;
use super::incumbent::Incumbent;
use super::listing::{list_bytes, product};
use super::plans::Piece;
use super::presses::Presses;
use super::scheduler::Scheduler;
use super::ties::Ties;
use crate::Stop;

/// The ties of the goal that has these `pieces`, and whose proven plan `least` costs `total`.
pub(super) fn ties_of_goal(
    least: Presses,
    total: u64,
    pieces: &[Piece],
    listed: usize,
    budget: &Budget,
) -> Result<Ties, Stop> {
    if total == 0 || pieces.is_empty() {
        return Ok(Ties::only(least));
    }
    let ties_of = |piece: &Piece, modulus: u16, buttons: usize, presses: Presses| {
        let costs = piece.costs();
        let cost = costs.total(&presses);
        if cost == 0 {
            return Ok(Ties::only(presses));
        }
        let budget = budget.for_part(total - cost, 0, None).without_bounds();
        let collector = Collector::new(listed, modulus, buttons, budget.account().clone());
        ties_by(piece.engines(|| presses.clone()), presses, &costs, collector, &budget)
    };
    let mut rest = least.clone();
    let mut parts = Vec::new();
    let mut memory = Vec::new();
    for piece in pieces {
        let presses = piece.take_from(&mut rest);
        match piece {
            Piece::Bits(plans) => return ties_of(piece, 2, plans.cells(), presses),
            Piece::Part(part) => {
                let ties = ties_of(piece, part.code.modulus, part.code.len(), presses)?;
                memory.push(budget.hold(list_bytes(ties.first.len(), part.code.len())));
                parts.push((&part.buttons[..], ties));
            }
        }
    }
    match least {
        Presses::Numbers(least) => product(least, parts, listed, budget),
        least => product(least.into_digits(), parts, listed, budget),
    }
}

/// Runs `engines` until one has reported every tie of the proven plan `least`.
pub(super) fn ties_by<'a>(
    mut engines: Vec<Box<dyn Engine + 'a>>,
    least: Presses,
    costs: &Costs,
    collector: Collector,
    budget: &Budget,
) -> Result<Ties, Stop> {
    engines.retain(|engine| !engine.is_heuristic());
    let mut scheduler = Scheduler::new(engines);
    let incumbent = Incumbent::collecting(least, costs, collector);
    let collector = incumbent.collector().expect("it was given one");
    let budget = budget.reporting(&incumbent);
    loop {
        collector.clear_overflow();
        budget.check()?;
        let choice = scheduler.choose(&incumbent, &budget).ok_or(Stop::Memory)?;
        if scheduler.take(choice, &incumbent, &budget)? {
            match collector.take_ties() {
                Some(ties) => return Ok(ties),
                None => scheduler.remove(choice),
            }
        }
    }
}
