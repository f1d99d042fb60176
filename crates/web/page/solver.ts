// Running requests in a worker, so that the page never freezes.

import script from "hanten-worker";

import type { Reply, Request, Verb } from "../engine/api.ts";
import { requestText, valueOf } from "../engine/call.ts";

/** A request that is no longer wanted may run this long, since a new worker takes as long to start. */
const GRACE_MS = 40;

/** A search runs again with each of these time limits, in seconds, until it has its proof. */
const TIME_LIMITS = [0.25, 1, 4, 16, 64];

const scriptUrl = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

interface Job {
  text: string;
  resolve: (replyText: string) => void;
  reject: (error: Error) => void;
}

/**
 * One worker, which serves only the newest request. The promise of an older one is never settled,
 * so an old answer can't land on a newer board.
 */
export class Solver {
  readonly #module: WebAssembly.Module;
  #worker: Worker;
  #running: Job | null = null;
  #wanted: Job | null = null;
  #graceTimer: number | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#worker = this.#startWorker();
  }

  async ask<V extends Verb>(verb: V, request: Request<V>): Promise<Reply<V>> {
    const replyText = await new Promise<string>((resolve, reject) => {
      this.stop();
      this.#wanted = { text: requestText(verb, request), resolve, reject };
      if (!this.#running) this.#runWanted();
    });
    return valueOf(replyText) as Reply<V>;
  }

  /** Drops the request that is waiting or running. */
  stop(): void {
    this.#wanted = null;
    if (this.#running) {
      this.#graceTimer ??= window.setTimeout(() => {
        this.#replaceWorker();
      }, GRACE_MS);
    }
  }

  #startWorker(): Worker {
    const worker = new Worker(scriptUrl);
    worker.postMessage(this.#module);
    worker.onmessage = ({ data }: MessageEvent<string>): void => {
      this.#finish()?.resolve(data);
      this.#runWanted();
    };
    worker.onerror = (event): void => {
      event.preventDefault();
      const message = `The solver stopped, perhaps for lack of memory (${event.message}).`;
      this.#finish()?.reject(new Error(message));
      this.#replaceWorker();
    };
    return worker;
  }

  /** Returns the job that has ended, if it is still wanted. */
  #finish(): Job | null {
    const job = this.#running === this.#wanted ? this.#wanted : null;
    if (job) this.#wanted = null;
    return job;
  }

  #replaceWorker(): void {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = this.#startWorker();
    this.#runWanted();
  }

  #runWanted(): void {
    clearTimeout(this.#graceTimer);
    this.#graceTimer = undefined;
    this.#running = this.#wanted;
    if (this.#running) this.#worker.postMessage(this.#running.text);
  }
}

/**
 * Runs a search in rounds of growing length, and shows the result of each. A worker can't be
 * interrupted, so this is what lets Stop keep a plan. The repeats add about a third to the time.
 * To go on with a search, give the limit of the last round that it finished as `after`.
 */
export async function inRounds<T>(
  run: (timeLimit: number) => Promise<T>,
  isOutOfTime: (result: T) => boolean,
  show: (result: T, isSearching: boolean, timeLimit: number) => void,
  after = 0,
): Promise<void> {
  const longer = TIME_LIMITS.filter((limit) => limit > after);
  const limits = longer.length > 0 ? longer : [2 * after];
  for (const timeLimit of limits) {
    const result = await run(timeLimit);
    const isSearching = isOutOfTime(result) && timeLimit !== limits.at(-1);
    show(result, isSearching, timeLimit);
    if (!isSearching) return;
  }
}
