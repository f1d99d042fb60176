// Rules: the presets, and a card for each group of rules.

import { withSize, withWiring } from "../../changes.ts";
import { segments } from "../../controls.ts";
import { button, card, el } from "../../dom.ts";
import { type Game, open } from "../../game.ts";
import { attempt } from "../../message.ts";
import { PRESETS } from "../../presets.ts";
import { newGame } from "../../state.ts";
import type { Store } from "../../store.ts";
import { summary } from "../../summary.ts";
import type { View } from "../view.ts";
import { goalPart } from "./goal.ts";
import type { Change, Part } from "./part.ts";
import { patternPart } from "./pattern.ts";
import { pressesPart } from "./presses.ts";
import { shapePart } from "./shape.ts";
import { teachPart } from "./teach.ts";
import { resized, wiringPart } from "./wiring.ts";

/** The size of a new grid, and of a new list. */
const SIDE = 5;

const KINDS: [string, string][] = [
  ["grid", "A grid"],
  ["list", "Buttons and wires"],
];

function ofKind(game: Game, kind: string): Game {
  if (kind === "list")
    return withWiring(game, {
      lights: SIDE,
      buttons: resized([], SIDE),
      names: null,
      buttonNames: null,
    });
  return withSize(game, SIDE, SIDE);
}

function kindOf({ board }: Game): string {
  return board.kind === "picture" || board.kind === "hex" ? "grid" : board.kind;
}

export class RulesView implements View {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #summary = el("p", { role: "status" });
  readonly #kind = segments("The kind of puzzle", KINDS, (kind) => {
    const { game } = this.#store.state;
    attempt(() => {
      if (kind !== kindOf(game)) this.#store.edit(newGame(ofKind(game, kind)));
    });
  });
  readonly #parts: Part[];

  constructor(store: Store) {
    this.#store = store;
    const change: Change = (changed) => {
      attempt(() => {
        store.edit(newGame(changed(store.state.game)));
      });
    };
    const parts = [shapePart, patternPart, wiringPart, goalPart, pressesPart];
    this.#parts = [teachPart(store), ...parts.map((part) => part(change))];
    const presets = PRESETS.map(({ name, board, rules }) =>
      button(name, () => {
        store.edit({ ...newGame(open(board, rules)), view: "solve" });
      }),
    );
    const back = button("Set the lights", () => {
      store.go({ view: "solve" });
    });
    back.classList.add("primary");
    this.element = el(
      "div",
      { class: "cards" },
      card("Start from a game", el("div", { class: "row" }, ...presets)),
      card("Your game", this.#summary, this.#kind.element, back),
      ...this.#parts.map((part) => part.element),
    );
  }

  show(): void {
    const { game } = this.#store.state;
    this.#summary.textContent = summary(game);
    this.#kind.show(kindOf(game));
    for (const part of this.#parts) part.show(game);
  }
}
