// Changing the rules or the shape of a game, while keeping as many of its lights as still fit.

import type { Board, Digits, Rules, Wire } from "../engine/api.ts";
import {
  adopt,
  build,
  costOptions,
  type Game,
  goalOption,
  indentOf,
  open,
  rowsOf,
  statesOption,
  widthOf,
} from "./game.ts";

/** The lights and the buttons of a list. */
export interface Wiring {
  lights: number;
  buttons: Wire[][];
  names: string[] | null;
  buttonNames: string[] | null;
}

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

/** The options that bring the buttons of a list. Only a table can hold amounts and names. */
function listOptions(wiring: Wiring): { list?: number[][]; buttons?: string } {
  const { lights, buttons, names, buttonNames } = wiring;
  if (!names && !buttonNames && buttons.flat().every(([, amount]) => amount === 1)) {
    return { list: buttons.map((wires) => wires.map(([light]) => light)) };
  }
  const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
  const rows = buttons.map((wires) => {
    const amounts = Array<string>(lights).fill("+0");
    for (const [light, amount] of wires) amounts[light] = (amount < 0 ? "" : "+") + String(amount);
    return amounts;
  });
  if (buttonNames) rows.forEach((row, at) => row.unshift(quoted(buttonNames[at] ?? "")));
  if (names) rows.unshift([...(buttonNames ? [""] : []), ...names.map(quoted)]);
  return { buttons: rows.map((row) => row.join(",")).join("\n") };
}

/** `shape` has plain rows. Any cells that are missing in it are missing in the result. */
function rebuilt(game: Game, shape: Digits[], wiring: Wiring | null, changes: Rules): Game {
  const { board } = game;
  const rules = { ...game.rules, ...changes };
  const fitted = (cells: Digits, usual: number): Digits[] => {
    const old = plainRows(board, cells);
    const rows = shape.map((line, row) =>
      line.map((own, col) => (own === null ? null : (old[row]?.[col] ?? usual))),
    );
    return rules.pattern === "hex" ? hexRows(rows, board) : rows;
  };
  if (!("states" in changes)) {
    Object.assign(rules, statesOption(fitted(board.sizes, board.states || 2).flat()));
  }
  const costs = wiring?.buttons.map((_, at) => board.costs[at] ?? 1);
  Object.assign(rules, costOptions(costs ?? fitted(board.costs, 1).flat()));
  const { list, buttons } = wiring ? listOptions(wiring) : {};
  rules.buttons = buttons;

  // The blank board says which states the lights now have.
  const blank = build(fitted([], 0), list, { ...rules, ...goalOption(board, 0) }).board;
  const inRange = (cells: Digits): Digits =>
    fitted(cells, 0)
      .flat()
      .map((state, cell) => state && Math.min(state, (blank.sizes[cell] ?? Infinity) - 1));
  let { goal } = board;
  if (Array.isArray(goal)) {
    goal = inRange(goal);
  } else if (goal !== "uniform") {
    goal = Math.min(goal, Math.max(blank.states - 1, 0));
  }
  const options = { ...rules, ...goalOption(blank, goal) };
  return adopt(build(rowsOf(inRange(board.cells), blank.cols), list, options).board, options);
}

function blankShape(rows: number, cols: number): Digits[] {
  const { board } = open("", { fill: 0, shape: `${String(rows)}x${String(cols)}` });
  return plainRows(board);
}

export function wiringOf({ kind, cols, wiring, names, buttonNames }: Board): Wiring | null {
  return kind === "list" && wiring ? { lights: cols, buttons: wiring, names, buttonNames } : null;
}

export function withRules(game: Game, changes: Rules): Game {
  const { board } = game;
  if (board.kind === "flip") return open(board.line, { ...game.rules, ...changes });
  const wrap = changes.pattern === "hex" ? { torus: false } : {};
  return rebuilt(game, plainRows(board), wiringOf(board), { ...changes, ...wrap });
}

export function withGoal({ rules, board }: Game, goal: Board["goal"]): Game {
  return open(board.line, { ...rules, ...goalOption(board, goal) });
}

/** A cost of 0 locks a button. */
export function withCosts({ rules, board }: Game, costs: Digits): Game {
  return open(board.line, { ...rules, ...costOptions(costs) });
}

/** A grid of this size. Missing cells stay missing. */
export function withSize(game: Game, rows: number, cols: number): Game {
  const { board } = game;
  const old = board.kind === "picture" || board.kind === "hex" ? plainRows(board) : [];
  const shape = blankShape(rows, cols).map((line, row) =>
    line.map((cell, col) => (old[row]?.[col] === null ? null : cell)),
  );
  return rebuilt(game, shape, null, { graph: undefined, counters: undefined });
}

export function withPresence(game: Game, cell: number, isPresent: boolean): Game {
  const { board } = game;
  return rebuilt(game, plainRows(board, board.cells.with(cell, isPresent ? 0 : null)), null, {});
}

/** A list. Wires to lights that are not there are dropped, and a name that is lacking is made up. */
export function withWiring(game: Game, wiring: Wiring): Game {
  const { lights } = wiring;
  const buttons = wiring.buttons.map((wires) => wires.filter(([light]) => light < lights));
  const named = (names: string[] | null, length: number, noun: string): string[] | null =>
    names && Array.from({ length }, (_, at) => names[at] ?? `${noun} ${String(at + 1)}`);
  const names = named(wiring.names, lights, "Light");
  const buttonNames = named(wiring.buttonNames, buttons.length, "Button");
  if (
    [...(names ?? []), ...(buttonNames ?? [])].some(
      (name) => !/\p{L}/u.test(name) || /[:#]/.test(name),
    )
  ) {
    throw new Error("a name needs a letter, and can’t have “:” or “#”");
  }
  const isList = game.board.kind === "list";
  const grid = { torus: undefined, pattern: undefined, graph: undefined, litOnly: undefined };
  const shape = [Array<number>(lights).fill(0)];
  return rebuilt(game, shape, { lights, buttons, names, buttonNames }, isList ? {} : grid);
}
