// Solve: copy the lights of a game, see the presses, and tick them off.

import type { Digits, Message, Plan, Unsolvable } from "../../engine/api.ts";
import { BoardView, buttonName, cellName, type Look, type Mark, stateName } from "../board.ts";
import { segments } from "../controls.ts";
import { button, type Child, el, fill, plural, presses } from "../dom.ts";
import { painter } from "../editing.ts";
import { afterPresses, type Game, withCells } from "../game.ts";
import { Headline } from "../headline.ts";
import { messageBox, messageOf, toast } from "../message.ts";
import { inRounds, Solver } from "../solver.ts";
import type { Store } from "../store.ts";
import { summary } from "../summary.ts";
import type { View } from "./view.ts";

/** The most possible typos that get a button. All of them are marked on the board. */
const MAX_TYPO_BUTTONS = 25;

/** After an edit, the old board stays this long. A quick answer is then drawn once, with no flicker. */
const HOLD_MS = 100;

const MODES: [string, string][] = [
  ["set", "Set the lights"],
  ["follow", "Follow the plan"],
];

export class SolveView implements View {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #solver: Solver;
  readonly #headline = new Headline();
  readonly #board = new BoardView("Board");
  readonly #details = el("div", { class: "details" });
  readonly #mode = segments("What a tap does", MODES, (mode) => {
    this.#setMode(mode === "follow");
  });
  readonly #stop = button("Stop the search", () => {
    this.#stopSearch();
    this.#draw();
    this.#mode.element.querySelector("button")?.focus();
  });

  /** The game that the rest belongs to. */
  #game: Game | null = null;
  #result: Plan | Unsolvable | null = null;
  #error: Message | null = null;
  #isSearching = false;
  #holdTimer: number | undefined;

  constructor(store: Store, module: WebAssembly.Module) {
    this.#store = store;
    this.#solver = new Solver(module);
    const fillWith = (state: number) => (): void => {
      const { game } = store.state;
      const cells = game.board.cells.map((own) => (own === null ? null : state));
      this.#holdBoard();
      store.go({ game: withCells(game, cells), done: null });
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
    if (game !== this.#game) void this.#solve(game);
    this.#draw();
  }

  hide(): void {
    if (this.#isSearching || !this.#result) this.#game = null;
    this.#stopSearch();
  }

  async #solve(game: Game): Promise<void> {
    this.#game = game;
    this.#result = this.#error = null;
    this.#isSearching = true;
    const { board, rules } = game;
    try {
      await inRounds(
        (timeLimit) =>
          this.#solver.ask("plan", { text: board.line, options: { ...rules, timeLimit } }),
        (result) => result.isSolvable && result.isOutOfTime,
        (result, isSearching) => {
          // A longer search may still be less lucky.
          const old = this.#result;
          if (!(old?.isSolvable && result.isSolvable && old.count < result.count)) {
            this.#result = result;
          }
          this.#isSearching = isSearching;
          this.#draw();
        },
      );
    } catch (error) {
      this.#error = messageOf(error);
      this.#isSearching = false;
      this.#draw();
    }
  }

  #stopSearch(): void {
    this.#solver.stop();
    this.#isSearching = false;
  }

  #setMode(follows: boolean): void {
    if (follows && !this.#result?.isSolvable) {
      toast("There is no plan to follow yet.");
      return;
    }
    // The plan must not change under someone who follows it.
    if (follows) this.#stopSearch();
    this.#store.edit({ done: follows ? (this.#store.state.done ?? []) : null });
  }

  #holdBoard(): void {
    this.#holdTimer ??= window.setTimeout(() => {
      this.#holdTimer = undefined;
      this.#draw();
    }, HOLD_MS);
  }

  #setCells(cells: Digits): void {
    this.#holdBoard();
    this.#store.edit({ game: withCells(this.#store.state.game, cells), done: null });
  }

  #draw(): void {
    const { game, done } = this.#store.state;
    const result = this.#result;
    if (result === null) {
      this.#headline.show(summary(game), this.#isSearching ? "Solving…" : "No plan yet");
      if (this.#isSearching && this.#holdTimer !== undefined) return;
    }
    clearTimeout(this.#holdTimer);
    this.#holdTimer = undefined;

    const isFollowing = done !== null && result?.isSolvable === true;
    this.#mode.show(isFollowing ? "follow" : "set");
    this.#stop.hidden = !this.#isSearching;
    // It appears only if the search takes a moment.
    this.#stop.classList.toggle("late", result === null);

    const cells = (): Digits => this.#store.state.game.board.cells;
    const edit = painter(game.board.states, cells, (changed) => {
      this.#setCells(changed);
    });
    let details: Child[] = [];
    if (result === null) {
      this.#board.show(game.board, { edit, markButton: () => null });
      if (!this.#isSearching && !this.#error) {
        details = [el("p", {}, "The search was stopped. Change a light to start it again.")];
      }
    } else if (!result.isSolvable) {
      details = this.#drawUnsolvable(game, result, { edit });
    } else if (isFollowing) {
      details = this.#drawFollowing(game, result, done);
    } else {
      details = this.#drawPlan(game, result, { edit });
    }
    fill(this.#details, ...details, this.#error && messageBox("error", this.#error));
  }

  #drawPlan(game: Game, plan: Plan, look: Look): Child[] {
    const isProven = plan.count === plan.lowerBound;
    const bound = `at least ${plan.lowerBound.toLocaleString("en")}`;
    const unproven = `${this.#isSearching ? "Searching" : "Not proven"}: ${bound}`;
    const note = isProven ? "Proven the fewest" : unproven;
    this.#headline.show(summary(game), presses(plan.count), note, isProven ? "good" : "plain");
    this.#board.show(game.board, {
      ...look,
      markButton: (at) => pressMark(game, plan.presses[at] ?? 0),
      // On a list, a tap on a button can only mean that the user starts on the plan.
      press: (at) => {
        if (plan.presses[at]) this.#stopSearch();
        this.#tick(at, plan.presses[at] ?? 0);
      },
    });
    const advice =
      plan.count === 0
        ? "Tap or drag to copy the lights of your game."
        : "Tap or drag to copy the lights of your game. Then press the ringed tiles there, in any order.";
    const state = this.#isSearching ? "This plan works. The search goes on." : plan.sentence;
    return [el("p", {}, state), el("p", { class: "hint" }, advice)];
  }

  #drawFollowing(game: Game, plan: Plan, done: number[]): Child[] {
    const { states } = game.board;
    const left = plan.presses.map((times) => times ?? 0);
    for (const at of done) left[at] = ((left[at] ?? 0) + states - 1) % states;
    const count = left.reduce((sum, times) => sum + times, 0);
    const note = `${String(done.length)} of ${String(done.length + count)} done`;
    const title = count === 0 ? "Solved!" : `${presses(count)} left`;
    this.#headline.show(summary(game), title, note, count === 0 ? "good" : "plain");
    const ticked = new Set(done);
    const tick: Mark = { ring: "done", corner: "✓", words: "done" };
    this.#board.show(afterPresses(game, done).board, {
      markButton: (at) => pressMark(game, left[at] ?? 0) ?? (ticked.has(at) ? tick : null),
      press: (at) => {
        this.#tick(at, left[at] ?? 0);
      },
      edit: game.board.kind === "list" ? { tap: explainLights } : undefined,
    });
    const advice = "Press a ringed tile in your game, and then here. Tap a tick to take it back.";
    return [el("p", { class: "hint" }, advice)];
  }

  /** Ticks off one of the `left` presses of a button. With none left, it takes them all back. */
  #tick(at: number, left: number): void {
    const { game } = this.#store.state;
    const done = this.#store.state.done ?? [];
    const others = done.filter((own) => own !== at);
    const name = buttonName(game.board, at);
    if (left > 0) {
      this.#store.edit({ done: [...done, at] });
    } else if (others.length < done.length) {
      this.#store.edit({ done: others });
      toast(`${name}: ${presses(done.length - others.length)} taken back.`);
    } else {
      toast(`${name} is not in the plan.`);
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
      const corner = board.states > 2 ? String(weight) : "◆";
      return {
        ring: suspects.has(cell) ? "suspect" : undefined,
        corner: weight > 0 ? corner : undefined,
        words: words.filter(Boolean).join(", "),
      };
    };
    this.#board.show(board, { ...look, markLight, markButton: () => null });

    const fixes = typos.slice(0, MAX_TYPO_BUTTONS).map(({ cell, state }) =>
      button(`${cellName(board, cell)} → ${stateName(board.states, state)}`, () => {
        this.#setCells(board.cells.with(cell, state));
        this.#board.focusLight(cell);
      }),
    );
    const advice =
      typos.length > 0
        ? "Changing any one of the dashed tiles makes it solvable. Is one of them mistyped?"
        : "No single change makes it solvable. Check the lights, and the rules.";
    return [
      el("p", {}, advice),
      el("p", { class: "hint" }, `${sentence} The marks are in the corners.`),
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

function pressMark({ board }: Game, times: number): Mark | null {
  if (times === 0) return null;
  const corner = board.states > 2 ? `×${String(times)}` : undefined;
  return {
    ring: "press",
    corner,
    words: times === 1 ? "press once" : `press ${String(times)} times`,
  };
}
