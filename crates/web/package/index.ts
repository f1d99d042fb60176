// The JavaScript package. Its exports are a released interface, like the flags that they mirror.

import { type Lines, type Message, Refusal, type Reply, type Request } from "../engine/api.ts";
import { call, start } from "../engine/call.ts";
import { compile } from "../engine/module.ts";
import type { LevelOptions, Limits, Rules, SolveOptions } from "../engine/options.ts";
import type { Analysis, Level, Solution } from "./results.ts";

export type * from "../engine/options.ts";
export type * from "./results.ts";

export interface Warnings {
  /** Gets what the command line prints to standard error. The default is `console.warn`. */
  onWarning?: (message: string) => void;
}

let started: Promise<void> | undefined;

/** Solves each board in `text`. */
export function solve(
  text: string,
  options: SolveOptions & Warnings & { batch: true },
): Promise<Solution[]>;
/** Finds the fewest presses for the board in `text`. Bad input rejects with an `Error`. */
export function solve(text: string, options?: SolveOptions & Warnings): Promise<Solution>;
export async function solve(
  text: string,
  { onWarning, ...options }: SolveOptions & Warnings = {},
): Promise<unknown> {
  const reply = await run("solve", { problem: "lights-out", text, options });
  const solutions = parse(reply, onWarning);
  return options.batch ? solutions : solutions[0];
}

/** Makes levels of a proven par. If there are fewer than `count`, a warning says why. */
export function levels(options: LevelOptions & Warnings): Promise<Level[]>;
/** Makes levels that have the missing cells and the buttons of the board in `text`. */
export function levels(text: string, options: LevelOptions & Warnings): Promise<Level[]>;
export async function levels(...args: unknown[]): Promise<unknown> {
  const [text, { onWarning, ...options }] = textAndOptions(args);
  const reply = await run("levels", { text, options: options as LevelOptions });
  if (reply.shortfall !== null)
    reply.warnings.push({
      message: `there are fewer levels than asked for: ${reply.shortfall}`,
      suggestions: [],
    });
  return parse(reply, onWarning);
}

/** Counts the positions of a shape by par, and looks for the hardest. */
export function analyze(options: Rules & Limits & Warnings): Promise<Analysis>;
/** Analyzes the shape of the board in `text`. */
export function analyze(text: string, options?: Rules & Limits & Warnings): Promise<Analysis>;
export async function analyze(...args: unknown[]): Promise<unknown> {
  const [text, { onWarning, ...options }] = textAndOptions(args);
  return parse(await run("analyze", { text, options }), onWarning)[0];
}

function textAndOptions(args: unknown[]): [string | undefined, Rules & Limits & Warnings] {
  const [first, second] = args;
  return typeof first === "string" ? [first, second ?? {}] : [undefined, first ?? {}];
}

async function run<V extends "solve" | "levels" | "analyze">(
  verb: V,
  request: Request<V>,
): Promise<Reply<V>> {
  await (started ??= compile().then(start));
  try {
    return call(verb, request);
  } catch (error) {
    throw error instanceof Refusal ? new Error(describe(error.detail)) : error;
  }
}

function parse(
  { json, warnings }: Lines,
  onWarning: Warnings["onWarning"] = console.warn,
): unknown[] {
  for (const warning of warnings) onWarning(describe(warning));
  return json
    .split("\n")
    .filter(Boolean)
    .map((line): unknown => JSON.parse(line));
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
