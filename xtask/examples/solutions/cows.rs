//! Face The Right Way.

pub(crate) fn solve(words: &[&str], mistake: &str) -> String {
    let backward: Vec<bool> = words[1..].iter().map(|&word| word == "B").collect();
    let cows = backward.len();
    let turns = |width: usize| {
        let mut ends = vec![false; 2 * cows];
        let mut turned = false;
        let mut turns = 0;
        for cow in 0..cows {
            turned ^= ends[cow];
            if backward[cow] != turned {
                if cow + width > cows + usize::from(mistake == "turn-past-the-end") {
                    return None;
                }
                ends[cow + width] = true;
                turned = !turned;
                turns += 1;
            }
        }
        Some((turns, width))
    };
    let cow_by_cow = |width: usize| {
        let mut row = backward.clone();
        let mut turns = 0;
        for cow in 0..=cows - width {
            if row[cow] {
                for other in &mut row[cow..cow + width] {
                    *other = std::hint::black_box(!*other);
                }
                turns += 1;
            }
        }
        if row.contains(&true) { None } else { Some((turns, width)) }
    };
    let mut working = (1..=cows).filter_map(turns);
    let best = match mistake {
        // Even the wrong solutions handle a row with nothing to turn.
        _ if !backward.contains(&true) => Some((0, 1)),
        "slow-cow-by-cow" => (1..=cows).filter_map(cow_by_cow).min(),
        "largest-k" => working.next_back(),
        "largest-k-of-a-tie" => working.rev().min_by_key(|best| best.0),
        _ => working.min(),
    };
    let (turns, width) = best.unwrap();
    if mistake == "m-k-swapped" { format!("{turns} {width}") } else { format!("{width} {turns}") }
}
