// The large line above a board. It has a fixed height, so the board never moves under a finger.

import { el, fill } from "./dom.ts";

export type Tone = "good" | "bad" | "plain";

export class Headline {
  readonly #status = el("div", { class: "status", role: "status" });
  readonly #rules = el("p", { class: "summary" });
  readonly element = el("div", { class: "headline" }, this.#status, this.#rules);
  #shown = "";

  show(rules: string, title: string, note = "", tone: Tone = "plain"): void {
    this.#rules.textContent = rules;
    // A screen reader would repeat a status that is written again.
    if (this.#shown === title + note) return;
    this.#shown = title + note;
    const pill = note !== "" && el("span", { class: `pill ${tone}` }, note);
    fill(this.#status, el("h2", {}, title), " ", pill);
  }
}
