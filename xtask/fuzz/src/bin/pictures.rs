//! Pictures and matrices of lights.
#![no_main]

use std::sync::LazyLock;

use hanten_fuzz::{input, with};
use libfuzzer_sys::fuzz_target;

static PROBLEMS: LazyLock<[lights_out::Options; 4]> = LazyLock::new(|| {
    ["", "--batch", "--states 6 --torus --goal uniform", "--symbols _O --pattern x"].map(with)
});

fuzz_target!(|text: &[u8]| PROBLEMS.iter().for_each(|problem| input(problem, text)));
