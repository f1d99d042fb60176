// The size of a grid, its wrap and its missing cells.

import { cellName, layoutOf } from "../../board.ts";
import { withPresence, withRules, withSize } from "../../changes.ts";
import { stepper, toggle } from "../../controls.ts";
import { card, el } from "../../dom.ts";
import { indentOf, widthOf } from "../../game.ts";
import { Grid, type Tile } from "../../grid.ts";
import type { Change, Part } from "./part.ts";

export function shapePart(change: Change): Part {
  const rows = stepper("Rows", (count) => {
    change((game) => withSize(game, count, widthOf(game.board)));
  });
  const cols = stepper("Columns", (count) => {
    change((game) => withSize(game, game.board.rows, count));
  });
  const torus = toggle("Edges wrap around", (isOn) => {
    change((game) => withRules(game, { torus: isOn }));
  });
  const grid = new Grid("The cells that the board has");
  grid.element.classList.add("shape");
  const advice = el(
    "p",
    { class: "hint" },
    "Up to 100×100. Tap a cell to take it out of the board, or to put it back.",
  );
  const element = card("Shape", rows.element, cols.element, torus.element, advice, grid.element);
  element.classList.add("long");

  return {
    element,
    show({ board, rules }): void {
      const isHex = board.kind === "hex";
      element.hidden = !isHex && board.kind !== "picture";
      if (element.hidden) return;
      rows.show(board.rows);
      cols.show(widthOf(board));
      torus.show(rules.torus ?? false);
      torus.element.hidden = isHex;

      const parity = (cell: number): number =>
        (Math.floor(cell / board.cols) + (cell % board.cols)) % 2;
      const indent = indentOf(board);
      const tiles = board.cells.map((state, cell): Tile | null => {
        if (isHex && parity(cell) !== indent) return null;
        const name = cellName({ ...board, kind: "picture" }, cell);
        return {
          label: `${name}: ${state === null ? "missing" : "there"}`,
          state: 0,
          text: state === null ? "×" : undefined,
          isHole: state === null,
        };
      });
      grid.show({ ...layoutOf(board), states: 2 }, tiles, {
        tap(cell): void {
          change((game) => withPresence(game, cell, game.board.cells[cell] === null));
        },
      });
    },
  };
}
