//! Pictures of lights, plain or inside code and tables.
#![no_main]

use std::sync::LazyLock;

use hanten_fuzz::{input, with};
use libfuzzer_sys::fuzz_target;

static PROBLEMS: LazyLock<[lights_out::Options; 7]> = LazyLock::new(|| {
    [
        "",
        "--batch",
        "--states 3 --goal 012/210",
        "--states 6 --torus --goal uniform",
        "--symbols _O --pattern x",
        "--symbols ⬜\u{fe0f}🟨 --pattern knight",
        "--states 3 --symbols 123 --goal-symbol 3 --pattern row-column",
    ]
    .map(with)
});

fuzz_target!(|text: &[u8]| PROBLEMS.iter().for_each(|problem| input(problem, text)));
