// The states of a light, and the goal.

import type { Digits } from "../../../engine/api.ts";
import { BoardView, stateName } from "../../board.ts";
import { withGoal, withRules } from "../../changes.ts";
import { type Choice, menu, stepper, toggle } from "../../controls.ts";
import { card } from "../../dom.ts";
import { painter } from "../../editing.ts";
import type { Change, Part } from "./part.ts";

export function goalPart(change: Change): Part {
  const states = stepper("States", (count) => {
    change((game) => withRules(game, { states: Math.min(count, 255) }));
  });
  const subtract = toggle("A press counts down", (isOn) => {
    change((game) => withRules(game, { subtract: isOn }));
  });
  const goals = menu("Goal", (goal) => {
    change((game) => {
      const blank = game.board.cells.map((state) => (state === null ? null : 0));
      if (goal === "picture") return withGoal(game, blank);
      return withGoal(game, goal === "uniform" ? goal : Number(goal));
    });
  });
  const picture = new BoardView("The goal");
  let drawn: Digits = [];
  const draw = (cells: Digits): void => {
    change((game) => withGoal(game, cells));
  };

  return {
    element: card(
      "Lights and goal",
      states.element,
      subtract.element,
      goals.element,
      picture.element,
    ),
    show({ board, rules }): void {
      states.show(board.states);
      states.element.hidden = board.kind === "flip";
      subtract.show(rules.subtract ?? false);
      subtract.element.hidden = board.states === 2 && !rules.subtract;
      const choices: Choice[] = [];
      for (let state = 0; state < board.states; state++) {
        choices.push([String(state), `All ${stateName(board.states, state)}`]);
      }
      choices.push(["uniform", "All alike"], ["picture", "A picture"]);
      const { goal } = board;
      goals.show({ value: Array.isArray(goal) ? "picture" : String(goal), choices });
      picture.element.hidden = !Array.isArray(goal);
      if (Array.isArray(goal)) {
        drawn = goal;
        picture.show({ ...board, cells: goal }, { edit: painter(board.states, () => drawn, draw) });
      }
    },
  };
}
