// The search for the plan of one game. It can be stopped, and taken up again.

import type { Message, Outcome } from "../engine/api.ts";
import type { Game } from "./game.ts";
import { messageOf } from "./message.ts";
import { inRounds, Solver } from "./solver.ts";

export class Search {
  game: Game | null = null;
  /** The best plan and the best bound of all rounds. */
  outcome: Outcome | null = null;
  error: Message | null = null;
  isRunning = false;
  #lastLimit = 0;
  readonly #solver: Solver;
  readonly #onChange: () => void;

  constructor(module: WebAssembly.Module, onChange: () => void) {
    this.#solver = new Solver(module);
    this.#onChange = onChange;
  }

  /** Whether more time may give more. */
  get canResume(): boolean {
    const { outcome } = this;
    if (this.isRunning || this.error) return false;
    return !outcome || (outcome.kind !== "none" && outcome.isOutOfTime);
  }

  start(game: Game): void {
    this.game = game;
    this.outcome = this.error = null;
    this.#lastLimit = 0;
    void this.resume();
  }

  stop(): void {
    this.#solver.stop();
    this.isRunning = false;
  }

  async resume(): Promise<void> {
    if (!this.game) return;
    const { board, rules } = this.game;
    this.isRunning = true;
    try {
      await inRounds(
        (timeLimit) =>
          this.#solver.ask("plan", { text: board.line, options: { ...rules, timeLimit } }),
        (outcome) => outcome.kind !== "none" && outcome.isOutOfTime,
        (outcome, isRunning, timeLimit) => {
          this.outcome = better(this.outcome, outcome);
          this.isRunning = isRunning;
          this.#lastLimit = timeLimit;
          this.#onChange();
        },
        this.#lastLimit,
      );
    } catch (error) {
      this.error = messageOf(error);
      this.isRunning = false;
      this.#onChange();
    }
  }
}

/** A longer search may still be less lucky. */
function better(old: Outcome | null, next: Outcome): Outcome {
  if (old?.kind !== "plan" || next.kind === "none") return next;
  const best = next.kind === "plan" && next.cost <= old.cost ? next : old;
  const lowerBound = Math.max(old.lowerBound, next.lowerBound);
  return { ...best, lowerBound, isOutOfTime: next.isOutOfTime };
}
