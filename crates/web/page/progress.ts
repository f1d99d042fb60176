// What is left of a plan, once some of its presses are made.

import type { Step } from "../engine/api.ts";
import { type Game, isOrdered } from "./game.ts";

export function countOf(steps: Step[]): number {
  return steps.reduce((sum, [, times]) => sum + Math.abs(times), 0);
}

export function costOf({ board }: Game, steps: Step[]): number {
  return steps.reduce((sum, [at, times]) => sum + Math.abs(times) * (board.costs[at] ?? 1), 0);
}

/** The steps that still reach the goal after `done`. Null if those have left an ordered plan. */
export function stepsLeft({ rules, board }: Game, plan: Step[], done: Step[]): Step[] | null {
  if (isOrdered(rules)) return restInOrder(plan, done);
  const left = new Map(plan);
  for (const [at, times] of done) left.set(at, (left.get(at) ?? 0) - times);
  const steps = [...left].sort(([a], [b]) => a - b);
  const isAllowed = ([, times]: Step): boolean => times >= 0 || Boolean(rules.twoWay);
  if (steps.every(isAllowed)) return steps.filter(([, times]) => times !== 0);
  // A press too many is made up for by going all the way round.
  const { states, sizes } = board;
  if (states === 0 || sizes.some((size) => size !== null && size !== states)) return null;
  const round = steps.map(([at, times]): Step => [at, ((times % states) + states) % states]);
  return round.filter(([, times]) => times !== 0);
}

function restInOrder(plan: Step[], done: Step[]): Step[] | null {
  const left = [...plan];
  for (const [at, times] of done) {
    const [button, wanted] = left.shift() ?? [-1, 0];
    if (button !== at || wanted / times < 1) return null;
    if (wanted !== times) left.unshift([button, wanted - times]);
  }
  return left;
}

/** The steps that can be made now. */
export function nextSteps({ rules }: Game, steps: Step[]): Map<number, number> {
  return new Map(isOrdered(rules) ? steps.slice(0, 1) : steps);
}
