use super::*;
use crate::search::testing::{check_engine, exhausted, small_cosets, small_priced_cosets};

#[test]
fn it_matches_exhaustion() {
    for coset in small_cosets(0).into_iter().chain((0..2).flat_map(small_priced_cosets)) {
        check_engine(&coset, &exhausted(&coset), |coset| {
            let base = coset.base.iter().map(|&digit| digit.into()).collect();
            Box::new(BranchAndBound::new(&coset.code, base))
        });
    }
}
