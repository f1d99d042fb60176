//! The table of costs: what each digit of each button costs.
//!
//! A button of weight w whose *order* is t changes nothing in t presses. Pressing it v times costs
//! w·v, or w·min(v, t − v) if it also works backwards (the Lee weight).
//!
//! The search holds v as the digit v·K/t, and calls K/t the button's *stride*. Then t presses are
//! the digit 0 modulo K, so they are no element of the kernel, and every button counts modulo the
//! same K. Digits keep the order of the presses that they stand for.

use std::sync::Arc;

use super::presses::Presses;
use crate::Matrix;

/// The costs of one button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Price {
    /// The cost of one press.
    pub(crate) weight: u16,
    /// The digit of one press. It divides K, and all of the button's digits are its multiples.
    pub(crate) stride: u16,
    /// K, if the button also works backwards.
    pub(crate) backwards_from: Option<u16>,
}

impl Price {
    /// Each digit costs its own value.
    pub(crate) const PLAIN: Self = Self { weight: 1, stride: 1, backwards_from: None };

    pub(crate) fn new(modulus: u16, order: u16, weight: u16, two_way: bool) -> Self {
        // Up to the order 2, a press backwards is a press forwards.
        let backwards_from = (two_way && order > 2).then_some(modulus);
        Self { weight, stride: modulus / order, backwards_from }
    }

    /// The cost of `digit`.
    #[inline(always)]
    pub(crate) fn of(self, digit: impl Into<u16>) -> u64 {
        let digit = digit.into();
        let shorter = self.backwards_from.map_or(digit, |modulus| digit.min(modulus - digit));
        let presses = if self.stride == 1 { shorter } else { shorter / self.stride };
        u64::from(self.weight) * u64::from(presses)
    }
}

/// A price for each button. The default has the plain price for any number of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Costs(Option<Arc<[Price]>>);

impl FromIterator<Price> for Costs {
    fn from_iter<I: IntoIterator<Item = Price>>(prices: I) -> Self {
        let prices: Arc<[Price]> = prices.into_iter().collect();
        Self(prices.iter().any(|&price| price != Price::PLAIN).then_some(prices))
    }
}

impl Costs {
    pub(crate) fn of_matrix(matrix: &Matrix) -> Self {
        if matrix.weights.is_none() && !matrix.two_way && !matrix.has_amounts() {
            return Self::default();
        }
        let price = |column| {
            let weight = matrix.weights.as_ref().map_or(1, |weights| weights[column]);
            Price::new(matrix.modulus(), matrix.order(column), weight, matrix.two_way)
        };
        (0..matrix.columns()).map(price).collect()
    }

    /// Whether a plan costs the sum of its digits.
    #[inline]
    pub(crate) fn are_plain(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub(crate) fn price(&self, button: usize) -> Price {
        self.0.as_ref().map_or(Price::PLAIN, |prices| prices[button])
    }

    /// Whether some button is cheaper to press backwards, for some digit.
    pub(crate) fn are_two_way(&self) -> bool {
        let prices = self.0.as_deref().unwrap_or_default();
        prices.iter().any(|price| price.backwards_from.is_some())
    }

    /// About the cost of one press in a cheap plan, which favours the light buttons. It is the
    /// harmonic mean of the weights, and serves only for estimates.
    pub(crate) fn typical(&self) -> u64 {
        let Some(prices) = &self.0 else { return 1 };
        let sum: f64 = prices.iter().map(|price| f64::from(price.weight).recip()).sum();
        (prices.len() as f64 / sum).round() as u64
    }

    /// The costs of only these `buttons`, which are numbered from 0 again.
    pub(crate) fn of_buttons(&self, buttons: impl Iterator<Item = usize>) -> Self {
        let Some(prices) = &self.0 else { return Self::default() };
        buttons.map(|button| prices[button]).collect()
    }

    /// The cost of `plan`.
    pub(crate) fn total(&self, plan: &Presses) -> u64 {
        let Some(prices) = &self.0 else { return plan.count() };
        match plan {
            Presses::Bits(bits) => bits.ones().map(|button| prices[button].of(1u8)).sum(),
            Presses::Digits(digits) => prices.iter().zip(digits).map(|(p, &v)| p.of(v)).sum(),
            Presses::Numbers(digits) => prices.iter().zip(digits).map(|(p, &v)| p.of(v)).sum(),
        }
    }

    /// The presses that the digits of `plan` stand for.
    pub(crate) fn presses(&self, plan: Presses, modulus: u16) -> Presses {
        let Some(prices) = &self.0 else { return plan };
        let digits = plan.into_numbers().into_iter().zip(prices.iter());
        Presses::modulo(modulus, digits.map(|(digit, price)| digit / price.stride).collect())
    }
}
