//! Chasing the lights: each row of presses is forced by the lights still on in the row above.

use crate::{BitGrid, Bits, low_mask, vectorize};

/// A board to chase: its size, and its lit cells in reading order.
#[derive(Clone, Copy)]
pub(super) struct Chase<'a> {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Cells past the end of this string are dark, so an empty one is a dark board.
    pub(super) lit: &'a Bits,
}

impl Chase<'_> {
    /// The lights left on in the last row after pressing `first` and chasing.
    pub(super) fn leftover(self, first: &Bits) -> Bits {
        self.run(first, None)
    }

    /// All the presses made, in reading order.
    pub(super) fn presses(self, first: &Bits) -> Bits {
        let mut presses = Bits::with_capacity(self.rows * self.cols);
        self.run(first, Some(&mut presses));
        presses
    }

    fn run(self, first: &Bits, presses: Option<&mut Bits>) -> Bits {
        let words = match *first.words() {
            [word] => vec![self.narrow(word, presses)],
            _ => vectorize!(_ => self.wide(first.words(), presses)),
        };
        Bits::from_words(words, self.cols)
    }

    /// The chase when a row fits in a word.
    fn narrow(self, first: u64, mut presses: Option<&mut Bits>) -> u64 {
        let mut above = 0;
        let mut here = first;
        for row in 0..self.rows {
            if let Some(presses) = &mut presses {
                presses.push_word(here, self.cols);
            }
            let lit = self.lit.word_at(row * self.cols) ^ above ^ here ^ here << 1 ^ here >> 1;
            (above, here) = (here, lit & low_mask(self.cols));
        }
        here
    }

    /// The same on rows of several words, with a word of zeros at each end.
    #[inline(always)]
    fn wide(self, first: &[u64], mut presses: Option<&mut Bits>) -> Vec<u64> {
        let len = first.len();
        let mut above = vec![0; len + 2];
        let mut here = [&[0], first, &[0]].concat();
        for row in 0..self.rows {
            if let Some(presses) = &mut presses {
                presses.push_words(&here[1..], self.cols);
            }
            let lit = &mut above[1..=len];
            self.lit.xor_into(row * self.cols, lit);
            let around = here.iter().zip(&here[1..]).zip(&here[2..]);
            for (lit, ((left, word), right)) in lit.iter_mut().zip(around) {
                *lit ^= word ^ (word << 1 | left >> 63) ^ (word >> 1 | right << 63);
            }
            lit[len - 1] &= low_mask((self.cols - 1) % 64 + 1);
            std::mem::swap(&mut above, &mut here);
        }
        here[1..=len].to_vec()
    }
}

/// The row in which each cell is the sum of its left and right neighbours in `row`.
pub(super) fn neighbours(row: &Bits) -> Bits {
    let mut sum = row.slice(1, row.len());
    let mut shifted = Bits::zeros(1);
    shifted.push_words(row.words(), row.len() - 1);
    sum ^= &shifted;
    sum
}

/// The cells that `presses` toggle, in reading order.
pub(super) fn toggled_by(presses: &BitGrid) -> Bits {
    let mut toggled = Bits::with_capacity(presses.bits().len());
    for row in 0..presses.rows() {
        let mut sum = neighbours(&presses.row(row));
        for near in row.saturating_sub(1)..presses.rows().min(row + 2) {
            sum ^= &presses.row(near);
        }
        toggled.push_words(sum.words(), sum.len());
    }
    toggled
}
