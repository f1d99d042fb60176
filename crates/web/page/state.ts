// Everything that the user has entered, and the links that hold its parts.

import type { Digits, Step } from "../engine/api.ts";
import { afterSteps, filled, type Game, open } from "./game.ts";
import type { Link, ViewName } from "./link.ts";
import { CLASSIC } from "./presets.ts";
import { findProblem, FIRST_PROBLEM } from "./problems.ts";

/** Where the user is. Back and Forward change only this. */
export interface Place {
  view: ViewName;
  problem: string;
}

export interface Texts {
  /** Null stands for the problem's first example. */
  input: string | null;
  output: string;
}

/** What no link holds. */
export interface Drafts {
  /** Whether a tap in Solve ticks off a press. If not, it sets a light. */
  isFollowing: boolean;
  /** The button whose effect the user is showing, and the lights before its press. */
  lesson: { button: number; before: Digits } | null;
  /** The text in Paste, and the options for reading it. Without any, the puzzle's rules are used. */
  pasted: string;
  reading: [name: string, value: string][] | null;
}

export interface State extends Place, Drafts {
  game: Game;
  /** The presses that are ticked off, and their plan if another search might not give it again. */
  done: Step[];
  plan: Step[] | null;
  /** The start of the level in play. It keeps the rules under which it was made. */
  level: Game | null;
  moves: Step[];
  par: number | null;
  /** By the name of their problem. */
  texts: Record<string, Texts | undefined>;
}

export function firstState(): State {
  return {
    ...newGame(open(CLASSIC.board, CLASSIC.rules)),
    view: "solve",
    problem: FIRST_PROBLEM.name,
    pasted: "",
    level: null,
    moves: [],
    par: null,
    texts: {},
  };
}

type Puzzle = Pick<State, "game" | "done" | "plan" | "isFollowing" | "lesson" | "reading">;

/** The change to other lights, for which the old plan means nothing. */
export function newLights(game: Game): Omit<Puzzle, "lesson" | "reading"> {
  return { game, done: [], plan: null, isFollowing: false };
}

/** The change to other rules or another shape. */
export function newGame(game: Game): Puzzle {
  return { ...newLights(game), lesson: null, reading: null };
}

export function textsOf(state: State, problem = state.problem): Texts {
  return state.texts[problem] ?? { input: null, output: "" };
}

function gameOf({ board, rules }: Link): Game | null {
  if (board !== undefined || rules.fill !== undefined) return open(board ?? "", rules);
  if (Object.keys(rules).length === 0) return null;
  const hasSize = (rules.graph ?? rules.buttons ?? rules.goalBoard) !== undefined;
  return open("", { shape: hasSize ? undefined : "5x5", ...rules, fill: "off" });
}

/** `state`, with the parts that `link` holds. Throws if the libraries refuse any of them. */
export function withLink(state: State, link: Link): State {
  const { done, plan, level, moves = [], par, problem, input, output } = link;
  const next = { ...state, view: link.view ?? (problem === undefined ? "solve" : "problems") };
  const game = gameOf(link) ?? ((done ?? level) === undefined ? null : firstState().game);
  if (game) {
    Object.assign(next, newGame(game), { done: done ?? [], plan: plan ?? null });
    next.isFollowing = done !== undefined;
    // This throws if a press can't be made.
    afterSteps(game, next.done);
    if (plan && !afterSteps(game, plan).board.isSolved) throw new Error("the plan does not work");
  }
  if (game && level !== undefined) {
    next.level = open(level, game.rules);
    if (filled(next.level, 0).board.line !== filled(game, 0).board.line) {
      throw new Error("the level must have the board’s shape");
    }
    next.moves = moves;
    afterSteps(next.level, moves);
  }
  next.par = par ?? state.par;
  if (next.view === "problems" || (problem ?? input ?? output) !== undefined) {
    next.problem = findProblem(problem ?? FIRST_PROBLEM.name).name;
    next.texts = { ...state.texts, [next.problem]: { input: input ?? null, output: output ?? "" } };
  }
  return next;
}

export function puzzleLink({ game, done, plan, isFollowing }: State): Link {
  const followed = isFollowing ? { done, plan: plan ?? undefined } : {};
  return { board: game.board.line, rules: game.rules, ...followed };
}

export function levelLink({ game, level, moves, par }: State): Link {
  const { board, rules } = level ?? game;
  return {
    board: board.line,
    rules,
    view: "play",
    level: level?.board.line,
    moves: moves.length > 0 ? moves : undefined,
    par: par ?? undefined,
  };
}

export function problemLink(state: State, problem: string): Link {
  const { input, output } = textsOf(state, problem);
  return {
    rules: {},
    view: "problems",
    problem,
    input: input ?? undefined,
    output: output || undefined,
  };
}

/** The link to what is in view, and to nothing else. */
export function linkOf(state: State): Link {
  const { view } = state;
  if (view === "play") return levelLink(state);
  if (view === "problems") return problemLink(state, state.problem);
  return { ...puzzleLink(state), view: view === "solve" ? undefined : view };
}
