// The states of a light, and the goal.

import { FREE } from "../../../engine/api.ts";
import { BoardView, stateName } from "../../board.ts";
import { withGoal, withRules } from "../../changes.ts";
import { type Choice, lineBox, menu, stepper } from "../../controls.ts";
import { card, el } from "../../dom.ts";
import { filled } from "../../game.ts";
import type { Change, Part } from "./part.ts";

export function goalPart(change: Change): Part {
  const states = stepper("States", (count) => {
    change((game) => withRules(game, { states: count, labels: undefined }));
  });
  const labels = lineBox("Words for the states, in the order of a turn", "12,3,6,9", (text) => {
    change((game) =>
      withRules(game, text ? { labels: text, states: undefined } : { labels: undefined }),
    );
  });
  const sizes = lineBox("The states of each light, if they differ", "4,6,12", (text) => {
    change((game) => withRules(game, { states: text || game.board.states }));
  });
  const goals = menu("Goal", (goal) => {
    change((game) => {
      if (goal === "picture") return withGoal(game, filled(game, 0).board.cells);
      return withGoal(game, goal === "uniform" ? goal : Number(goal));
    });
  });
  const picture = new BoardView("The goal");
  const advice = el(
    "p",
    { class: "hint" },
    "Tap to set the goal. A light with “?” may end in any state.",
  );
  const more = el(
    "details",
    {},
    el("summary", {}, "Dials and words"),
    labels.element,
    sizes.element,
  );
  const element = card(
    "Lights and goal",
    states.element,
    more,
    goals.element,
    advice,
    picture.element,
  );

  return {
    element,
    show({ board, rules }): void {
      element.hidden = Boolean(rules.counters);
      states.show(board.states);
      states.element.hidden = more.hidden = board.kind === "flip";
      labels.show(rules.labels ?? "");
      sizes.show(typeof rules.states === "string" ? rules.states : "");
      const choices: Choice[] = [];
      for (let state = 0; state < board.states; state++) {
        choices.push([String(state), `All ${stateName(board, state)}`]);
      }
      choices.push(["uniform", "All alike"], ["picture", "A picture"]);
      const { goal } = board;
      goals.show({ value: Array.isArray(goal) ? "picture" : String(goal), choices });
      picture.element.hidden = advice.hidden = !Array.isArray(goal);
      if (!Array.isArray(goal)) return;
      // It takes no drags, so a swipe that starts on it scrolls the page.
      const tap = (cell: number): void => {
        const next = (goal[cell] ?? 0) + 1;
        change((game) => withGoal(game, goal.with(cell, next === board.sizes[cell] ? FREE : next)));
      };
      picture.show({ ...board, cells: goal }, { edit: { tap } });
    },
  };
}
