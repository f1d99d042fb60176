// The page's state, kept in step with the address and the browser's history.

import { formatLink, parseLink } from "./link.ts";
import { linkOf, type State, stateOf } from "./state.ts";

/** Browsers limit the length of an address. A longer link is kept in the history entry alone. */
const MAX_LINK_LENGTH = 100_000;

/** Browsers refuse more than about ten changes to the history a second, if that goes on. */
const MAX_QUICK_SAVES = 60;
const SAVE_WINDOW_MS = 10_000;
const SLOW_SAVE_MS = 400;

/** What the history keeps beside the address. */
interface Entry {
  longLink: string | null;
  draft: string;
}

export class Store {
  state: State = stateOf({ rules: {} });
  /** The text in the Paste view. It is no part of a link. */
  draft = "";
  readonly #onChange: () => void;
  #saveTimes: number[] = [];
  #saveTimer: number | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Takes the state from the address. If the link is bad, this throws and changes nothing. */
  load(): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    const entry = history.state as Entry | null;
    this.state = stateOf(parseLink(entry?.longLink ?? location.hash.slice(1)));
    this.draft = entry?.draft ?? this.draft;
  }

  /** A small change, which replaces the current entry of the history. */
  edit(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    this.#onChange();
    const now = performance.now();
    this.#saveTimes = this.#saveTimes.filter((time) => now - time < SAVE_WINDOW_MS);
    if (this.#saveTimes.length < MAX_QUICK_SAVES) {
      this.#save("replaceState");
    } else {
      this.#saveTimer ??= window.setTimeout(() => {
        this.#save("replaceState");
      }, SLOW_SAVE_MS);
    }
  }

  /** A change that Back undoes. */
  go(changes: Partial<State>): void {
    if (this.#saveTimer !== undefined) this.#save("replaceState");
    this.state = { ...this.state, ...changes };
    this.#onChange();
    this.#save("pushState");
  }

  /** The address of the current state, or null if it is too long for one. */
  address(): string | null {
    const link = formatLink(linkOf(this.state));
    return link.length > MAX_LINK_LENGTH ? null : new URL(`#${link}`, location.href).href;
  }

  #save(method: "pushState" | "replaceState"): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    this.#saveTimes.push(performance.now());
    const link = formatLink(linkOf(this.state));
    const isLong = link.length > MAX_LINK_LENGTH;
    const entry: Entry = { longLink: isLong ? link : null, draft: this.draft };
    history[method](entry, "", isLong ? `#view=${this.state.view}` : `#${link}`);
  }
}
