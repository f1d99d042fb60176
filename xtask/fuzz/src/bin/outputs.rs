//! Outputs given to `check`.
#![no_main]

use std::sync::LazyLock;

use hanten_fuzz::{Checker, checker};
use libfuzzer_sys::fuzz_target;

static CHECKERS: LazyLock<Vec<Checker>> = LazyLock::new(|| {
    vec![
        checker::<boxes_and_candies::Options>("", "3 0\n5000000000 1 2"),
        checker::<face_the_right_way::Options>("", "BBFBFBB"),
        checker::<face_the_right_way::Options>("--k 2", "BFB"),
        checker::<afforestation::Options>("", "2 3\n101\n010"),
        checker::<fliptile::Options>("", "1 5\n10001"),
        checker::<fliptile::Options>("--with-count", "1 2\n10"),
        checker::<block_the_block_puzzle::Options>("", "b..$"),
        checker::<lights_out::Options>("--states 3 --goal uniform", "12/_1"),
        checker::<lights_out::Options>("--batch", "11/10\n[.#] (1) (0,1) (0)\n10"),
    ]
});

fuzz_target!(|text: &[u8]| CHECKERS.iter().for_each(|check| check(text)));
