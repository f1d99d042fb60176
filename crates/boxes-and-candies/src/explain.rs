//! Why the answer is right.

use std::io::Read;

use grid_core::Error;
use problem_kit::trace::{Cell, Mark, Outline, Scene, Step, Tone, Trace, Window};
use problem_kit::{Judged, Output};

use crate::Puzzle;
use crate::judge::check::read_claim;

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
        let most = counts.iter().copied().max().unwrap_or(0);
        let window = |focus| window(counts.len(), most.into(), focus);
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

    /// Gives the verdict on someone's `output`, and shows our running total beside its number.
    ///
    /// # Errors
    /// If `output` fails, or the work does not fit in memory.
    pub fn explain_output(&self, output: impl Read) -> Result<Trace, Error> {
        let judged = Judged::new(Output::read(output, read_claim), |&claimed| self.judge(claimed))?;
        let solution = self.solve()?;
        let (counts, left) = (self.counts(), solution.remaining());
        let totals = (0..counts.len()).scan(0, |total, index| {
            *total += i128::from(counts[index] - left[index]);
            Some((index, *total))
        });
        // The method never goes back, so its total at a pair is the least for the boxes so far.
        let short = judged
            .claim()
            .filter(|&&claimed| claimed >= 0)
            .and_then(|&claimed| totals.clone().skip(1).find(|&(_, total)| total > claimed));
        let mut more = format!("Our answer is {}", solution.eaten);
        more.extend(judged.claim().map(|claimed| format!(", and yours is {claimed}")));
        more += &match short {
            Some((index, total)) => format!(". The first {} boxes alone need {total}.", index + 1),
            None => format!(". It leaves no two neighbours with more than {}.", self.limit),
        };

        let first_eaten = totals.clone().find(|&(_, total)| total > 0);
        let focus = short.or(first_eaten).map_or(0, |(index, _)| index);
        let most = counts.iter().copied().max().unwrap_or(0);
        let window = window(counts.len(), solution.eaten.max(most.into()), focus);
        let shown = totals.skip(window.cols.start).take(window.cols.len()).map(|total| {
            Cell::note(total.1)
                .marked(Some(total) == short, Mark(Outline::Cross, "more than yours"))
        });
        let scene = eating(&window, "Our plan", |index| (counts[index], left[index]), None);
        Ok(judged.trace(&more, [scene.with_row("total", shown)]))
    }
}

/// As many of `boxes` around `focus` as fit in a line, if no number is above `most`.
fn window(boxes: usize, most: u128, focus: usize) -> Window {
    Window::along(boxes, focus, SCENE_CHARS / (most.to_string().len() + OUTLINE_CHARS))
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
