// Buttons that are wired to lights one by one, as in the switch and dial puzzles of adventure games.

import type { Wire } from "../../../engine/api.ts";
import { buttonName, cellName } from "../../board.ts";
import { type Wiring, wiringOf, withWiring } from "../../changes.ts";
import { lineBox, stepper } from "../../controls.ts";
import { card, el } from "../../dom.ts";
import { Grid, type Tile } from "../../grid.ts";
import type { Change, Part } from "./part.ts";

/** The libraries refuse more than 100. This only keeps a mistyped count from filling the memory. */
const MAX_ASKED = 1000;

/** The first `count` of `buttons`. A new button starts with the light of its own number. */
export function resized(buttons: Wire[][], count: number): Wire[][] {
  return Array.from({ length: Math.min(count, MAX_ASKED) }, (_, at) => buttons[at] ?? [[at, 1]]);
}

/** The wires of a button, with another amount for `light`. Past half a turn, it is one backwards. */
export function rewired(wires: Wire[], light: number, amount: number, size: number): Wire[] {
  const forwards = ((amount % size) + size) % size;
  const wire: Wire = [light, 2 * forwards > size ? forwards - size : forwards];
  const others = wires.filter(([own]) => own !== light);
  return forwards === 0 ? others : [...others, wire].sort(([a], [b]) => a - b);
}

export function wiringPart(change: Change): Part {
  const rewire = (changes: (wiring: Wiring) => Partial<Wiring>): void => {
    change((game) => {
      const wiring = wiringOf(game.board);
      return wiring ? withWiring(game, { ...wiring, ...changes(wiring) }) : game;
    });
  };
  const lights = stepper("Lights", (count) => {
    rewire(() => ({ lights: Math.min(count, MAX_ASKED) }));
  });
  const buttons = stepper("Buttons", (count) => {
    rewire((wiring) => ({ buttons: resized(wiring.buttons, count) }));
  });
  const split = (text: string): string[] | null =>
    text ? text.split(",").map((name) => name.trim()) : null;
  const names = lineBox("Names of the lights", "outer, middle, inner", (text) => {
    rewire(() => ({ names: split(text) }));
  });
  const buttonNames = lineBox("Names of the buttons", "left, right", (text) => {
    rewire(() => ({ buttonNames: split(text) }));
  });
  const more = el("details", {}, el("summary", {}, "Names"), names.element, buttonNames.element);
  const grid = new Grid("The wires");
  const advice =
    "Up to 100 of each. In each button’s row, tap the lights that it changes. Tap again for a larger turn.";
  const hint = el("p", { class: "hint" }, advice);
  const element = card("Wires", lights.element, buttons.element, more, hint, grid.element);

  return {
    element,
    show({ board }): void {
      const wiring = wiringOf(board);
      element.hidden = !wiring;
      if (!wiring) return;
      const { cols } = board;
      lights.show(cols);
      buttons.show(wiring.buttons.length);
      names.show(board.names?.join(", ") ?? "");
      buttonNames.show(board.buttonNames?.join(", ") ?? "");
      const amountOf = (at: number, light: number): number =>
        wiring.buttons[at]?.find(([own]) => own === light)?.[1] ?? 0;
      const states = board.states > 2 ? 10 : 2;
      const tiles = wiring.buttons.flatMap((_, at) =>
        board.cells.map((_, light): Tile => {
          const amount = amountOf(at, light);
          const text = (amount < 0 ? "−" : "+") + String(Math.abs(amount));
          const verb = amount === 0 ? "does not change" : "changes";
          const name = cellName(board, light).replace(/^Light/, "light");
          return {
            label: `${buttonName(board, at)} ${verb} ${name}${amount === 0 || amount === 1 ? "" : ` by ${text}`}`,
            state: Number(amount !== 0),
            text: amount !== 0 && states > 2 ? text : undefined,
          };
        }),
      );
      grid.show({ kind: "square", cols, states, axes: ["Button", "Light"] }, tiles, {
        tap(index): void {
          const at = Math.floor(index / cols);
          const light = index % cols;
          const wires = rewired(
            wiring.buttons[at] ?? [],
            light,
            amountOf(at, light) + 1,
            board.sizes[light] ?? 2,
          );
          rewire(() => ({ buttons: wiring.buttons.with(at, wires) }));
        },
      });
    },
  };
}
