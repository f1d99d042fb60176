// The JavaScript package. Its exports are a released interface, like the flags that they mirror.

import type { Lines } from "../engine/api.ts";
import type { LevelOptions, Limits, Rules, SolveOptions } from "../engine/options.ts";
import type { Analysis, Cells, Level, SearchResult, Solution, Warnings } from "./results.ts";
import { ready, run, textOf, warn } from "./run.ts";

export type * from "../engine/options.ts";
export { type Game, type Hint, newGame } from "./game.ts";
export type * from "./results.ts";

/** Under these rules a search may take the place of a witness, or end without an answer. */
type Searching = { noWrap: boolean } | { litOnly: boolean } | { counters: boolean };

/** Solves each board in `text`, under rules that can forbid a press. */
export function solve(
  text: string,
  options: SolveOptions & Warnings & Searching & { batch: true },
): Promise<SearchResult[]>;
/** Finds the fewest presses for `board`, under rules that can forbid a press. */
export function solve(
  board: string | Cells,
  options: SolveOptions & Warnings & Searching,
): Promise<SearchResult>;
/** Solves each board in `text`. */
export function solve(
  text: string,
  options: SolveOptions & Warnings & { batch: true },
): Promise<Solution[]>;
/** Finds the fewest presses for `board`. Bad input rejects with an `Error`. */
export function solve(board: string | Cells, options?: SolveOptions & Warnings): Promise<Solution>;
export async function solve(
  board: string | Cells,
  { onWarning, ...options }: SolveOptions & Warnings = {},
): Promise<unknown> {
  await ready();
  const reply = run("solve", { problem: "lights-out", text: textOf(board, options), options });
  const solutions = parse(reply, onWarning);
  return options.batch ? solutions : solutions[0];
}

/** Makes levels of a proven par. If there are fewer than `count`, a warning says why. */
export function levels(options: LevelOptions & Warnings): Promise<Level[]>;
/** Makes levels that have the missing cells and the buttons of `board`. */
export function levels(board: string | Cells, options: LevelOptions & Warnings): Promise<Level[]>;
export async function levels(...args: unknown[]): Promise<unknown> {
  const [text, { onWarning, ...options }] = await textAndOptions(args);
  const reply = run("levels", { text, options: options as LevelOptions });
  if (reply.shortfall !== null)
    reply.warnings.push({
      message: `there are fewer levels than asked for: ${reply.shortfall}`,
      suggestions: [],
    });
  return parse(reply, onWarning);
}

/** Counts the positions of a shape by par, and looks for the hardest. */
export function analyze(options: Rules & Limits & Warnings): Promise<Analysis>;
/** Analyzes the shape of `board`. */
export function analyze(
  board: string | Cells,
  options?: Rules & Limits & Warnings,
): Promise<Analysis>;
export async function analyze(...args: unknown[]): Promise<unknown> {
  const [text, { onWarning, ...options }] = await textAndOptions(args);
  return parse(run("analyze", { text, options }), onWarning)[0];
}

async function textAndOptions(
  args: unknown[],
): Promise<[string | undefined, Rules & Limits & Warnings]> {
  await ready();
  const [first, second] = args;
  if (typeof first !== "string" && !Array.isArray(first)) return [undefined, first ?? {}];
  const options = second ?? {};
  return [textOf(first, options), options];
}

function parse({ json, warnings }: Lines, onWarning: Warnings["onWarning"]): unknown[] {
  warn(warnings, onWarning);
  return json
    .split("\n")
    .filter(Boolean)
    .map((line): unknown => JSON.parse(line));
}
