//! Box counts.
#![no_main]

use std::sync::LazyLock;

use hanten_fuzz::{input, with};
use libfuzzer_sys::fuzz_target;

static PROBLEMS: LazyLock<[boxes_and_candies::Options; 1]> = LazyLock::new(|| [""].map(with));

fuzz_target!(|text: &[u8]| PROBLEMS.iter().for_each(|problem| input(problem, text)));
