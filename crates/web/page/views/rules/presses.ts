// Which presses are allowed, and what they cost.

import { BoardView } from "../../board.ts";
import { withCosts, withRules } from "../../changes.ts";
import { stepper, toggle } from "../../controls.ts";
import { card, el } from "../../dom.ts";
import type { Change, Part } from "./part.ts";

const SWITCHES = [
  ["subtract", "A press counts down"],
  ["twoWay", "A button also works backwards"],
  ["noWrap", "Lights stop at their ends"],
  ["litOnly", "A button works only while it is lit"],
  ["counters", "The lights are counters"],
] as const;

export function pressesPart(change: Change): Part {
  const switches = SWITCHES.map(([key, label]) => {
    const control = toggle(label, (isOn) => {
      const states = key === "counters" ? { states: undefined } : {};
      change((game) => withRules(game, { [key]: isOn, ...states }));
    });
    return [key, control] as const;
  });
  /** What a tap gives a button. */
  let locks = true;
  let cost = 2;
  const showBrush = (): void => {
    brush.show(locks);
    price.show(cost);
    price.element.hidden = locks;
  };
  const brush = toggle("A tap locks a button", (isOn) => {
    locks = isOn;
    showBrush();
  });
  const price = stepper("The cost that a tap gives", (value) => {
    cost = value;
    showBrush();
  });
  showBrush();
  const buttons = new BoardView("Locks and costs");
  const advice = el(
    "p",
    { class: "hint" },
    "Tap a button again to make it an ordinary one, of cost 1.",
  );
  const more = el(
    "details",
    {},
    el("summary", {}, "Locks and costs"),
    brush.element,
    price.element,
    advice,
    buttons.element,
  );

  return {
    element: card("Presses", ...switches.map(([, control]) => control.element), more),
    show({ board, rules }): void {
      const isUseful = {
        subtract: board.states > 2,
        twoWay: !rules.counters,
        noWrap: !rules.counters,
        litOnly: !rules.counters,
        counters: board.kind === "list" && rules.buttons === undefined,
      };
      for (const [key, control] of switches) {
        control.show(rules[key] ?? false);
        control.element.hidden = !isUseful[key] && !rules[key];
      }
      const { costs } = board;
      buttons.show(board, {
        markButton: (at) => {
          const own = costs[at] ?? 1;
          return own > 1 ? { corner: String(own), words: `costs ${String(own)}` } : null;
        },
        press(at): void {
          const wanted = locks ? 0 : cost;
          change((game) => withCosts(game, costs.with(at, costs[at] === wanted ? 1 : wanted)));
        },
      });
    },
  };
}
