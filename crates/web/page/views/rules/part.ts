import type { Game } from "../../game.ts";

/** One card of the Rules view. */
export interface Part {
  element: HTMLElement;
  show: (game: Game) => void;
}

/** Replaces the game by what `change` makes of it, or tells the user why it can't. */
export type Change = (change: (game: Game) => Game) => void;
