//! Game IDs of Flip, alone and in links.
#![no_main]

use std::sync::LazyLock;

use hanten_fuzz::{input, with};
use libfuzzer_sys::{Corpus, fuzz_target};

static PROBLEMS: LazyLock<[lights_out::Options; 2]> =
    LazyLock::new(|| ["", "--batch --goal on"].map(with));

fuzz_target!(|text: &[u8]| -> Corpus {
    if !text.iter().any(|byte| b":#%".contains(byte)) {
        return Corpus::Reject;
    }
    PROBLEMS.iter().for_each(|problem| input(problem, text));
    Corpus::Keep
});
