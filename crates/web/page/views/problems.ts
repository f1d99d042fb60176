// Problems: the answer to a contest problem, its replay, and a check of the user's own output.

import type { Answer, Checked } from "../../engine/api.ts";
import { type Choice, menu, textBox } from "../controls.ts";
import { button, card, el, fill } from "../dom.ts";
import { messageBox, messageOf, sentence } from "../message.ts";
import { type ContestProblem, findProblem, PROBLEMS } from "../problems.ts";
import { Replay } from "../replay.ts";
import { inRounds, Solver } from "../solver.ts";
import { type State, type Texts, textsOf } from "../state.ts";
import type { Store } from "../store.ts";
import type { View } from "./view.ts";

/** In seconds. A check that needs a longer search is undecided. */
const CHECK_TIME_LIMIT = 10;

const VERDICTS: Record<Checked["verdict"], [title: string, tone: string]> = {
  accepted: ["Accepted", "good"],
  wrong: ["Wrong answer", "bad"],
  unreadable: ["Can’t be read", "bad"],
  undecided: ["Undecided", "plain"],
};

const CHOICES = PROBLEMS.map(({ name, title }): Choice => [name, title]);

export class ProblemsView implements View {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #solver: Solver;
  readonly #checker: Solver;
  readonly #replay: Replay;
  readonly #comparison: Replay;
  readonly #comparisonCard: HTMLElement;
  readonly #menu = menu("Problem", (name) => {
    this.#store.go({ problem: name });
  });
  readonly #task = el("div", { class: "details" });
  readonly #input = textBox("Input, up to 4 MB", 7, (input) => {
    this.#store.type("input", this.#withTexts({ input }));
  });
  readonly #answer = textBox("A right output", 5, null);
  readonly #status = el("div", { class: "details", role: "status" });
  readonly #stop = button("", () => {
    this.#solver.stop();
    if (this.#isSearching) this.#showAnswer(this.#best, false);
    else void this.#solve(this.#shown.text ?? "", this.#best);
  });
  readonly #output = textBox("Paste your own output, to have it checked", 5, (output) => {
    this.#store.type("output", this.#withTexts({ output }));
  });
  readonly #verdict = el("div", { class: "details", role: "status" });

  /** What is on the screen, so that only what changes is worked out again. */
  #shown: { name?: string; text?: string; output?: string } = {};
  #best: Answer | null = null;
  #isSearching = false;
  #lastLimit = 0;

  constructor(store: Store, module: WebAssembly.Module) {
    this.#store = store;
    this.#solver = new Solver(module);
    this.#checker = new Solver(module);
    this.#replay = new Replay(module);
    const replay = card("Replay", this.#replay.element);
    replay.classList.add("wide");
    this.#comparison = new Replay(module);
    this.#comparisonCard = card("Yours beside ours", this.#comparison.element);
    this.#comparisonCard.classList.add("wide");
    this.element = el(
      "div",
      { class: "cards" },
      card("Contest problems", this.#menu.element, this.#task, this.#input.element),
      card(
        "Answer",
        this.#answer.element,
        this.#status,
        this.#stop,
        this.#output.element,
        this.#verdict,
      ),
      this.#comparisonCard,
      replay,
    );
  }

  show(): void {
    const { input, output } = textsOf(this.#store.state);
    const { name, examples } = this.#problem();
    const text = input ?? examples[0][1];
    const old = this.#shown;
    this.#shown = { name, text, output };
    this.#input.show(text);
    this.#output.show(output);
    if (name !== old.name) this.#showProblem();
    const isNew = name !== old.name || text !== old.text;
    if (isNew) void this.#solve(text);
    if (isNew || output !== old.output) void this.#check(text, output);
  }

  hide(): void {
    this.#solver.stop();
    this.#checker.stop();
    this.#replay.clear();
    this.#comparison.clear();
    this.#shown = {};
  }

  #problem(): ContestProblem {
    return findProblem(this.#store.state.problem);
  }

  #withTexts(changes: Partial<Texts>): Partial<State> {
    const { state } = this.#store;
    return { texts: { ...state.texts, [state.problem]: { ...textsOf(state), ...changes } } };
  }

  #showProblem(): void {
    const { name, task, source, examples } = this.#problem();
    this.#menu.show({ value: name, choices: CHOICES });
    const buttons = examples.map(([label, input]) =>
      button(label, () => {
        this.#store.edit(this.#withTexts({ input }));
      }),
    );
    const row = el("div", { class: "row", role: "group", "aria-label": "Examples" }, ...buttons);
    fill(
      this.#task,
      el("p", {}, task),
      el("p", { class: "hint" }, `From ${source}. Examples:`),
      row,
    );
  }

  /** With the `best` answer so far, the search goes on from its last round. */
  async #solve(text: string, best: Answer | null = null): Promise<void> {
    const problem = this.#problem().name;
    if (!best) this.#replay.clear();
    this.#showAnswer(best, true);
    try {
      await inRounds(
        (timeLimit) => this.#solver.ask("answer", { problem, text, options: { timeLimit } }),
        (answer) => answer.isOutOfTime,
        (answer, isSearching, timeLimit) => {
          this.#lastLimit = timeLimit;
          if (!this.#best) void this.#replay.show({ problem, text, options: {} });
          this.#showAnswer(answer, isSearching);
        },
        best ? this.#lastLimit : 0,
      );
    } catch (error) {
      this.#showAnswer(this.#best, false);
      this.#stop.hidden = true;
      fill(this.#status, messageBox("error", messageOf(error)));
    }
  }

  #showAnswer(answer: Answer | null, isSearching: boolean): void {
    this.#best = answer;
    this.#answer.show(answer?.output ?? "");
    this.#isSearching = isSearching;
    this.#stop.hidden = !isSearching && answer?.isOutOfTime === false;
    this.#stop.textContent = isSearching ? "Stop the search" : "Search on";
    this.#stop.classList.toggle("late", !answer);
    const unproven = answer?.unproven;
    fill(
      this.#status,
      unproven
        ? el(
            "p",
            {},
            sentence(
              unproven.replace(/: the time limit came(?:;( ))?/, (_, gap?: string) =>
                gap ? ": " : "",
              ),
            ),
            isSearching && " The search goes on.",
          )
        : null,
    );
  }

  async #check(text: string, output: string): Promise<void> {
    this.#checker.stop();
    fill(this.#verdict);
    this.#comparison.clear();
    this.#comparisonCard.hidden = true;
    if (output.trim() === "") return;
    const problem = this.#problem().name;
    try {
      const options = { timeLimit: CHECK_TIME_LIMIT };
      const { verdict, reason } = await this.#checker.ask("check", {
        problem,
        text,
        options,
        output,
      });
      const [title, tone] = VERDICTS[verdict];
      const pill = el("p", {}, el("span", { class: `pill ${tone}` }, title));
      fill(this.#verdict, pill, reason && messageBox(tone === "bad" ? "error" : "warning", reason));
      if (verdict === "wrong") {
        this.#comparisonCard.hidden = false;
        void this.#comparison.show({ problem, text, options: {}, output });
      }
    } catch {
      fill(this.#verdict, el("p", {}, "The output can’t be checked until the input can be read."));
    }
  }
}
