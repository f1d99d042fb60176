//! All the plans that reach one goal.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::binary::{self, BitPlans};
use super::branch_and_bound::BranchAndBound;
use super::code::{Code, Coset};
use super::costs::Costs;
use super::engine::Engine;
use super::kernel::{Kernel, Part};
use super::presses::{Digit, Presses};
use super::{clusters, few_presses, modular, russian_dolls, trellis};
use crate::Stop;
use crate::ring::MAX_BYTE_MODULUS;

/// All the plans that reach one goal: a first plan, plus any element of a kernel.
pub struct Plans<'a> {
    pub(super) first: Presses,
    pub(super) costs: Costs,
    pub(super) pieces: Vec<Piece<'a>>,
    pub(super) lower_bound: u64,
    /// Why some plans are left out, if they are.
    pub(super) left_out: Option<Stop>,
}

/// Buttons whose presses can be chosen without regard to the others.
#[derive(Clone)]
pub(super) enum Piece<'a> {
    Part(Part),
    /// All the buttons, with two states, if the kernel may be too large to write out.
    Bits(Rc<dyn BitPlans + 'a>),
}

impl<'a> Plans<'a> {
    /// Just the plan `first`.
    pub fn new(first: Presses) -> Self {
        Self { first, costs: Costs::default(), pieces: Vec::new(), lower_bound: 0, left_out: None }
    }

    /// The same plans at other `costs`. A kernel that is added must have the same.
    pub(crate) fn costing(self, costs: &Costs) -> Self {
        Self { costs: costs.clone(), ..self }
    }

    /// The plans of two states that `plans` computes as they are needed.
    pub fn of_bits(plans: impl BitPlans + 'a) -> Self {
        let first = Presses::Bits(plans.plan(0));
        Self { pieces: vec![Piece::Bits(Rc::new(plans))], ..Self::new(first) }
    }

    /// These plans plus any element of `kernel`, which must have as many buttons.
    ///
    /// Only one kernel can be searched. If there was another already, `kernel` takes its place, and
    /// the search proves nothing.
    #[must_use]
    pub fn plus(self, kernel: &Kernel) -> Self {
        let left_out = self.left_out.or(kernel.cut_short);
        let is_same = |(piece, part): (&Piece, &Part)| matches!(piece, Piece::Part(known) if Arc::ptr_eq(&known.code, &part.code));
        let pairs = self.pieces.iter().zip(&kernel.parts);
        if pairs.filter(|&pair| is_same(pair)).count() == kernel.parts.len() {
            return Self { left_out, ..self };
        }
        let left_out = left_out.or((!self.pieces.is_empty()).then_some(Stop::NotSought));
        let first = match self.first {
            Presses::Bits(_) => Presses::Digits(self.first.into_digits()),
            first => first,
        };
        let pieces = kernel.parts.iter().cloned().map(Piece::Part).collect();
        Self { first, pieces, left_out, ..self }
    }

    /// Notes that no plan has fewer than `lower_bound` presses.
    #[must_use]
    pub fn at_least(self, lower_bound: u64) -> Self {
        Self { lower_bound: self.lower_bound.max(lower_bound), ..self }
    }

    /// Notes that there are other plans, which are not searched because of `stop`.
    #[must_use]
    pub fn leaving_out(self, stop: Stop) -> Self {
        Self { left_out: Some(stop), ..self }
    }

    /// The plan that the others are found from.
    pub fn first(&self) -> &Presses {
        &self.first
    }
}

impl fmt::Debug for Plans<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plans").field("first", &self.first).finish_non_exhaustive()
    }
}

impl<'a> Piece<'a> {
    /// The memory that its generators take.
    pub(super) fn bytes(&self) -> usize {
        let Self::Part(part) = self else { return 0 };
        part.code.generators.iter().map(|generator| size_of_val(&generator.entries[..])).sum()
    }

    /// The costs of its buttons.
    pub(super) fn costs(&self) -> Costs {
        let Self::Part(part) = self else { return Costs::default() };
        part.code.costs.clone()
    }

    /// Takes the presses of its buttons out of `plan`.
    pub(super) fn take_from(&self, plan: &mut Presses) -> Presses {
        match (self, plan) {
            (Self::Part(part), Presses::Digits(digits)) => take(part, digits),
            (Self::Part(part), Presses::Numbers(numbers)) => take(part, numbers),
            (_, plan) => std::mem::replace(plan, Presses::Digits(Vec::new())),
        }
    }

    /// Puts `presses` for its buttons back into `plan`.
    pub(super) fn put_into(&self, plan: &mut Presses, presses: Presses) {
        match (self, plan) {
            (Self::Part(part), Presses::Digits(digits)) => put(part, digits, presses),
            (Self::Part(part), Presses::Numbers(numbers)) => put(part, numbers, presses),
            (_, plan) => *plan = presses,
        }
    }

    /// Every engine that applies. `first` gives the presses of this piece in some plan.
    pub(super) fn engines(&self, first: impl FnOnce() -> Presses) -> Vec<Box<dyn Engine + 'a>> {
        match self {
            Self::Bits(plans) => binary::engines(plans.clone()),
            Self::Part(part) => engines_for(&part.code, first()),
        }
    }
}

fn take<D: Digit>(part: &Part, plan: &mut [D]) -> Presses {
    let take = |&button: &u32| std::mem::take(&mut plan[button as usize]);
    D::plan(part.buttons.iter().map(take).collect())
}

fn put<D: Digit>(part: &Part, plan: &mut [D], presses: Presses) {
    for (&button, digit) in part.buttons.iter().zip(D::all_of(presses)) {
        plan[button as usize] = digit;
    }
}

pub(super) fn engines_for(code: &Arc<Code>, base: Presses) -> Vec<Box<dyn Engine>> {
    if code.modulus > MAX_BYTE_MODULUS {
        return vec![Box::new(BranchAndBound::new(code, base.into_numbers()))];
    }
    let coset = Coset { code: code.clone(), base: base.into_digits() };
    let mut engines = match code.modulus {
        2 => binary::engines(Rc::new(binary::LazyCoset::new(coset.clone()))),
        _ => modular::engines(&coset),
    };
    engines.extend(trellis::engines(&coset));
    engines.extend(few_presses::engines(&coset));
    engines.extend(clusters::engines(&coset));
    engines.extend(russian_dolls::engines(&coset));
    engines
}
