// Solve: copy the lights of a game, see the presses, and tick them off.

import type { Plan, Step, Unsolvable } from "../../engine/api.ts";
import { BoardView, buttonName, cellName, type Look, type Mark, stateName } from "../board.ts";
import { segments } from "../controls.ts";
import { button, type Child, el, fill, plural, presses } from "../dom.ts";
import { painter } from "../editing.ts";
import { afterSteps, filled, type Game, isOrdered, withCells } from "../game.ts";
import { Headline } from "../headline.ts";
import { messageBox, toast } from "../message.ts";
import { countOf, nextSteps, stepsLeft } from "../progress.ts";
import { Search } from "../search.ts";
import { newLights } from "../state.ts";
import { pressMark, stepList } from "../steps.ts";
import type { Store } from "../store.ts";
import { summary } from "../summary.ts";
import type { View } from "./view.ts";

/** The most possible typos that get a button. All of them are marked on the board. */
const MAX_TYPO_BUTTONS = 25;

/** The list of steps is short while each tap redraws it. It goes on as steps are ticked off. */
const STEPS_WHILE_SETTING = 25;
const STEPS_WHILE_FOLLOWING = 100;

/** After an edit, the old board stays this long. A quick answer is then drawn once, with no flicker. */
const HOLD_MS = 100;

const MODES: [string, string][] = [
  ["set", "Set the lights"],
  ["follow", "Follow the plan"],
];

