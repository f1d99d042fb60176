// The page's state and the history of its edits. The address shows what is in view, and the
// browser's history entry keeps all of it through a reload.

import { formatLink, parseLink } from "./link.ts";
import { lengthOf, restored, type Saved, saved } from "./saved.ts";
import { firstState, linkOf, type Place, type State, withLink } from "./state.ts";

/** Browsers limit the length of an address. */
const MAX_LINK_LENGTH = 100_000;

/** Safari refuses more than 100 changes to its history in 10 s. */
const MAX_QUICK_SAVES = 40;
const SAVE_WINDOW_MS = 10_000;
const SLOW_SAVE_MS = 400;

/** Keystrokes in one field that are closer than this are undone together. */
const TYPING_MS = 1500;

/** Undo reaches this many edits back. A reload keeps fewer, and only so many characters of them. */
const MAX_EDITS = 1000;
const MAX_SAVED_EDITS = 30;
const MAX_SAVED_LENGTH = 100_000;

/** What the browser keeps beside the address. Version 1 had only the last two. */
interface Entry {
  now?: Saved;
  past?: Saved[];
  future?: Saved[];
  longLink?: string | null;
  draft?: string;
}

/** It is taken at once, since Back may lead to an older entry while the solver starts. */
const firstEntry = (history.state ?? {}) as Entry;

export class Store {
  state: State = firstState();
  /** The states that Undo and Redo lead to, with the nearest last. */
  #past: State[] = [];
  #future: State[] = [];
  #typing = { field: "", time: 0 };
  #hasLoaded = false;
  readonly #onChange: () => void;
  #saveTimes: number[] = [];
  #saveTimer: number | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Follows the browser to another entry. If its link is bad, this throws and changes nothing. */
  load(): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    const isFirst = !this.#hasLoaded;
    this.#hasLoaded = true;
    if (isFirst && firstEntry.now) {
      this.state = restored(firstEntry.now);
      this.#past = firstEntry.past?.map(restored) ?? [];
      this.#future = firstEntry.future?.map(restored) ?? [];
    }
    const { now, longLink, draft } = (history.state ?? {}) as Entry;
    if (now) {
      this.state = { ...this.state, view: now.view, problem: now.problem };
    } else {
      const opened = withLink(this.state, parseLink(longLink ?? location.hash.slice(1)));
      if (!isFirst || firstEntry.now) this.#remember();
      this.state = { ...opened, pasted: draft ?? opened.pasted };
    }
    this.#save("replaceState");
  }

  /** A change that Undo takes back. If it leads to another place, Back returns from there. */
  edit(changes: Partial<State>): void {
    this.#remember();
    this.amend(changes);
  }

  /** An edit of the text in `field`. */
  type(field: string, changes: Partial<State>): void {
    const time = performance.now();
    if (field !== this.#typing.field || time - this.#typing.time > TYPING_MS) this.#remember();
    this.#typing = { field, time };
    this.amend(changes);
  }

  go(place: Partial<Place>): void {
    this.amend(place);
  }

  /** A change that is undone together with the edit before it. */
  amend(changes: Partial<State>): void {
    this.#show({ ...this.state, ...changes });
  }

  /** Both return to the place where the edit was made, so that the user sees what changes. */
  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  /** The address of what is in view, or null if it is too long for one. */
  address(): string | null {
    const link = formatLink(linkOf(this.state));
    return link.length > MAX_LINK_LENGTH ? null : new URL(`#${link}`, location.href).href;
  }

  /** Saves now what was to be saved soon. */
  flush(): void {
    if (this.#saveTimer !== undefined) this.#save("replaceState");
  }

  #remember(): void {
    this.#past = [...this.#past.slice(1 - MAX_EDITS), this.state];
    this.#future = [];
    this.#typing.field = "";
  }

  #travel(from: State[], to: State[]): void {
    const state = from.pop();
    if (!state) return;
    to.push({ ...this.state, view: state.view, problem: state.problem });
    this.#typing.field = "";
    this.#show(state);
  }

  #show(state: State): void {
    const moves = state.view !== this.state.view || state.problem !== this.state.problem;
    this.state = state;
    const now = performance.now();
    this.#saveTimes = this.#saveTimes.filter((time) => now - time < SAVE_WINDOW_MS);
    if (this.#saveTimes.length < MAX_QUICK_SAVES * (moves ? 1.5 : 1)) {
      this.#save(moves ? "pushState" : "replaceState");
    } else {
      this.#saveTimer ??= window.setTimeout(() => {
        this.flush();
      }, SLOW_SAVE_MS);
    }
    this.#onChange();
  }

  #save(method: "pushState" | "replaceState"): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    this.#saveTimes.push(performance.now());
    const entry: Entry = {
      now: saved(this.state),
      past: nearest(this.#past),
      future: nearest(this.#future),
    };
    history[method](entry, "", this.address() ?? `#view=${this.state.view}`);
  }
}

/** The last of `states`, as far as a reload keeps them. */
function nearest(states: State[]): Saved[] {
  const kept = [];
  let length = 0;
  for (const state of states.slice(-MAX_SAVED_EDITS).reverse()) {
    length += lengthOf(saved(state));
    if (length > MAX_SAVED_LENGTH) break;
    kept.unshift(saved(state));
  }
  return kept;
}
