// A board with its rules. The libraries check every change, and throw a `Refusal` for a bad one.

import type { Board, Digits, Rules } from "../engine/api.ts";
import { call } from "../engine/call.ts";

export interface Game {
  /** They have no option that only says how a text is read, so the board's line is in digits. */
  readonly rules: Rules;
  readonly board: Board;
}

export function open(text: string, options: Rules): Game {
  return adopt(call("read", { text, options }).board, options);
}

/** The game of a board that was read with `options`. */
export function adopt(board: Board, options: Rules): Game {
  const { torus, pattern, graph, subtract } = options;
  const rules: Rules = { torus, pattern, graph, subtract, ...goalOption(board.goal, board.cols) };
  if (board.states !== 2) rules.states = board.states;
  if (board.kind === "flip") {
    return { rules, board: call("read", { text: board.line, options: rules }).board };
  }
  return build(rowsOf(board.cells, board.cols), listOf(board), rules);
}

export function build(cells: Digits[], wiring: number[][] | undefined, rules: Rules): Game {
  return { rules, board: call("build", { cells, wiring, options: rules }) };
}

export function withCells({ rules, board }: Game, cells: Digits): Game {
  return { rules, board: call("edit", { text: board.line, options: rules, cells }) };
}

export function afterPresses({ rules, board }: Game, buttons: number[]): Game {
  return { rules, board: call("press", { text: board.line, options: rules, buttons }) };
}

export function goalOption(goal: Board["goal"], cols: number): Rules {
  if (!Array.isArray(goal)) return goal === 0 ? {} : { goal: String(goal) };
  const rows = rowsOf(goal, cols).map((row) => row.map((state) => state ?? "_").join(""));
  return { goalBoard: rows.join("/") };
}

/** The wiring, if the board is a button list. */
export function listOf(board: Board): number[][] | undefined {
  return board.kind === "list" && board.wiring ? board.wiring : undefined;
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
