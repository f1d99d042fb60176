// Play: a level of a chosen par, under the current rules.

import type { Message, Plan, Unsolvable } from "../../engine/api.ts";
import { BoardView, buttonName } from "../board.ts";
import { stepper } from "../controls.ts";
import { button, card, el, enable, fill, presses } from "../dom.ts";
import { afterPresses, type Game, open } from "../game.ts";
import { Headline } from "../headline.ts";
import { messageBox, messageOf } from "../message.ts";
import { Solver } from "../solver.ts";
import type { Store } from "../store.ts";
import { summary } from "../summary.ts";
import type { View } from "./view.ts";

/** In seconds, for making a level and for a hint. */
const TIME_LIMIT = 10;

const USUAL_PAR = 5;

export class PlayView implements View {
  readonly element: HTMLElement;
  readonly #store: Store;
  /** One makes levels and hints. The other proves the par, since a link's word for it is no proof. */
  readonly #solver: Solver;
  readonly #parSolver: Solver;
  readonly #headline = new Headline();
  readonly #board = new BoardView("Level");
  readonly #goal = new BoardView("The goal");
  readonly #goalCard = card("The goal", this.#goal.element);
  readonly #details = el("div", { class: "details", role: "status" });
  readonly #undo = button("Undo", () => {
    this.#setMoves(this.#store.state.moves.slice(0, -1));
  });
  readonly #restart = button("Restart", () => {
    this.#setMoves([]);
  });
  readonly #hintButton = button("Hint", () => void this.#findHint());
  readonly #parStepper = stepper("Par of the next level", (par) => {
    this.#store.edit({ par });
  });

  /** The level that `#par` belongs to, and the game for which a first level was asked. */
  #level: Game | null = null;
  #par: number | null = null;
  #triedGame: Game | null = null;
  #hint: { moves: number[]; plan: Plan | Unsolvable } | null = null;
  #error: Message | null = null;
  #work = "";

  constructor(store: Store, module: WebAssembly.Module) {
    this.#store = store;
    this.#solver = new Solver(module);
    this.#parSolver = new Solver(module);
    const panel = el(
      "div",
      { class: "panel" },
      el("div", { class: "row" }, this.#undo, this.#restart, this.#hintButton),
      this.#details,
      this.#goalCard,
      this.#parStepper.element,
      button("New level", () => void this.#makeLevel(), "primary"),
    );
    this.element = el("div", { class: "game" }, this.#headline.element, this.#board.element, panel);
  }

  show(): void {
    const { game, level } = this.#store.state;
    if (level !== this.#level) {
      this.hide();
      this.#level = level;
      if (level) void this.#findPar(level);
    }
    if (!level && game !== this.#triedGame) {
      this.#triedGame = game;
      void this.#makeLevel();
    }
    this.#draw();
  }

  hide(): void {
    this.#solver.stop();
    this.#parSolver.stop();
    this.#level = this.#par = this.#triedGame = this.#hint = this.#error = null;
    this.#work = "";
  }

  #wantedPar(): number {
    const { game, par } = this.#store.state;
    const cells = game.board.cells.filter((state) => state !== null).length;
    return par ?? Math.min(USUAL_PAR, Math.ceil(cells / 3));
  }

  /** Runs `job` in the solver, and says meanwhile what it does. */
  async #run(work: string, job: () => Promise<void>): Promise<void> {
    this.#work = work;
    this.#error = this.#hint = null;
    this.#draw();
    try {
      await job();
    } catch (error) {
      this.#error = messageOf(error);
    }
    this.#work = "";
    this.#draw();
  }

  #makeLevel(): Promise<void> {
    return this.#run("Making a level…", async () => {
      const { game, level: old } = this.#store.state;
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      const options = {
        ...game.rules,
        par: this.#wantedPar(),
        count: 1,
        seed,
        timeLimit: TIME_LIMIT,
      };
      const { json, shortfall } = await this.#solver.ask("levels", {
        text: game.board.line,
        options,
      });
      if (json === "") throw new Error(shortfall ?? "no level was found");
      const level = open((JSON.parse(json) as { board: string }).board, game.rules);
      this.#store[old ? "go" : "edit"]({ level, moves: [] });
    });
  }

  #plan(solver: Solver, { board, rules }: Game): Promise<Plan | Unsolvable> {
    return solver.ask("plan", { text: board.line, options: { ...rules, timeLimit: TIME_LIMIT } });
  }

  async #findPar(level: Game): Promise<void> {
    try {
      const plan = await this.#plan(this.#parSolver, level);
      if (!plan.isSolvable) throw new Error("this level has no solution");
      this.#par = plan.count === plan.lowerBound ? plan.count : null;
    } catch (error) {
      this.#error = messageOf(error);
    }
    this.#draw();
  }

  async #findHint(): Promise<void> {
    const { level, moves } = this.#store.state;
    if (!level) return;
    await this.#run("Looking for a hint…", async () => {
      this.#hint = { moves, plan: await this.#plan(this.#solver, afterPresses(level, moves)) };
    });
  }

  #setMoves(moves: number[]): void {
    this.#solver.stop();
    this.#work = "";
    this.#error = null;
    this.#store.edit({ moves });
  }

  #draw(): void {
    const { game, level, moves } = this.#store.state;
    const { board } = level ? afterPresses(level, moves) : game;
    const isWon = level !== null && board.isSolved;
    const hint = this.#hint?.moves === moves ? this.#hint.plan : null;
    const hinted = hint?.isSolvable ? hint.presses.findIndex(Boolean) : -1;

    const par = this.#par === null ? "" : `Par ${String(this.#par)}`;
    const count = `Presses: ${String(moves.length)}`;
    const title = isWon ? `Solved in ${String(moves.length)}!` : count;
    this.#headline.show(
      summary(game),
      level ? title : "No level yet",
      par,
      isWon ? "good" : "plain",
    );
    this.#board.element.classList.toggle("won", isWon);
    this.#board.element.classList.toggle("waiting", !level);
    const press = (at: number): void => {
      if (!isWon) this.#setMoves([...moves, at]);
    };
    this.#board.show(board, {
      markButton: (at) => (at === hinted ? { ring: "press", words: "the hint" } : null),
      press: level ? press : undefined,
    });
    const { goal } = board;
    this.#goalCard.hidden = !Array.isArray(goal);
    // It has a handler only so that the keyboard and a screen reader can reach it.
    if (Array.isArray(goal))
      this.#goal.show({ ...board, cells: goal }, { edit: { tap: () => undefined } });
    enable(this.#undo, moves.length > 0);
    enable(this.#restart, moves.length > 0);
    enable(this.#hintButton, level !== null && !isWon);
    this.#parStepper.show(this.#wantedPar());

    let text = "Reach the goal in as few presses as you can. Par is the proven fewest.";
    if (this.#work) {
      text = this.#work;
    } else if (isWon && this.#par !== null) {
      const extra = moves.length - this.#par;
      text =
        extra === 0 ? "That is par. Nobody can do better." : `That is ${presses(extra)} over par.`;
    } else if (hint?.isSolvable) {
      const bound = hint.count === hint.lowerBound ? "" : "at most ";
      text = `${buttonName(board, hinted)} is a good press. From here it takes ${bound}${presses(hint.count)}.`;
    } else if (hint) {
      text = "There is no solution from here.";
    }
    const shown = this.#error ? messageBox("error", this.#error) : el("p", {}, text);
    if (shown.textContent !== this.#details.textContent) fill(this.#details, shown);
  }
}
