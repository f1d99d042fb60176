// Everything that the user has entered, and its form as a link.

import { afterPresses, type Game, open, withCells } from "./game.ts";
import type { Link, ViewName } from "./link.ts";
import { CLASSIC } from "./presets.ts";
import { type ContestProblem, findProblem, FIRST_PROBLEM } from "./problems.ts";

export interface State {
  view: ViewName;
  game: Game;
  /** The presses that are ticked off, or null while the user sets the lights. */
  done: number[] | null;
  /** The start of the level in play. It has the rules and the shape of `game`. */
  level: Game | null;
  moves: number[];
  par: number | null;
  problem: ContestProblem;
  /** Null stands for the problem's first example. */
  input: string | null;
  output: string;
}

function shapeOf(game: Game): string {
  return withCells(
    game,
    game.board.cells.map((state) => (state === null ? null : 0)),
  ).board.line;
}

/** Throws if the libraries refuse a part of the link. */
export function stateOf(link: Link): State {
  const hasRules = Object.keys(link.rules).length > 0;
  let game: Game;
  if (link.board !== undefined || link.rules.fill !== undefined) {
    game = open(link.board ?? "", link.rules);
  } else if (hasRules) {
    const hasSize = (link.rules.graph ?? link.rules.goalBoard) !== undefined;
    game = open("", { shape: hasSize ? undefined : "5x5", ...link.rules, fill: 0 });
  } else {
    game = open(CLASSIC.board, CLASSIC.rules);
  }
  const level = link.level === undefined ? null : open(link.level, game.rules);
  if (level && shapeOf(level) !== shapeOf(game)) {
    throw new Error("the level must have the board’s shape");
  }
  // These throw if a button is not there.
  afterPresses(game, link.done ?? []);
  afterPresses(game, link.moves ?? []);
  return {
    view: link.view ?? (link.problem === undefined ? "solve" : "problems"),
    game,
    done: link.done ?? null,
    level,
    moves: level ? (link.moves ?? []) : [],
    par: link.par ?? null,
    problem: link.problem === undefined ? FIRST_PROBLEM : findProblem(link.problem),
    input: link.input ?? null,
    output: link.output ?? "",
  };
}

export function linkOf(state: State): Link {
  const { view, game, done, level, moves, par, problem, input, output } = state;
  const hasProblem = view === "problems" || problem !== FIRST_PROBLEM || input !== null;
  return {
    board: game.board.line,
    rules: game.rules,
    view: view === "solve" && !hasProblem ? undefined : view,
    done: done ?? undefined,
    level: level?.board.line,
    moves: moves.length > 0 ? moves : undefined,
    par: par ?? undefined,
    problem: hasProblem ? problem.name : undefined,
    input: input ?? undefined,
    output: output || undefined,
  };
}

/** The change to a game of other rules or another shape, in which the old level means nothing. */
export function newGame(game: Game): Partial<State> {
  return { game, done: null, level: null, moves: [] };
}
