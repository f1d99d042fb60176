//! A plan as the search holds it.

use std::cmp::Ordering;

use base::Bits;

/// How often each button is pressed, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Presses {
    /// A bit for each button. There may be billions.
    Bits(Bits),
    /// A digit for each button.
    Digits(Vec<u8>),
}

impl Presses {
    /// The number of presses.
    pub fn count(&self) -> u64 {
        match self {
            Self::Bits(bits) => bits.count_ones(),
            Self::Digits(digits) => digits.iter().map(|&digit| u64::from(digit)).sum(),
        }
    }

    /// A digit for each button.
    pub fn into_digits(self) -> Vec<u8> {
        match self {
            Self::Bits(bits) => bits.iter().map(u8::from).collect(),
            Self::Digits(digits) => digits,
        }
    }

    /// A bit for each button that is pressed.
    pub fn into_bits(self) -> Bits {
        match self {
            Self::Bits(bits) => bits,
            Self::Digits(digits) => digits.iter().map(|&digit| digit > 0).collect(),
        }
    }

    /// The order of plans: by their counts, and then in reading order.
    pub(crate) fn cmp_as_plan(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bits(bits), Self::Bits(other)) => bits.cmp_as_plan(other),
            (Self::Digits(digits), Self::Digits(others)) => {
                self.count().cmp(&other.count()).then_with(|| digits.cmp(others))
            }
            _ => Self::Digits(self.clone().into_digits())
                .cmp_as_plan(&Self::Digits(other.clone().into_digits())),
        }
    }
}
