// A board with its rules. The libraries check every change, and throw a `Refusal` for a bad one.

import { type Board, type Digits, FREE, type Rules, type Step } from "../engine/api.ts";
import { call } from "../engine/call.ts";

export interface Game {
  /** They have no option that only says how a text is read, such as `symbols` or `shape`. */
  readonly rules: Rules;
  readonly board: Board;
}

export function open(text: string, options: Rules): Game {
  return adopt(call("read", { text, options }).board, options);
}

/** The game of a board that was read with `options`. */
export function adopt(board: Board, options: Rules): Game {
  const { torus, pattern, graph, buttons, labels } = options;
  const { subtract, twoWay, noWrap, litOnly, counters } = options;
  const rules: Rules = {
    ...{ torus, pattern, graph, buttons, labels, subtract, twoWay, noWrap, litOnly, counters },
    ...statesOption(board.sizes),
    ...costOptions(board.costs),
    ...goalOption(board, board.goal),
  };
  if (board.kind === "flip") {
    return { rules, board: call("read", { text: board.line, options: rules }).board };
  }
  return build(rowsOf(board.cells, board.cols), listOf({ rules, board }), rules);
}

export function build(cells: Digits[], wiring: number[][] | undefined, rules: Rules): Game {
  return { rules, board: call("build", { cells, wiring, options: rules }) };
}

export function withCells(game: Game, cells: Digits): Game {
  const { rules, board } = game;
  if (rules.counters) return build([cells], listOf(game), rules);
  return { rules, board: call("edit", { text: board.line, options: rules, cells }) };
}

export function filled(game: Game, state: number): Game {
  const cells = game.board.cells.map((own) => (own === null ? null : state));
  return withCells(game, cells);
}

export function afterSteps({ rules, board }: Game, steps: Step[]): Game {
  return { rules, board: call("press", { text: board.line, options: rules, steps }) };
}

export function isOrdered({ noWrap, litOnly }: Rules): boolean {
  return Boolean(noWrap) || Boolean(litOnly);
}

export function stateText({ labels }: Pick<Board, "labels">, state: number): string {
  return state === FREE ? "?" : (labels?.[state] ?? String(state));
}

export function statesOption(sizes: Digits): Rules {
  const present = sizes.filter((size) => size !== null);
  if (new Set(present).size > 1) return { states: present.join(",") };
  return { states: present[0] === 2 ? undefined : present[0] };
}

/** A cost of 0 is a lock. */
export function costOptions(costs: Digits): Rules {
  const present = costs.filter((cost) => cost !== null);
  const row = (gap: string, value: (cost: number) => number): string =>
    present.map(value).join(gap);
  return {
    costs: present.some((cost) => cost > 1) ? row(" ", (cost) => cost || 1) : undefined,
    locked: present.includes(0) ? row("", (cost) => Number(cost === 0)) : undefined,
  };
}

export function goalOption(
  board: Pick<Board, "labels" | "states" | "cols">,
  goal: Board["goal"],
): Rules {
  if (goal === 0) return { goal: undefined, goalBoard: undefined };
  if (!Array.isArray(goal)) {
    return { goal: goal === "uniform" ? goal : stateText(board, goal), goalBoard: undefined };
  }
  const gap = board.labels || board.states > 10 ? " " : "";
  const cells = goal.map((state) => (state === null ? "_" : stateText(board, state)));
  const rows = rowsOf(cells, board.cols).map((row) => row.join(gap));
  return { goal: undefined, goalBoard: rows.join("/") };
}

/** The lights of each button, if the board is a list that brings them in its own text. */
function listOf({ rules, board }: Game): number[][] | undefined {
  if (board.kind !== "list" || rules.buttons !== undefined) return undefined;
  return board.wiring?.map((wires) => wires.map(([light]) => light));
}

export function rowsOf<T>(cells: T[], cols: number): T[][] {
  const rows = [];
  for (let start = 0; start < cells.length; start += cols) {
    rows.push(cells.slice(start, start + cols));
  }
  return rows;
}

/** The cells in a row. A hex board has two columns for each. */
export function widthOf(board: Board): number {
  return board.kind === "hex" ? Math.ceil(board.cols / 2) : board.cols;
}

/** On a hex board, every second place is only a gap. This is 1 if the first row starts with one. */
export function indentOf({ cells, cols }: Board): number {
  const first = cells.findIndex((state) => state !== null);
  return (Math.floor(first / cols) + (first % cols)) % 2;
}
