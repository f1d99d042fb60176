//! Counting the ties of one goal, by a second search of each piece with the minimum known.

use super::budget::Budget;
use super::collector::Collector;
use super::engine::Engine;
use super::incumbent::Incumbent;
use super::listing::{list_bytes, product};
use super::plans::Piece;
use super::presses::Presses;
use super::scheduler::Scheduler;
use super::ties::Ties;
use crate::Stop;

/// The ties of the goal that has these `pieces`, and whose proven plan is `least`.
pub(super) fn ties_of_goal(
    least: Presses,
    pieces: &[Piece],
    listed: usize,
    budget: &Budget,
) -> Result<Ties, Stop> {
    let total = least.count();
    if total == 0 || pieces.is_empty() {
        return Ok(Ties::only(least));
    }
    let ties_of = |piece: &Piece, states: u8, buttons: usize, presses: Presses| {
        if presses.count() == 0 {
            return Ok(Ties::only(presses));
        }
        let budget = budget.for_part(total - presses.count(), 0, None).without_bounds();
        let collector = Collector::new(listed, states, buttons, budget.account().clone());
        ties_by(piece.engines(|| presses.clone()), presses, collector, &budget)
    };
    let mut rest = least.clone();
    let mut parts = Vec::new();
    let mut memory = Vec::new();
    for piece in pieces {
        let presses = piece.take_from(&mut rest);
        match piece {
            Piece::Bits(plans) => return ties_of(piece, 2, plans.cells(), presses),
            Piece::Part(part) => {
                let ties = ties_of(piece, part.code.states, part.code.len(), presses)?;
                memory.push(budget.hold(list_bytes(ties.first.len(), part.code.len())));
                parts.push((&part.buttons[..], ties));
            }
        }
    }
    product(least.into_digits(), parts, listed, budget)
}

/// Runs `engines` until one has reported every tie of the proven plan `least`.
pub(super) fn ties_by<'a>(
    mut engines: Vec<Box<dyn Engine + 'a>>,
    least: Presses,
    collector: Collector,
    budget: &Budget,
) -> Result<Ties, Stop> {
    engines.retain(|engine| !engine.is_heuristic());
    let mut scheduler = Scheduler::new(engines);
    let incumbent = Incumbent::collecting(least, collector);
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
