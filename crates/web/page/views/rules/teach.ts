// Learning what each button does from the positions before and after one press of it.

import type { Wire } from "../../../engine/api.ts";
import { BoardView, buttonName } from "../../board.ts";
import { wiringOf, withWiring } from "../../changes.ts";
import { button, card, el } from "../../dom.ts";
import { painter } from "../../editing.ts";
import { type Game, withCells } from "../../game.ts";
import { attempt } from "../../message.ts";
import { newGame, newLights, type State } from "../../state.ts";
import type { Store } from "../../store.ts";
import type { Part } from "./part.ts";
import { rewired } from "./wiring.ts";

/** `game`, in which the lesson's button does what the lights have done since its start. */
function taught(game: Game, { button: at, before }: NonNullable<State["lesson"]>): Game {
  const { board, rules } = game;
  const wiring = wiringOf(board);
  if (!wiring) return game;
  let wires: Wire[] = [];
  for (const [light, state] of board.cells.entries()) {
    const amount = ((state ?? 0) - (before[light] ?? 0)) * (rules.subtract ? -1 : 1);
    // A light that stops at its ends can't have gone the other way round.
    const size = (board.sizes[light] ?? 2) * (rules.noWrap ? 2 : 1);
    wires = rewired(wires, light, amount, size);
  }
  return withWiring(game, { ...wiring, buttons: wiring.buttons.with(at, wires) });
}

export function teachPart(store: Store): Part {
  const task = el("p", { role: "status" });
  const lights = new BoardView("Your game now");
  const next = button(
    "Next",
    () => {
      attempt(() => {
        const { lesson } = store.state;
        const game = lesson ? taught(store.state.game, lesson) : store.state.game;
        const following = lesson ? lesson.button + 1 : 0;
        if (following === game.board.wiring?.length) {
          store.edit({ ...newGame(game), view: "solve" });
        } else {
          store.edit({ ...newGame(game), lesson: { button: following, before: game.board.cells } });
        }
      });
    },
    "primary",
  );
  const edit = painter(
    () => store.state.game.board,
    (cells) => {
      store.edit(newLights(withCells(store.state.game, cells)));
    },
  );
  const element = card("Teach it by showing", task, lights.element, next);

  return {
    element,
    show({ board, rules }): void {
      element.hidden = board.kind !== "list" || Boolean(rules.counters);
      if (element.hidden) return;
      const { lesson } = store.state;
      const count = board.wiring?.length ?? 0;
      task.textContent = lesson
        ? `${String(lesson.button + 1)} of ${String(count)}: press “${buttonName(board, lesson.button)}” once in your game. Then copy the new position here.`
        : "You need not know the wires. Set the numbers of lights, buttons and states below. Then tap to copy your game’s position here.";
      next.textContent = lesson?.button === count - 1 ? "Solve from here" : "Next";
      lights.show(board, { edit: { tap: edit.tap } });
    },
  };
}
