//! Why the answer is right.

use grid_core::Error;
use problem_kit::trace::{Cell, Mark, Outline, Scene, Step, Tone, Trace, Window};

use crate::Puzzle;

/// The characters that the boxes of one scene may take. With the indent and the row labels, a line
/// then fits in 80 columns.
const SCENE_CHARS: usize = 66;

/// A box is drawn with one character on each side of its number, for a frame or ring.
const OUTLINE_CHARS: usize = 2;

impl Puzzle {
    /// Solves the puzzle, and shows step by step why the answer is right.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn explain(&self) -> Result<Trace, Error> {
        let solution = self.solve()?;
        let limit = self.limit;
        let counts = self.counts();
        let left = solution.remaining();
        let digits = counts.iter().max().map_or(1, |most| most.to_string().len());
        let window =
            |focus| Window::along(counts.len(), focus, SCENE_CHARS / (digits + OUTLINE_CHARS));
        let mut trace = Trace::default();
        trace.step(
            format!(
                "Two neighbours may hold {limit} together. Go from left to right. If a pair holds \
                 more, eat the excess, from its right box first. That also helps the next pair, \
                 while the pairs to the left need no help."
            ),
            [window(0)
                .scene("The boxes", |_, index| Cell::labelled(Tone::Pale, counts[index], ""))],
        );

        // What box `index` holds just before the pair that ends at `right` is handled. Only the
        // first pair can take candies from its left box.
        let holds = |right: usize, index: usize| {
            if index < right && right > 1 { left[index] } else { counts[index] }
        };
        let over =
            (1..counts.len()).filter(|&right| holds(right, right - 1) + counts[right] > limit);
        let step = |right: usize| {
            let sum = holds(right, right - 1) + counts[right];
            let from_right = counts[right] - left[right];
            let eat = match sum - limit - from_right {
                0 => format!("Eat {from_right} from the right box."),
                more => format!(
                    "Emptying the right box gives only {from_right}, so eat {more} from the left \
                     one too."
                ),
            };
            let after = |index| if index <= right { left[index] } else { counts[index] };
            let caption = format!("Boxes {right} and {}", right + 1);
            Step::new(
                format!("{caption} hold {sum}, which is {} too many. {eat}", sum - limit),
                [eating(
                    &window(right),
                    &caption,
                    |index| (holds(right, index), after(index)),
                    Some(right),
                )],
            )
        };
        trace.series(over.clone().count() as u64, "pair", over.map(step));
        let first_eaten = (0..counts.len()).find(|&index| left[index] < counts[index]).unwrap_or(0);
        trace.step(
            format!(
                "Eat {} in all. Then no two neighbours hold more than {limit}, and eating fewer is \
                 not enough.",
                solution.eaten
            ),
            [eating(
                &window(first_eaten),
                "What to eat",
                |index| (counts[index], left[index]),
                None,
            )],
        );
        Ok(trace.with_answer(&format!("The answer is {}.", solution.eaten)))
    }
}

/// What each box holds before and after, with the pair that ends at `right` framed.
fn eating(
    window: &Window,
    caption: &str,
    change: impl Fn(usize) -> (u64, u64),
    right: Option<usize>,
) -> Scene {
    let boxes = || window.cols.clone().map(|index| (index, change(index)));
    let holds = boxes().map(|(index, (before, _))| {
        let is_in_pair = right == Some(index) || right == Some(index + 1);
        Cell::labelled(Tone::Pale, before, "")
            .marked(is_in_pair, Mark(Outline::Frame, "the pair that holds too many"))
    });
    let eat = boxes().map(|(_, (before, after))| match before - after {
        0 => Cell::note("·"),
        eaten => Cell::note(eaten).marked(true, Mark(Outline::Ring, "eaten")),
    });
    let left = boxes().map(|(_, (before, after))| {
        Cell::labelled(if after < before { Tone::Yellow } else { Tone::Pale }, after, "")
    });
    window.table(caption).with_row("holds", holds).with_row("eat", eat).with_row("left", left)
}