export class SolveView implements View {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #search: Search;
  readonly #headline = new Headline();
  readonly #board = new BoardView("Board");
  readonly #details = el("div", { class: "details" });
  readonly #mode = segments("What a tap does", MODES, (mode) => {
    const { isFollowing, done } = this.#store.state;
    if (mode === "set" && isFollowing) this.#store.edit({ isFollowing: false });
    if (mode === "follow" && !isFollowing) this.#follow(done);
  });
  readonly #stop = button("", () => {
    if (this.#search.isRunning) this.#search.stop();
    else void this.#search.resume();
    this.#draw();
  });
  #holdTimer: number | undefined;

  constructor(store: Store, module: WebAssembly.Module) {
    this.#store = store;
    this.#search = new Search(module, () => {
      this.#draw();
    });
    const fillWith = (state: number) => (): void => {
      this.#setLights(filled(store.state.game, state));
    };
    const tools = el("div", { class: "row" }, button("Clear", fillWith(0)));
    tools.append(button("Light all", fillWith(1)));
    this.#stop.classList.add("primary");
    const panel = el(
      "div",
      { class: "panel" },
      this.#stop,
      this.#mode.element,
      tools,
      this.#details,
    );
    this.element = el("div", { class: "game" }, this.#headline.element, this.#board.element, panel);
  }

  show(): void {
    const { game } = this.#store.state;
    if (game !== this.#search.game) this.#search.start(game);
    this.#draw();
  }

  hide(): void {
    if (!this.#search.outcome) this.#search.game = null;
    this.#search.stop();
  }

  /** The plan must not change under someone who has started on it. */
  #planToFollow(): Step[] | null {
    const { plan, done, isFollowing } = this.#store.state;
    if (plan && (isFollowing || done.length > 0)) return plan;
    const { outcome } = this.#search;
    return outcome?.kind === "plan" ? outcome.steps : null;
  }

  #follow(done: Step[]): void {
    const steps = this.#planToFollow();
    if (!steps) {
      toast("There is no plan to follow yet.");
      return;
    }
    const { outcome } = this.#search;
    const isFinal = outcome?.kind === "plan" && outcome.isFinished && steps === outcome.steps;
    this.#search.stop();
    this.#store.edit({ isFollowing: true, done, plan: isFinal ? null : steps });
  }

  #setLights(game: Game, continues = false): void {
    this.#holdTimer ??= window.setTimeout(() => {
      this.#holdTimer = undefined;
      this.#draw();
    }, HOLD_MS);
    this.#store[continues ? "amend" : "edit"](newLights(game));
  }

  #draw(): void {
    const { game, done, isFollowing } = this.#store.state;
    const { outcome, error, isRunning, canResume } = this.#search;
    if (outcome === null) {
      this.#headline.show(summary(game), isRunning ? "Solving…" : "No plan yet");
      if (isRunning && this.#holdTimer !== undefined) return;
    }
    clearTimeout(this.#holdTimer);
    this.#holdTimer = undefined;

    const plan = isFollowing ? this.#planToFollow() : null;
    const left = plan && stepsLeft(game, plan, done);
    this.#mode.show(left ? "follow" : "set");
    this.#stop.hidden = left !== null || !(isRunning || canResume);
    this.#stop.textContent = isRunning ? "Stop the search" : "Search on";
    // It appears only if the search takes a moment.
    this.#stop.classList.toggle("late", outcome === null);

    const edit = painter(
      () => this.#store.state.game.board,
      (cells, continues) => {
        this.#setLights(withCells(this.#store.state.game, cells), continues);
      },
    );
    let details: Child[] = [];
    if (left) {
      details = this.#drawFollowing(game, left, done);
    } else if (outcome?.kind === "plan") {
      details = this.#drawPlan(game, outcome, { edit });
    } else if (outcome?.kind === "none") {
      details = this.#drawUnsolvable(game, outcome, { edit });
    } else {
      if (outcome)
        this.#headline.show(summary(game), "No plan yet", this.#boundNote(outcome.lowerBound));
      this.#board.show(game.board, { edit, markButton: () => null });
      if (!isRunning && !error)
        details = [el("p", {}, this.#whyStopped(), " There may be a plan.")];
    }
    fill(this.#details, ...details, error && messageBox("error", error));
  }

  #boundNote(bound: number): string {
    return `${this.#search.isRunning ? "Searching" : "Not proven"}: at least ${bound.toLocaleString("en")}`;
  }

  #whyStopped(): string {
    return this.#search.canResume
      ? "The search has paused."
      : "The search can get no further here.";
  }

  #drawPlan(game: Game, plan: Plan, look: Look): Child[] {
    const { board, rules } = game;
    const hasCosts = rules.costs !== undefined;
    const isProven = plan.cost === plan.lowerBound;
    const proven = hasCosts ? "Proven the cheapest" : "Proven the fewest";
    const title = hasCosts ? `Cost ${plan.cost.toLocaleString("en")}` : presses(plan.count);
    const note = isProven ? proven : this.#boundNote(plan.lowerBound);
    this.#headline.show(summary(game), title, note, isProven ? "good" : "plain");
    const next = nextSteps(game, plan.steps);
    this.#board.show(board, {
      ...look,
      markButton: (at) => pressMark(board, next.get(at)),
      // On a list, a tap on a button can only mean that the user starts on the plan.
      press: (at) => {
        const { done } = this.#store.state;
        if (done.length > 0) this.#follow(done);
        else this.#tick(at, next.get(at));
      },
    });

    let state = `No plan ${hasCosts ? `costs less than ${String(plan.cost)}` : `has fewer than ${presses(plan.count)}`}.`;
    if (plan.count === 0) state = "The board is already at its goal.";
    if (!isProven) state = `This plan works, but there may be a better one. ${this.#whyStopped()}`;
    if (this.#search.isRunning) state = "This plan works. The search goes on.";
    const order = isOrdered(rules)
      ? "make these steps there, in this order"
      : "press the ringed tiles there, in any order";
    const advice = `Tap or drag to copy the lights of your game.${plan.count > 0 ? ` Then ${order}.` : ""}`;
    return [
      el("p", {}, state),
      el("p", { class: "hint" }, advice),
      ...stepList(board, plan.steps, STEPS_WHILE_SETTING),
    ];
  }

  #drawFollowing(game: Game, left: Step[], done: Step[]): Child[] {
    const count = countOf(left);
    const note = `${String(countOf(done))} of ${String(countOf(done) + count)} done`;
    const title = count === 0 ? "Solved!" : `${presses(count)} left`;
    this.#headline.show(summary(game), title, note, count === 0 ? "good" : "plain");
    const next = nextSteps(game, left);
    const ticked = new Set((isOrdered(game.rules) ? done.slice(-1) : done).map(([at]) => at));
    const tick: Mark = { ring: "done", corner: "✓", words: "done" };
    this.#board.show(afterSteps(game, done).board, {
      markButton: (at) => pressMark(game.board, next.get(at)) ?? (ticked.has(at) ? tick : null),
      press: (at) => {
        this.#tick(at, next.get(at));
      },
      edit: game.board.kind === "list" ? { tap: explainLights } : undefined,
    });
    const advice = "Press a ringed tile in your game, and then here. Tap a tick to take it back.";
    return [
      el("p", { class: "hint" }, advice),
      ...stepList(game.board, left, STEPS_WHILE_FOLLOWING),
    ];
  }

  /** Ticks off one of the `left` presses of a button. With none left, it takes its ticks back. */
  #tick(at: number, left = 0): void {
    const { game, done } = this.#store.state;
    // In an ordered plan, the steps after a press depend on it.
    const kept = isOrdered(game.rules)
      ? done.slice(0, done.at(-1)?.[0] === at ? -1 : undefined)
      : done.filter(([own]) => own !== at);
    const name = buttonName(game.board, at);
    if (left !== 0) {
      this.#follow([...done, [at, Math.sign(left)]]);
    } else if (kept.length < done.length) {
      this.#follow(kept);
      toast(`${name}: ${presses(countOf(done) - countOf(kept))} taken back.`);
    } else {
      toast(`${name} is not ${isOrdered(game.rules) ? "the next step" : "in the plan"}.`);
    }
  }

  #drawUnsolvable(game: Game, { sentence, witness, typos }: Unsolvable, look: Look): Child[] {
    const { board } = game;
    const note = typos.length > 0 ? plural(typos.length, "possible typo") : "";
    this.#headline.show(summary(game), "No solution", note, "bad");
    const suspects = new Set(typos.map(({ cell }) => cell));
    const markLight = (cell: number): Mark | null => {
      const weight = witness[cell] ?? 0;
      const words = [
        weight > 0 && `marked ${String(weight)}`,
        suspects.has(cell) && "may be mistyped",
      ];
      if (!words.some(Boolean)) return null;
      const corner = board.states === 2 ? "◆" : String(weight);
      return {
        ring: suspects.has(cell) ? "suspect" : undefined,
        corner: weight > 0 ? corner : undefined,
        words: words.filter(Boolean).join(", "),
      };
    };
    this.#board.show(board, { ...look, markLight, markButton: () => null });

    const fixes = typos.slice(0, MAX_TYPO_BUTTONS).map(({ cell, state }) =>
      button(`${cellName(board, cell)} → ${stateName(board, state)}`, () => {
        this.#setLights(withCells(game, board.cells.with(cell, state)));
        this.#board.focusLight(cell);
      }),
    );
    const advice =
      typos.length > 0
        ? "Changing any one of the dashed tiles makes it solvable. Is one of them mistyped?"
        : "Check the lights, and the rules.";
    return [
      el("p", {}, advice),
      el("p", { class: "hint" }, sentence, witness.length > 0 && " The marks are in the corners."),
      fixes.length > 0 &&
        el(
          "details",
          {},
          el("summary", {}, "List the changes"),
          el("div", { class: "row" }, ...fixes),
        ),
    ];
  }
}

function explainLights(): void {
  toast("Tap a ringed button. To change a light, choose “Set the lights”.");
}
