// What a press reaches on a grid: a named pattern, or a stencil to draw.

import { withRules } from "../../changes.ts";
import { menu } from "../../controls.ts";
import { card, el } from "../../dom.ts";
import { afterSteps, open, rowsOf } from "../../game.ts";
import { Grid } from "../../grid.ts";
import { PATTERNS } from "../../summary.ts";
import type { Change, Part } from "./part.ts";

/** The stencil is drawn this large, unless a link has brought a larger one. */
const SIDE = 5;

/** The cells that a press in the middle of a square changes. */
function reach(pattern: string, side: number): number[] {
  const blank = open("", { pattern, fill: 0, shape: side });
  return afterSteps(blank, [[(side * side - 1) / 2, 1]]).board.cells.map(Number);
}

function offsetName(cell: number, side: number): string {
  const down = Math.floor(cell / side) - (side - 1) / 2;
  const right = (cell % side) - (side - 1) / 2;
  const words = [];
  if (down !== 0) words.push(`${String(Math.abs(down))} ${down > 0 ? "down" : "up"}`);
  if (right !== 0) words.push(`${String(Math.abs(right))} ${right > 0 ? "right" : "left"}`);
  return words.join(", ") || "The pressed cell";
}

export function patternPart(change: Change): Part {
  const setPattern = (pattern: string): void => {
    change((game) => withRules(game, { pattern: pattern === "plus" ? undefined : pattern }));
  };
  const names = menu("Pattern", setPattern);
  const grid = new Grid("The cells that a press changes");
  const advice = el("p", { class: "hint" });
  const element = card("What a press changes", names.element, advice, grid.element);

  return {
    element,
    show({ board, rules: { pattern = "plus" } }): void {
      element.hidden = board.kind !== "hex" && board.kind !== "picture";
      if (element.hidden) return;
      const isNamed = PATTERNS.some(([name]) => name === pattern);
      names.show({
        value: pattern,
        choices: isNamed ? PATTERNS : [...PATTERNS, [pattern, "Own stencil"]],
      });
      grid.element.hidden = pattern === "hex" || pattern === "row-column";
      advice.textContent = "The ringed tile is pressed. Tap to draw what changes with it.";
      if (pattern === "hex") advice.textContent = "A press changes its cell and the six around it.";
      if (pattern === "row-column")
        advice.textContent = "A press changes its whole row and column.";
      if (grid.element.hidden) return;

      const lines = isNamed ? [] : pattern.split(/[/|]/);
      const side = Math.max(SIDE, lines.length, lines[0]?.length ?? 0);
      const cells = reach(pattern, side);
      const tiles = cells.map((state, cell) => ({
        label: `${offsetName(cell, side)}: ${state === 1 ? "changes" : "stays"}`,
        state,
        ring: cell === (cells.length - 1) / 2 ? ("press" as const) : undefined,
      }));
      grid.show({ kind: "square", cols: side, states: 2 }, tiles, {
        tap(cell): void {
          const drawn = rowsOf(cells.with(cell, cells[cell] === 1 ? 0 : 1), side);
          setPattern(drawn.map((row) => row.join("")).join("/"));
        },
      });
    },
  };
}
