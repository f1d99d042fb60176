// A game in play. It keeps every position so far, and the libraries apply the rules.

import type { Board, Plan } from "../engine/api.ts";
import type { Limits, Rules } from "../engine/options.ts";
import type { Cells, Warnings } from "./results.ts";
import { ready, run, textOf, warn } from "./run.ts";

/** In seconds. A hint blocks its thread, so it gets less time than `solve`. */
const HINT_TIME_LIMIT = 1;

/** The next press of the best plan. */
export interface Hint {
  row: number;
  col: number;
  /** It is -1 for a press backwards. */
  times: 1 | -1;
  /** The presses in the plan, with this one. */
  count: number;
  /** Whether the plan is proven the shortest, or with costs the cheapest. */
  optimal: boolean;
}

/** Rows and columns count from 0. The lights of a list or a graph are row 0, and so are its buttons. */
export interface Game {
  /** A copy of the position. A missing cell is null. */
  readonly board: (number | null)[][];
  /** The number of calls of `press` that have not been undone. */
  readonly moves: number;
  /** Negative `times` go backwards. If the rules forbid the press, it throws and changes nothing. */
  press: (row: number, col: number, times?: number) => void;
  /** Takes back the last press, and says whether there was one. */
  undo: () => boolean;
  isSolved: () => boolean;
  /** It is null if the game is solved or can't be. It throws if a search ends without knowing. */
  hint: () => Hint | null;
}

interface Turn {
  board: Board;
  /** Kept while the player follows it, so that hints lead to the goal even if it is not proven. */
  plan?: Plan;
}

/** Starts a game of up to 100×100 cells. `timeLimit` is for each hint, and is 1 by default. */
export async function newGame(
  board: string | Cells,
  { onWarning, ...given }: Rules & Limits & Warnings = {},
): Promise<Game> {
  await ready();
  const reading = run("read", { text: textOf(board, given), options: given });
  warn(reading.warnings, onWarning);
  let now: Turn = { board: reading.board };
  const earlier: Turn[] = [];
  // Only the first position comes from `fill`.
  const options = { ...given, fill: undefined, timeLimit: given.timeLimit ?? HINT_TIME_LIMIT };
  const { rows, cols, kind, costs } = now.board;
  const buttonsInRow = kind === "list" ? costs.length : cols;

  return {
    get board() {
      const { cells } = now.board;
      return Array.from({ length: rows }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
    },
    get moves() {
      return earlier.length;
    },
    press(row, col, times = 1) {
      const button = row * buttonsInRow + col;
      if (!isIndex(row, rows) || !isIndex(col, buttonsInRow) || costs[button] === null)
        throw new Error(`there is no button at (${String(row)}, ${String(col)}), counted from 0`);
      if (!Number.isSafeInteger(times)) throw new Error("`times` must be a whole number");
      const next = run("press", { text: now.board.line, options, steps: [[button, times]] });
      earlier.push(now);
      now = { board: next, plan: now.plan && rest(now.plan, button, times) };
    },
    undo() {
      const last = earlier.pop();
      now = last ?? now;
      return last !== undefined;
    },
    isSolved: () => now.board.isSolved,
    hint() {
      const plan = now.plan ?? run("plan", { text: now.board.line, options });
      if (plan.kind === "unknown") throw new Error("the search ended before it found a plan");
      if (plan.kind === "none" || now.board.isSolved || !plan.steps[0]) return null;
      now.plan = plan;
      const [button, times] = plan.steps[0];
      return {
        row: Math.floor(button / buttonsInRow),
        col: button % buttonsInRow,
        times: times < 0 ? -1 : 1,
        count: plan.count,
        optimal: plan.cost === plan.lowerBound,
      };
    },
  };
}

function isIndex(index: number, length: number): boolean {
  return Number.isInteger(index) && index >= 0 && index < length;
}

/** What is left of `plan` after these presses, if it starts with them. It keeps its cost and bound. */
function rest(plan: Plan, button: number, times: number): Plan | undefined {
  const [first, ...others] = plan.steps;
  if (first?.[0] !== button || first[1] / times < 1) return undefined;
  const left = first[1] - times;
  const count = plan.count - Math.abs(times);
  return { ...plan, count, steps: left === 0 ? others : [[button, left], ...others] };
}
