// Changing the rules or the shape of a game, while keeping as many of its lights as still fit.

import type { Board, Digits, Rules } from "../engine/api.ts";
import {
  adopt,
  build,
  type Game,
  goalOption,
  indentOf,
  listOf,
  open,
  rowsOf,
  widthOf,
} from "./game.ts";

/** The rows of `cells`, which lie as on `board`, without the gaps of a hex board. */
function plainRows(board: Board, cells = board.cells): Digits[] {
  const rows = rowsOf(cells, board.cols);
  if (board.kind !== "hex") return rows;
  const indent = indentOf(board);
  return rows.map((line, row) =>
    Array.from(
      { length: widthOf(board) },
      (_, col) => line[2 * col + ((row + indent) % 2)] ?? null,
    ),
  );
}

/** Puts the gaps of a hex board into `rows`, where `old` has them if it is one too. */
function hexRows(rows: Digits[], old: Board): Digits[] {
  const wasHex = old.kind === "hex";
  const indent = wasHex ? indentOf(old) : 0;
  const keepsSize = wasHex && rows.length === old.rows && rows[0]?.length === widthOf(old);
  return rows.map((line, row) =>
    line
      .flatMap((state) => ((row + indent) % 2 === 0 ? [state, null] : [null, state]))
      .slice(0, keepsSize ? old.cols : undefined),
  );
}

/** `shape` has plain rows. Any cells that are missing in it are missing in the result. */
function rebuilt(game: Game, shape: Digits[], wiring: number[][] | undefined, rules: Rules): Game {
  const { board } = game;
  const highest = (rules.states ?? 2) - 1;
  const fitted = (cells: Digits): Digits[] => {
    const old = plainRows(board, cells);
    const rows = shape.map((line, row) =>
      line.map((own, col) => (own === null ? null : Math.min(old[row]?.[col] ?? 0, highest))),
    );
    return rules.pattern === "hex" ? hexRows(rows, board) : rows;
  };
  const rows = fitted(board.cells);
  let { goal } = board;
  if (Array.isArray(goal)) {
    goal = fitted(goal).flat();
  } else if (goal !== "uniform") {
    goal = Math.min(goal, highest);
  }
  const options = { ...withoutGoal(rules), ...goalOption(goal, rows[0]?.length ?? 1) };
  return adopt(build(rows, wiring, options).board, options);
}

function withoutGoal(rules: Rules): Rules {
  return { ...rules, goal: undefined, goalBoard: undefined };
}

function blankShape(rows: number, cols: number): Digits[] {
  const { board } = open("", { fill: 0, shape: `${String(rows)}x${String(cols)}` });
  return plainRows(board);
}

export function withRules(game: Game, changes: Rules): Game {
  const { board } = game;
  const rules = { ...game.rules, ...changes };
  if (board.kind === "flip") return open(board.line, rules);
  if (rules.pattern === "hex") rules.torus = false;
  return rebuilt(game, plainRows(board), listOf(board), rules);
}

export function withGoal({ rules, board }: Game, goal: Board["goal"]): Game {
  return open(board.line, { ...withoutGoal(rules), ...goalOption(goal, board.cols) });
}

/** A grid of this size. Missing cells stay missing. */
export function withSize(game: Game, rows: number, cols: number): Game {
  const { board } = game;
  const old = board.kind === "picture" || board.kind === "hex" ? plainRows(board) : [];
  const shape = blankShape(rows, cols).map((line, row) =>
    line.map((cell, col) => (old[row]?.[col] === null ? null : cell)),
  );
  return rebuilt(game, shape, undefined, { ...game.rules, graph: undefined });
}

export function withPresence(game: Game, cell: number, isPresent: boolean): Game {
  const { board } = game;
  const shape = plainRows(board, board.cells.with(cell, isPresent ? 0 : null));
  return rebuilt(game, shape, undefined, game.rules);
}

/** A button list. Wires to lights that are not there are dropped. */
export function withWiring(game: Game, lights: number, wiring: number[][]): Game {
  const { states, subtract } = game.rules;
  const kept = wiring.map((own) => own.filter((light) => light < lights));
  return rebuilt(game, [Array<number>(lights).fill(0)], kept, { states, subtract });
}
