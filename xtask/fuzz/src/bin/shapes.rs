//! Cells and masks that are cut to a shape, and hex boards.
#![no_main]

use std::sync::LazyLock;

use hanten_fuzz::{input, with};
use libfuzzer_sys::fuzz_target;

static PROBLEMS: LazyLock<[lights_out::Options; 6]> = LazyLock::new(|| {
    [
        "--shape 2x3",
        "--batch --shape 2x2",
        "--batch --shape 1x3 --states 3 --subtract",
        "--pattern hex",
        "--pattern hex --batch --states 4",
        "--pattern hex --shape 2x2",
    ]
    .map(with)
});

fuzz_target!(|text: &[u8]| PROBLEMS.iter().for_each(|problem| input(problem, text)));
