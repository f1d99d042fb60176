//! Grids of zeros and ones, after their size.
#![no_main]

use std::sync::LazyLock;

use hanten_fuzz::{input, with};
use libfuzzer_sys::fuzz_target;

static PROBLEMS: LazyLock<(fliptile::Options, afforestation::Options)> =
    LazyLock::new(|| (with("--with-count"), with("")));

fuzz_target!(|text: &[u8]| {
    input(&PROBLEMS.0, text);
    input(&PROBLEMS.1, text);
});
