// The page that `explain --html` writes, in a frame.

import type { Request } from "../engine/api.ts";
import { el, fill } from "./dom.ts";
import { messageBox, messageOf } from "./message.ts";
import { Solver } from "./solver.ts";

/** In seconds. Past it, the explanation says that its plan is not proven. */
const TIME_LIMIT = 5;

export class Replay {
  readonly element = el("div", { class: "replay" });
  readonly #module: WebAssembly.Module;
  /** Its worker starts only when there is something to show. */
  #solver: Solver | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  async show(request: Request<"explain">): Promise<void> {
    fill(this.element, el("p", { class: "hint", role: "status" }, "Working out the explanation…"));
    try {
      const options = { ...request.options, timeLimit: TIME_LIMIT };
      this.#solver ??= new Solver(this.#module);
      const { html } = await this.#solver.ask("explain", { ...request, options });
      const title = request.output ? "Your output beside ours" : "The explanation, step by step";
      fill(this.element, el("iframe", { title, sandbox: "allow-scripts", srcdoc: html }));
    } catch (error) {
      fill(this.element, messageBox("error", messageOf(error)));
    }
  }

  clear(): void {
    this.#solver?.stop();
    fill(this.element);
  }
}
