// Calling the libraries, with errors and warnings as the package gives them.

import {
  type Digits,
  type Message,
  Refusal,
  type Reply,
  type Request,
  type Verb,
} from "../engine/api.ts";
import { call, start } from "../engine/call.ts";
import { compile } from "../engine/module.ts";
import type { Rules } from "../engine/options.ts";
import type { Cells, Warnings } from "./results.ts";

let started: Promise<void> | undefined;

/** Once this has ended, `run` works. */
export function ready(): Promise<void> {
  return (started ??= compile().then(start));
}

export function run<V extends Verb>(verb: V, request: Request<V>): Reply<V> {
  try {
    return call(verb, request);
  } catch (error) {
    throw error instanceof Refusal ? new Error(describe(error.detail)) : error;
  }
}

/** A board as text that reads back under the same rules. */
export function textOf(board: string | Cells, options: Rules): string {
  if (!Array.isArray(board)) return board as string;
  const isCell = (cell: unknown): boolean => cell === null || Number.isInteger(cell);
  // Spreading turns a gap into undefined. JSON would make a missing cell of either.
  const isRow = (row: unknown): boolean =>
    Array.isArray(row) && [...(row as unknown[])].every(isCell);
  if (!board.every(isRow))
    throw new Error("a board is an array of rows, each of whole numbers or null");
  return run("build", { cells: board as Digits[], options }).line;
}

export function warn(warnings: Message[], onWarning: Warnings["onWarning"] = console.warn): void {
  for (const warning of warnings) onWarning(describe(warning));
}

/** A message with its help, and with its suggestions spelled as options. */
function describe({ message, help, suggestions }: Message): string {
  const spelled = suggestions.map((settings) => {
    const options = settings.map(([flag, value]) => {
      const name = flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
      if (value !== null && typeof value === "object") return `${name}: text`;
      return `${name}: ${name === "states" ? String(value) : JSON.stringify(value ?? true)}`;
    });
    return `{ ${options.join(", ")} }`;
  });
  const advice = spelled.length > 0 && `try ${spelled.join(" or ")}`;
  return [message, help, advice].filter(Boolean).join("; ");
}
