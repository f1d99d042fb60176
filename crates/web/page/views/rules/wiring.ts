// Buttons that are wired to lights one by one, as in the switch puzzles of adventure games.

import { withWiring } from "../../changes.ts";
import { stepper } from "../../controls.ts";
import { card, el } from "../../dom.ts";
import { listOf } from "../../game.ts";
import { Grid } from "../../grid.ts";
import type { Change, Part } from "./part.ts";

/** The libraries refuse more than 100. This only keeps a mistyped count from filling the memory. */
const MAX_ASKED = 1000;

/** The first `count` buttons of `wiring`. A new button starts with the light of its own number. */
export function resized(wiring: number[][], count: number): number[][] {
  return Array.from({ length: Math.min(count, MAX_ASKED) }, (_, at) => wiring[at] ?? [at]);
}

export function wiringPart(change: Change): Part {
  const lights = stepper("Lights", (count) => {
    change((game) => withWiring(game, Math.min(count, MAX_ASKED), listOf(game.board) ?? []));
  });
  const buttons = stepper("Buttons", (count) => {
    change((game) => withWiring(game, game.board.cols, resized(listOf(game.board) ?? [], count)));
  });
  const grid = new Grid("The wires");
  const advice = "Up to 100 of each. In each button’s row, tap the lights that it changes.";
  const hint = el("p", { class: "hint" }, advice);
  const element = card("Wires", lights.element, buttons.element, hint, grid.element);

  return {
    element,
    show({ board }): void {
      const wiring = listOf(board);
      element.hidden = !wiring;
      if (!wiring) return;
      const { cols } = board;
      lights.show(cols);
      buttons.show(wiring.length);
      const tiles = wiring.flatMap((reach, at) =>
        board.cells.map((_, light) => {
          const isWired = reach.includes(light);
          const verb = isWired ? "changes" : "does not change";
          return {
            label: `Button ${String(at + 1)} ${verb} light ${String(light + 1)}`,
            state: Number(isWired),
          };
        }),
      );
      grid.show({ kind: "square", cols, states: 2, axes: ["Button", "Light"] }, tiles, {
        tap(index): void {
          const at = Math.floor(index / cols);
          const light = index % cols;
          const reach = wiring[at] ?? [];
          const changed = reach.includes(light)
            ? reach.filter((own) => own !== light)
            : [...reach, light];
          change((game) =>
            withWiring(
              game,
              cols,
              wiring.with(
                at,
                changed.toSorted((a, b) => a - b),
              ),
            ),
          );
        },
      });
    },
  };
}
