// Setting lights by tapping and dragging.

import type { Digits } from "../engine/api.ts";
import type { Handlers } from "./grid.ts";

/** A tap moves a cell to its next state, and a drag spreads that state. */
export function painter(states: number, get: () => Digits, set: (cells: Digits) => void): Handlers {
  return {
    tap(cell): void {
      set(get().with(cell, ((get()[cell] ?? 0) + 1) % states));
    },
    drag(cell, first): void {
      const state = get()[first] ?? 0;
      if (get()[cell] !== state) set(get().with(cell, state));
    },
  };
}
