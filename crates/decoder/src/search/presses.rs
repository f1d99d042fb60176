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
    /// A number for each button. This is the form if the modulus is above 256.
    Numbers(Vec<u16>),
}

impl Presses {
    /// The `numbers`, in the form that suits `modulus`.
    pub(crate) fn modulo(modulus: u16, numbers: Vec<u16>) -> Self {
        if modulus > 256 {
            return Self::Numbers(numbers);
        }
        Self::Digits(numbers.into_iter().map(|number| number as u8).collect())
    }

    /// The number of presses.
    pub fn count(&self) -> u64 {
        match self {
            Self::Bits(bits) => bits.count_ones(),
            Self::Digits(digits) => digits.iter().map(|&digit| u64::from(digit)).sum(),
            Self::Numbers(numbers) => numbers.iter().map(|&number| u64::from(number)).sum(),
        }
    }

    /// A number for each button.
    pub fn into_numbers(self) -> Vec<u16> {
        match self {
            Self::Bits(bits) => bits.iter().map(u16::from).collect(),
            Self::Digits(digits) => digits.into_iter().map(u16::from).collect(),
            Self::Numbers(numbers) => numbers,
        }
    }

    /// A digit for each button.
    ///
    /// # Panics
    /// If a button is pressed more than 255 times. [`Self::into_numbers`] takes any plan.
    pub fn into_digits(self) -> Vec<u8> {
        match self {
            Self::Bits(bits) => bits.iter().map(u8::from).collect(),
            Self::Digits(digits) => digits,
            Self::Numbers(numbers) => {
                let digit = |number| u8::try_from(number).expect("a digit is at most 255");
                numbers.into_iter().map(digit).collect()
            }
        }
    }

    /// A bit for each button that is pressed.
    pub fn into_bits(self) -> Bits {
        match self {
            Self::Bits(bits) => bits,
            Self::Digits(digits) => digits.iter().map(|&digit| digit > 0).collect(),
            Self::Numbers(numbers) => numbers.iter().map(|&number| number > 0).collect(),
        }
    }

    /// The order of plans that cost the same: by the first button at which they differ.
    pub(crate) fn cmp_in_reading_order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bits(bits), Self::Bits(other)) => {
                let differing = bits.words().iter().zip(other.words()).find(|(a, b)| a != b);
                differing.map_or(Ordering::Equal, |(a, b)| a.reverse_bits().cmp(&b.reverse_bits()))
            }
            (Self::Digits(digits), Self::Digits(others)) => digits.cmp(others),
            _ => self.clone().into_numbers().cmp(&other.clone().into_numbers()),
        }
    }
}

/// A type that holds the presses of one button.
pub(super) trait Digit: Copy + Default + Ord {
    fn all_of(plan: Presses) -> Vec<Self>;
    fn plan(digits: Vec<Self>) -> Presses;
}

impl Digit for u8 {
    fn all_of(plan: Presses) -> Vec<Self> {
        plan.into_digits()
    }

    fn plan(digits: Vec<Self>) -> Presses {
        Presses::Digits(digits)
    }
}

impl Digit for u16 {
    fn all_of(plan: Presses) -> Vec<Self> {
        plan.into_numbers()
    }

    fn plan(digits: Vec<Self>) -> Presses {
        Presses::Numbers(digits)
    }
}
