//! Button lists.
#![no_main]

use std::sync::LazyLock;

use hanten_fuzz::{input, with};
use libfuzzer_sys::{Corpus, fuzz_target};

static PROBLEMS: LazyLock<[lights_out::Options; 2]> =
    LazyLock::new(|| ["", "--batch --states 4"].map(with));

fuzz_target!(|text: &[u8]| -> Corpus {
    if !text.contains(&b'(') {
        return Corpus::Reject;
    }
    PROBLEMS.iter().for_each(|problem| input(problem, text));
    Corpus::Keep
});
