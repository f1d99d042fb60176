// Why: the explanation of the board in Solve.

import { el } from "../dom.ts";
import { Replay } from "../replay.ts";
import type { Store } from "../store.ts";
import type { View } from "./view.ts";

export class WhyView implements View {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #replay: Replay;

  constructor(store: Store, module: WebAssembly.Module) {
    this.#store = store;
    this.#replay = new Replay(module);
    this.element = el("div", { class: "why" }, this.#replay.element);
  }

  show(): void {
    const { board, rules } = this.#store.state.game;
    void this.#replay.show({ problem: "lights-out", text: board.line, options: rules });
  }

  hide(): void {
    this.#replay.clear();
  }
}
