// The requests and replies of `call` in ../src/lib.rs.

import type { LevelOptions, Limits, Rules, SolveOptions } from "./options.ts";

export type { Rules };

export type Problem =
  | "afforestation"
  | "block-the-block-puzzle"
  | "boxes-and-candies"
  | "face-the-right-way"
  | "fliptile"
  | "lights-out";

/**
 * A flag's name without its dashes, such as "goal-symbol", and its value if it takes one. That may be
 * the text that was read.
 */
export type Setting = [name: string, value: string | null | { from: "input" }];

/** An error or a warning. */
export interface Message {
  message: string;
  help?: string | null;
  /** A piece of the line: the text before the fault, the fault, and the text after it. */
  excerpt?: [string, string, string] | null;
  /** Alternatives. */
  suggestions: Setting[][];
}

/** A digit for each cell or button in reading order, and null where a cell is missing. */
export type Digits = (number | null)[];

/** A Lights Out puzzle. On a picture or a graph, button i is cell i. */
export interface Board {
  /**
   * A hex board has doubled columns, as in _1_1_/1_1_1/_1_1_. A list or a graph is one row.
   * A game of Flip is a picture with a wiring of its own.
   */
  kind: "picture" | "hex" | "list" | "graph" | "flip";
  rows: number;
  cols: number;
  states: number;
  cells: Digits;
  goal: number | "uniform" | Digits;
  /** For a list or a graph, the lights of each button. */
  wiring: number[][] | null;
  /** The names of a graph's vertices. */
  names: string[] | null;
  isSolved: boolean;
  /** Both read back under the same rules. */
  text: string;
  line: string;
}

export interface Reading {
  board: Board;
  /** A sentence on what was read. Further lines may draw it. */
  summary: string;
  /** The number of boards in the text, which is 1 unless it is a batch. */
  total: number;
  warnings: Message[];
}

export interface Plan {
  isSolvable: true;
  /** What is proven. */
  sentence: string;
  count: number;
  /** The count is proven the fewest if it equals this. */
  lowerBound: number;
  isFinished: boolean;
  /** Whether more time may give more. */
  isOutOfTime: boolean;
  presses: Digits;
}

export interface Unsolvable {
  isSolvable: false;
  /** Why the cells that the witness marks rule out a plan. */
  sentence: string;
  witness: Digits;
  /** Giving any one of these cells its state makes the board solvable. */
  typos: { cell: number; state: number }[];
}

export interface Answer {
  /** What the judge expects. */
  output: string;
  /** What is not proven, if anything. */
  unproven: string | null;
  isOutOfTime: boolean;
}

export interface Checked {
  verdict: "accepted" | "wrong" | "unreadable" | "undecided";
  reason: Message | null;
}

interface Input {
  problem: Problem;
  text: string;
  /** `k` is for face-the-right-way, and `withCount` for fliptile. */
  options: SolveOptions & { k?: number; withCount?: boolean };
}

export interface Lines {
  /** What the binary prints with `--json`. */
  json: string;
  warnings: Message[];
}

/** Each verb's request and reply. */
export interface Verbs {
  solve: [Input, Lines];
  levels: [{ text?: string; options: LevelOptions }, Lines & { shortfall: string | null }];
  analyze: [{ text?: string; options: Rules & Limits }, Lines];

  // The rest are for the page, and keep to its limits.
  answer: [Input, Answer];
  check: [Input & { output: string }, Checked];
  explain: [Input, { html: string }];
  read: [{ text: string; options: Rules & { batch?: boolean }; index?: number }, Reading];
  /** Without `wiring`, each cell is a button. */
  build: [{ cells: Digits[]; wiring?: number[][]; options: Rules }, Board];
  edit: [{ text: string; options: Rules; cells: Digits }, Board];
  press: [{ text: string; options: Rules; buttons: number[] }, Board];
  plan: [{ text: string; options: Rules & Limits }, Plan | Unsolvable];
}

export type Verb = keyof Verbs;
export type Request<V extends Verb> = Verbs[V][0];
export type Reply<V extends Verb> = Verbs[V][1];

/** The libraries refused a request. */
export class Refusal extends Error {
  readonly detail: Message;

  constructor(detail: Message) {
    super(detail.message);
    this.detail = detail;
  }
}
