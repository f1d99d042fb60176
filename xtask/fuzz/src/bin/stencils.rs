//! The value of `--pattern`.
#![no_main]

use hanten_fuzz::{input, with};
use libfuzzer_sys::fuzz_target;
use lights_out::{Options, Pattern};

fuzz_target!(|text: &str| {
    let Ok(pattern) = text.parse::<Pattern>() else { return };
    assert_eq!(pattern, text.replace('/', "|").parse().unwrap());
    for (rules, board) in [("", "1011/01_0/1100"), ("--torus --states 3", "12/01")] {
        input(&with::<Options>(&format!("{rules} --pattern {text}")), board.as_bytes());
    }
});
