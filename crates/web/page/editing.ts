// Setting lights by tapping and dragging.

import type { Board, Digits } from "../engine/api.ts";
import type { Handlers } from "./grid.ts";

/** A tap moves a cell to its next state. A drag spreads that state, and continues the tap's edit. */
export function painter(
  get: () => Board,
  set: (cells: Digits, continues: boolean) => void,
): Handlers {
  return {
    tap(cell): void {
      const { cells, sizes } = get();
      set(cells.with(cell, ((cells[cell] ?? 0) + 1) % (sizes[cell] ?? Infinity)), false);
    },
    drag(cell, first): void {
      const { cells, sizes } = get();
      const state = Math.min(cells[first] ?? 0, (sizes[cell] ?? Infinity) - 1);
      if (cells[cell] !== state) set(cells.with(cell, state), true);
    },
  };
}
