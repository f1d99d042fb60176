// A picture with all that the user has said about it, and the board that follows from that.

import { type Game, open, withCells } from "../game.ts";
import { cellColours, groupsOf, proposeStates } from "./colours.ts";
import { proposeCorners } from "./corners.ts";
import { type Corners, perspective } from "./perspective.ts";
import type { Picture } from "./pixels.ts";
import { proposeSize, type Size } from "./size.ts";

export interface Counts extends Size {
  states: number;
}

interface Corrections {
  /** The state for which each group of colours stands. */
  order: number[];
  /** The cells that the user has put into another group. */
  moved: ReadonlyMap<number, number>;
}

export interface Draft extends Counts {
  picture: Picture;
  corners: Corners;
  /** The rows and columns that were seen between the corners. */
  seen: Size | null;
  /** The counts that the user has set or relied on. The others are proposed. */
  fixed: Partial<Counts>;
  /** The group of each cell's colour. */
  groups: number[];
  /** By `keyOf`, so that they come back if a count is changed and changed back. */
  corrections: Record<string, Corrections | undefined>;
}

const USUAL_SIZE = { rows: 5, cols: 5 };

const keyOf = ({ rows, cols, states }: Counts): string => String([rows, cols, states]);

/** Reads the cells again, after a change to the corners or the counts. */
export function reread(draft: Omit<Draft, keyof Counts | "groups">): Draft {
  const { picture, corners, seen, fixed } = draft;
  const { rows, cols } = { ...(seen ?? USUAL_SIZE), ...fixed };
  const colours = cellColours(picture, perspective(corners), rows, cols);
  const states = fixed.states ?? proposeStates(colours);
  return { ...draft, rows, cols, states, groups: groupsOf(colours, states) };
}

export function withCorners(
  draft: Pick<Draft, "picture" | "fixed" | "corrections">,
  corners: Corners,
): Draft {
  return reread({ ...draft, corners, seen: proposeSize(draft.picture, corners) });
}

export function firstDraft(picture: Picture): Draft {
  const { width, height } = picture;
  const corners = proposeCorners(picture) ?? [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  return withCorners({ picture, fixed: {}, corrections: {} }, corners);
}

export function correctionsOf(draft: Draft): Corrections {
  const order = Array.from({ length: draft.states }, (_, group) => group);
  return draft.corrections[keyOf(draft)] ?? { order, moved: new Map() };
}

function corrected(draft: Draft, corrections: Corrections): Draft {
  const { rows, cols, states } = draft;
  return {
    ...draft,
    fixed: { rows, cols, states },
    corrections: { ...draft.corrections, [keyOf(draft)]: corrections },
  };
}

function statesOf(draft: Draft): number[] {
  const { order, moved } = correctionsOf(draft);
  return draft.groups.map((group, cell) => order[moved.get(cell) ?? group] ?? 0);
}

/** Swaps `state` and the one above it. */
export function withSwap(draft: Draft, state: number): Draft {
  const { order, moved } = correctionsOf(draft);
  const swapped = order.with(order.indexOf(state), state + 1).with(order.indexOf(state + 1), state);
  return corrected(draft, { order: swapped, moved });
}

export function withNextState(draft: Draft, cell: number): Draft {
  const corrections = correctionsOf(draft);
  const group = corrections.order.indexOf(((statesOf(draft)[cell] ?? 0) + 1) % draft.states);
  const moved = new Map(corrections.moved).set(cell, group);
  if (group === draft.groups[cell]) moved.delete(cell);
  return corrected(draft, { ...corrections, moved });
}

/** A game of this size, with those rules of `current` that fit it. Throws if it is too large. */
export function gameFor(current: Game, { rows, cols, states }: Counts): Game {
  const { board, rules } = current;
  const isGrid = board.kind === "picture" || board.kind === "flip";
  const sameStates = board.sizes.every((size) => size === null || size === states);
  if (isGrid && sameStates && board.rows === rows && board.cols === cols) return current;

  const plain = { shape: `${String(rows)}x${String(cols)}`, fill: 0, states };
  if (!isGrid) return open("", plain);
  const { torus, pattern, subtract, twoWay, noWrap, litOnly, labels, goal } = rules;
  const ofStates = sameStates ? { labels, goal, fill: board.labels?.[0] ?? 0 } : {};
  try {
    return open("", { ...plain, torus, pattern, subtract, twoWay, noWrap, litOnly, ...ofStates });
  } catch {
    // Some rules allow only some sizes or states. The card shows the rules that it will use.
    return open("", plain);
  }
}

export function gameOf(draft: Draft, current: Game): Game {
  const game = gameFor(current, draft);
  const cells = statesOf(draft).map((own, cell) => (game.board.cells[cell] === null ? null : own));
  return withCells(game, cells);
}
