use super::*;
use crate::SearchOptions;
use crate::search::code::Coset;
use crate::search::testing::{
    check_engine, cost_of, exhausted, small_cosets, small_cosets_of_mixed_orders,
    small_priced_cosets,
};
use crate::search::{Presses, Search};

#[test]
fn it_matches_exhaustion() {
    for coset in small_cosets(0).into_iter().chain((0..2).flat_map(small_priced_cosets)) {
        check_engine(&coset, &exhausted(&coset), |coset| {
            let base = coset.base.iter().map(|&digit| digit.into()).collect();
            Box::new(BranchAndBound::new(&coset.code, base))
        });
    }
}

#[test]
fn patterns_of_any_size_keep_the_least_cost() {
    let options = SearchOptions::default();
    let search = Search::start(&options);
    let budget = search.budget();
    for coset in small_priced_cosets(2).into_iter().chain(small_cosets_of_mixed_orders(2)) {
        let Coset { code, base } = &coset;
        let least = cost_of(&coset, &exhausted(&coset));
        let incumbent = Incumbent::costing(Presses::Digits(base.clone()), &code.costs);
        for nodes in [10, 100, 1000, 10_000] {
            let base = Presses::Digits(base.clone()).into_numbers();
            let mut tree = Tree::new(code, &base, &budget).unwrap();
            tree.nodes = nodes;
            tree.sharpen_bounds(&budget).unwrap();
            assert_eq!(tree.walk(&incumbent, &budget).least_cost(least), Ok(Some(least)));
        }
    }
}
