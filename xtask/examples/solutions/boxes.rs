//! Boxes and Candies.

pub(crate) fn solve(words: &[&str], mistake: &str) -> String {
    let limit: i64 = words[1].parse().unwrap();
    let mut boxes: Vec<i64> = words[2..].iter().map(|word| word.parse().unwrap()).collect();
    let mut eaten = 0;
    for right in 1..boxes.len() {
        let excess = (boxes[right - 1] + boxes[right] - limit).max(0);
        if mistake == "slow-one-candy-at-a-time" {
            for candy in 0..excess {
                std::hint::black_box(candy);
            }
        }
        let from_right = match mistake {
            "left-box-first" => (excess - boxes[right - 1]).max(0),
            "box-below-zero" => excess,
            _ => excess.min(boxes[right]),
        };
        boxes[right] -= from_right;
        eaten += if mistake == "first-box-ignored" { from_right } else { excess };
    }
    if mistake == "32-bit-total" { (eaten as i32).to_string() } else { eaten.to_string() }
}
