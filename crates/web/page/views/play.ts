// Play: a level of a chosen par, made under the puzzle's rules.

import type { Message, Outcome, Step } from "../../engine/api.ts";
import { BoardView, buttonName } from "../board.ts";
import { stepper, toggle } from "../controls.ts";
import { button, card, el, enable, fill, presses } from "../dom.ts";
import { afterSteps, filled, type Game, open } from "../game.ts";
import { Headline } from "../headline.ts";
import { formatLink } from "../link.ts";
import { attempt, messageBox, messageOf } from "../message.ts";
import { costOf, stepsLeft } from "../progress.ts";
import { Solver } from "../solver.ts";
import type { Store } from "../store.ts";
import { summary } from "../summary.ts";
import type { View } from "./view.ts";

/** In seconds, for making a level and for a hint. */
const TIME_LIMIT = 10;

const USUAL_PAR = 5;

/** A plan from the position after `moves`. It is null if none is known. */
interface Hint {
  moves: Step[];
  steps: Step[] | null;
  outcome: Outcome;
}

/** Equal for games that differ only in their lights. */
function kindOf(game: Game): string {
  return formatLink({ board: filled(game, 0).board.line, rules: game.rules });
}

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
  readonly #restart = button("Restart", () => {
    this.#store.edit({ moves: [] });
  });
  readonly #hintButton = button("Hint", () => void this.#findHint());
  readonly #direction = toggle("Press backwards", (isOn) => {
    this.#isBackwards = isOn;
    this.#draw();
  });
  readonly #parStepper = stepper("Par of the next level", (par) => {
    this.#store.edit({ par });
  });

  /** The level and the moves that the rest belongs to. */
  #level: Game | null = null;
  #moves: Step[] = [];
  #isOpen = false;
  #isOutdated = false;
  #isBackwards = false;
  #par: number | null = null;
  #hint: Hint | null = null;
  #error: Message | null = null;
  #work = "";

  constructor(store: Store, module: WebAssembly.Module) {
    this.#store = store;
    this.#solver = new Solver(module);
    this.#parSolver = new Solver(module);
    const another = button("New level", () => void this.#makeLevel(), "primary");
    const panel = el(
      "div",
      { class: "panel" },
      el("div", { class: "row" }, this.#restart, this.#hintButton, another),
      this.#direction.element,
      this.#details,
      this.#goalCard,
      this.#parStepper.element,
    );
    this.element = el("div", { class: "game" }, this.#headline.element, this.#board.element, panel);
  }

  show(): void {
    const { game, level, moves } = this.#store.state;
    if (level !== this.#level || moves !== this.#moves) {
      this.#solver.stop();
      this.#work = "";
      this.#error = null;
      this.#moves = moves;
    }
    if (level !== this.#level) {
      this.#parSolver.stop();
      this.#level = level;
      this.#par = this.#hint = null;
      if (level) void this.#findPar(level);
    }
    this.#isOutdated = level !== null && kindOf(level) !== kindOf(game);
    // A level that is made unasked must replace neither a game under way nor what Redo leads to.
    const isUnused = !level || (this.#isOutdated && moves.length === 0);
    if (!this.#isOpen && isUnused && !this.#store.canRedo) void this.#makeLevel();
    this.#isOpen = true;
    this.#draw();
  }

  hide(): void {
    this.#solver.stop();
    this.#parSolver.stop();
    this.#level = this.#error = null;
    this.#isOpen = false;
    this.#work = "";
  }

  #wantedPar(): number {
    const { game, par } = this.#store.state;
    const cells = game.board.cells.filter((state) => state !== null).length;
    const usual = this.#isOutdated ? null : this.#par;
    return (
      par ??
      (usual === 0 ? null : usual) ??
      Math.min(USUAL_PAR, Math.ceil(cells / 3) + game.board.states - 2)
    );
  }

  /** Runs `job` in the solver, and says meanwhile what it does. */
  async #run(work: string, job: () => Promise<void>): Promise<void> {
    this.#work = work;
    this.#error = null;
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
      const { game, par: chosen } = this.#store.state;
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      // A par that the user did not choose gives way, until there is a level of it.
      for (let par = Math.max(this.#wantedPar(), 1); ; par--) {
        const options = { ...game.rules, par, count: 1, seed, timeLimit: TIME_LIMIT };
        const { json, shortfall } = await this.#solver.ask("levels", {
          text: game.board.line,
          options,
        });
        if (json !== "") {
          const level = open((JSON.parse(json) as { board: string }).board, game.rules);
          this.#store.edit({ level, moves: [] });
          return;
        }
        if (chosen !== null || par === 1) throw new Error(shortfall ?? "no level was found");
      }
    });
  }

  #plan(solver: Solver, { board, rules }: Game): Promise<Outcome> {
    return solver.ask("plan", { text: board.line, options: { ...rules, timeLimit: TIME_LIMIT } });
  }

  async #findPar(level: Game): Promise<void> {
    try {
      const plan = await this.#plan(this.#parSolver, level);
      if (plan.kind === "none") throw new Error("this level has no solution");
      this.#par = plan.kind === "plan" && plan.cost === plan.lowerBound ? plan.cost : null;
    } catch (error) {
      this.#error = messageOf(error);
    }
    this.#draw();
  }

  /** What is left of the last hint's plan, if the game went on from there. */
  #restOfHint(level: Game, moves: Step[]): Step[] | null {
    const old = this.#hint;
    if (!old?.steps || !old.moves.every((move, at) => move === moves[at])) return null;
    return stepsLeft(level, old.steps, moves.slice(old.moves.length));
  }

  async #findHint(): Promise<void> {
    const { level, moves } = this.#store.state;
    if (!level) return;
    await this.#run("Looking for a hint…", async () => {
      const now = afterSteps(level, moves);
      const outcome = await this.#plan(this.#solver, now);
      let steps = this.#restOfHint(level, moves);
      if (outcome.kind === "plan" && (!steps || outcome.cost <= costOf(level, steps))) {
        steps = outcome.steps;
      }
      this.#hint = { moves, steps, outcome };
      const [first] = steps ?? [];
      if (!first) return;
      this.#isBackwards = first[1] < 0;
      this.#board.reveal(now.board, first[0]);
    });
  }

  #draw(): void {
    const { game, level, moves } = this.#store.state;
    const now = level ? afterSteps(level, moves) : game;
    const { board, rules } = now;
    const isWon = level !== null && board.isSolved;
    const hint = this.#hint?.moves === moves ? this.#hint : null;

    const par = this.#par === null ? "" : `Par ${String(this.#par)}`;
    const score = String(costOf(now, moves));
    const count = `${rules.costs === undefined ? "Presses" : "Cost"}: ${score}`;
    const title = isWon ? `Solved in ${score}!` : count;
    this.#headline.show(
      summary(now),
      level ? title : "No level yet",
      par,
      isWon ? "good" : "plain",
    );
    this.#board.element.classList.toggle("won", isWon);
    this.#board.element.classList.toggle("waiting", !level);
    const press = (at: number): void => {
      const step: Step = [at, rules.twoWay && this.#isBackwards ? -1 : 1];
      if (isWon) return;
      attempt(() => {
        // This throws if the rules forbid the press.
        afterSteps(now, [step]);
        this.#store.edit({ moves: [...moves, step] });
      });
    };
    this.#board.show(board, {
      markButton: (at) =>
        at === hint?.steps?.[0]?.[0] ? { ring: "press", words: "the hint" } : null,
      press: level ? press : undefined,
    });
    const { goal } = board;
    this.#goalCard.hidden = !Array.isArray(goal);
    // It has a handler only so that the keyboard and a screen reader can reach it.
    if (Array.isArray(goal)) {
      this.#goal.show({ ...board, cells: goal }, { edit: { tap: () => undefined } });
    }
    enable(this.#restart, moves.length > 0);
    enable(this.#hintButton, level !== null && !isWon);
    this.#direction.element.hidden = !rules.twoWay;
    this.#direction.show(this.#isBackwards);
    this.#parStepper.show(this.#wantedPar());

    const text = this.#work || this.#advice(now, isWon, hint);
    const shown = this.#error ? messageBox("error", this.#error) : el("p", {}, text);
    if (shown.textContent !== this.#details.textContent) fill(this.#details, shown);
  }

  #advice(now: Game, isWon: boolean, hint: Hint | null): string {
    const hasCosts = now.rules.costs !== undefined;
    const amount = (cost: number): string =>
      hasCosts ? `a cost of ${String(cost)}` : presses(cost);
    if (isWon && this.#par !== null) {
      const extra = costOf(now, this.#store.state.moves) - this.#par;
      return extra === 0
        ? "That is par. Nobody can do better."
        : `That is ${amount(extra)} over par.`;
    }
    if (hint?.outcome.kind === "none") return "There is no solution from here.";
    if (hint) {
      const [first] = hint.steps ?? [];
      if (!hint.steps || !first) return "No plan was found in time.";
      const cost = costOf(now, hint.steps);
      const name = buttonName(now.board, first[0]) + (first[1] < 0 ? ", backwards," : "");
      const bound = cost === hint.outcome.lowerBound ? "" : "at most ";
      return `${name} is a good press. From here it takes ${bound}${amount(cost)}.`;
    }
    if (this.#isOutdated)
      return "This level keeps the rules that it was made with. A new one takes yours.";
    return hasCosts
      ? "Reach the goal as cheaply as you can. Par is the proven least cost."
      : "Reach the goal in as few presses as you can. Par is the proven fewest.";
  }
}
