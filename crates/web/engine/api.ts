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

/** A number for each cell or button in reading order, and null where a cell is missing. */
export type Digits = (number | null)[];

/** In a goal, a light that may end in any state. */
export const FREE = -1;

/** A press adds this amount to this light. */
export type Wire = [light: number, amount: number];

/** Presses of one button. They go backwards if `times` is negative. */
export type Step = [button: number, times: number];

/** A Lights Out puzzle. On a picture or a graph, button i is cell i. */
export interface Board {
  /**
   * A hex board has doubled columns, as in _1_1_/1_1_1/_1_1_. A list or a graph is one row.
   * A game of Flip is a picture with a wiring of its own.
   */
  kind: "picture" | "hex" | "list" | "graph" | "flip";
  rows: number;
  cols: number;
  /** The most states of any light, and those of each. Counters have none. */
  states: number;
  sizes: Digits;
  labels: string[] | null;
  /** A counter holds what is still to be added. */
  cells: Digits;
  goal: number | "uniform" | Digits;
  /** For a list or a graph, the wires of each button. */
  wiring: Wire[][] | null;
  /** The cost of a press of each button, and 0 if it is locked. */
  costs: Digits;
  /** The names of the lights, and of the buttons, if the user gave any. */
  names: string[] | null;
  buttonNames: string[] | null;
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
  kind: "plan";
  count: number;
  /** Without costs, it is the count. It is proven the least if it equals the bound. */
  cost: number;
  lowerBound: number;
  /** If so, every search gives this very plan. */
  isFinished: boolean;
  /** Whether more time may give more. */
  isOutOfTime: boolean;
  steps: Step[];
}

/** The search stopped before it had a plan, or a proof that there is none. */
export interface Unknown {
  kind: "unknown";
  lowerBound: number;
  isOutOfTime: boolean;
}

export type Outcome = Plan | Unknown | Unsolvable;

export interface Unsolvable {
  kind: "none";
  /** Why there is no plan. The witness is empty if a search has shown it. */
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
  /** With an `output`, the page shows that beside our answer. */
  explain: [Input & { output?: string }, { html: string }];
  read: [{ text: string; options: Rules & { batch?: boolean }; index?: number }, Reading];
  /** Without `wiring`, the rules give the buttons. */
  build: [{ cells: Digits[]; wiring?: number[][]; options: Rules }, Board];
  edit: [{ text: string; options: Rules; cells: Digits }, Board];
  press: [{ text: string; options: Rules; steps: Step[] }, Board];
  plan: [{ text: string; options: Rules & Limits }, Outcome];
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
