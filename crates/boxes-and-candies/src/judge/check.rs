//! Judging an output.

use std::io::Read;

use problem_kit::{Output, Verdict};

use crate::Puzzle;

impl Puzzle {
    /// Judges an output: the number of candies eaten.
    ///
    /// # Errors
    /// The verdict, unless the output is accepted.
    pub fn check(&self, output: impl Read) -> Result<(), Verdict> {
        Output::judge(output, |output| self.check_output(output))
    }

    pub(crate) fn check_output(&self, output: &mut Output) -> Result<(), Verdict> {
        self.judge(read_claim(output)?)
    }

    pub(crate) fn judge(&self, claimed: i128) -> Result<(), Verdict> {
        let fewest = self.solve_textbook()?.eaten as i128;
        Verdict::unless(claimed == fewest, || self.mistake(claimed, fewest))
    }

    /// Describes the likely mistake behind a wrong total.
    fn mistake(&self, claimed: i128, fewest: i128) -> String {
        for bits in [64, 32] {
            if is_overflow(claimed, fewest, bits) {
                return format!(
                    "this is the right total cut to {bits} bits: {fewest} became {claimed}"
                );
            }
        }
        if claimed > fewest {
            format!("eating {claimed} is too many: {fewest} will do")
        } else if claimed < 0 {
            format!("{claimed} is negative, but the answer is {fewest}")
        } else if self.counts[0] > self.limit {
            format!(
                "eating {claimed} is too few: it takes {fewest}; note that the first box alone is \
                 above x"
            )
        } else {
            format!("eating {claimed} is too few: some pair stays above x until {fewest} are eaten")
        }
    }
}

/// Reads a whole output.
pub(crate) fn read_claim(output: &mut Output) -> Result<i128, Verdict> {
    let claimed = output.integer("the number of candies eaten")?;
    output.end()?;
    Ok(claimed)
}

/// Whether `claimed` is what `total` becomes when it overflows an integer of this many bits.
fn is_overflow(claimed: i128, total: i128, bits: u32) -> bool {
    let is_too_large = total >> (bits - 1) != 0;
    let has_same_low_bits = (total - claimed) % (1 << bits) == 0;
    is_too_large && has_same_low_bits && claimed.abs() >> bits == 0
}
