// The rules of a game in a few words.

import { stateName } from "./board.ts";
import { plural } from "./dom.ts";
import { type Game, widthOf } from "./game.ts";

export const PATTERNS: [name: string, label: string][] = [
  ["plus", "Plus"],
  ["x", "X"],
  ["square", "Square"],
  ["knight", "Knight’s moves"],
  ["row-column", "Row and column"],
  ["hex", "Hex"],
];

export function summary({ rules, board }: Game): string {
  const { kind, rows, cols, states, goal, wiring } = board;
  const words = [];
  if (kind === "list") {
    words.push(
      plural(cols, rules.counters ? "counter" : "light"),
      plural(wiring?.length ?? 0, "button"),
    );
  } else if (kind === "graph") {
    words.push(`Graph of ${plural(cols, "vertex", "vertices")}`);
  } else {
    words.push(`${String(rows)}×${String(widthOf(board))}`);
  }
  const missing = kind === "picture" ? board.cells.filter((state) => state === null).length : 0;
  if (missing > 0) words.push(plural(missing, "missing cell"));
  if (kind === "flip") words.push("Flip");
  if (rules.pattern !== undefined && rules.pattern !== "plus") {
    words.push(
      PATTERNS.find(([name]) => name === rules.pattern)?.[1].toLowerCase() ?? "own stencil",
    );
  }
  if (typeof rules.states === "string") words.push(`up to ${plural(states, "state")}`);
  else if (states > 2) words.push(plural(states, "state"));
  if (rules.torus) words.push("wraps");
  if (rules.subtract) words.push("counts down");
  if (rules.twoWay) words.push("two-way");
  if (rules.noWrap) words.push("stops at the ends");
  if (rules.litOnly) words.push("only while lit");
  if (rules.costs !== undefined) words.push("costs");
  if (rules.locked !== undefined) words.push("locks");
  if (Array.isArray(goal)) {
    words.push("goal: a picture");
  } else {
    words.push(`goal: all ${goal === "uniform" ? "alike" : stateName(board, goal)}`);
  }
  return words.join(" · ");
}
