//! Rows of cows.
#![no_main]

use std::sync::LazyLock;

use hanten_fuzz::{input, with};
use libfuzzer_sys::fuzz_target;

static PROBLEMS: LazyLock<[face_the_right_way::Options; 2]> =
    LazyLock::new(|| ["", "--k 3"].map(with));

fuzz_target!(|text: &[u8]| PROBLEMS.iter().for_each(|problem| input(problem, text)));
