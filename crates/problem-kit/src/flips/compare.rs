//! Someone's plan beside ours, on the same board.

use grid_core::text::plural;
use grid_core::{BitGrid, DigitGrid, Solution};
use itertools::iproduct;

use super::check::Claim;
use super::places::nonzero_cells;
use super::story::{Story, plural_noun, standing};
use crate::judged::Judged;
use crate::trace::{Mark, Outline, Trace, Window};
use crate::unproven::Unproven;

/// The mark of a cell that misses the goal after someone's plan.
pub const LEFT_WRONG: Mark = Mark(Outline::Cross, "left wrong");

/// The mark of a press that is in just one of two plans that both work.
pub const ONLY_HERE: Mark = Mark(Outline::Frame, "only in this plan");

impl Story<'_> {
    /// Shows the plan in an output beside our `solution`. `wrong_after` plays a plan, and gives the
    /// cells that then differ from the goal.
    pub fn compare(
        &self,
        judged: &Judged<Claim<BitGrid>>,
        wrong_after: impl Fn(&BitGrid) -> BitGrid,
        solution: &Solution,
    ) -> Trace {
        let yours = match judged.claim() {
            Some(Claim::Plan(_, plan)) => Some(plan),
            _ => None,
        };
        let ours = match solution.outcome() {
            Ok(plan) => plan.presses(),
            Err(witness) => witness,
        };
        let wrong = yours.map(wrong_after).filter(|wrong| wrong.bits().first_one().is_some());
        // If a plan fails, its differences from ours say little.
        let rival = yours.filter(|&yours| wrong.is_none() && yours != ours);
        let differs = |row, col| rival.is_some_and(|plan| plan.get(row, col) != ours.get(row, col));

        let size = ours.size();
        let window = match (&wrong, rival) {
            (Some(wrong), _) => Window::covering(size, nonzero_cells(wrong)),
            (_, Some(_)) => {
                let cells = iproduct!(0..size.0, 0..size.1);
                Window::covering(size, cells.filter(|&(row, col)| differs(row, col)))
            }
            _ => Window::covering(size, nonzero_cells(ours)),
        };
        let plan_scene = |whose: &str, plan: &BitGrid| {
            let caption = format!("{whose} plan: {}", plural(plan.sum(), self.press));
            window.scene(&caption, |row, col| {
                let mark = if differs(row, col) { ONLY_HERE } else { self.ring() };
                self.start(row, col).marked(plan.get(row, col), mark)
            })
        };

        let mut scenes = Vec::new();
        if let Some(wrong) = &wrong {
            let caption = format!("After your {}", plural_noun(self.press));
            scenes.push(window.scene(&caption, |row, col| {
                let is_wrong = wrong.get(row, col);
                (self.look)(row, col, is_wrong).marked(is_wrong, LEFT_WRONG)
            }));
        }
        scenes.extend(yours.map(|plan| plan_scene("Your", plan)));
        let (more, scene) = match solution.plan() {
            Some(plan) => {
                (format!("Ours takes {}", standing(plan, self.press)), plan_scene("Our", ours))
            }
            None => {
                let (proof, scene) = self.proof(ours);
                (format!("Ours is {proof}"), scene)
            }
        };
        scenes.push(scene);
        judged.trace(&more, scenes).with_unproven(Unproven::of(solution))
    }
}
