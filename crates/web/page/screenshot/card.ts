// The card “From a screenshot”. The picture is in no link, so its drafts are kept here and not in
// the store, with a history of their own.

import { call } from "../../engine/call.ts";
import { stateName } from "../board.ts";
import { stepper } from "../controls.ts";
import { button, card, el, enable, fill } from "../dom.ts";
import type { Game } from "../game.ts";
import { attempt, messageBox, sentence } from "../message.ts";
import { newGame } from "../state.ts";
import type { Store } from "../store.ts";
import { decode } from "./canvas.ts";
import { MAX_STATES } from "./colours.ts";
import {
  type Counts,
  type Draft,
  firstDraft,
  gameFor,
  gameOf,
  reread,
  withCorners,
  withNextState,
  withSwap,
} from "./draft.ts";
import { Outline } from "./outline.ts";
import { Result } from "./result.ts";

const COUNTS: [keyof Counts, string][] = [
  ["rows", "Rows"],
  ["cols", "Columns"],
  ["states", "Colours"],
];

const hint = (text: string): HTMLElement => el("p", { class: "hint" }, text);

/** Lets the browser answer the user between two long steps. */
const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

export class ScreenshotCard {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #error = el("div", { class: "details", "aria-live": "assertive" });
  readonly #outline = new Outline((corners) => {
    this.#change((draft) => (corners === draft.corners ? draft : withCorners(draft, corners)));
  });
  readonly #noGrid = messageBox("warning", {
    message: "No rows and columns were found. Check the corners, and set the numbers yourself",
    suggestions: [],
  });
  readonly #counts = COUNTS.map(([name, label]) => {
    const control = stepper(label, (count) => {
      this.#change((draft) => this.#withCount(draft, name, count));
    });
    return { name, control };
  });
  readonly #result = new Result((cell) => {
    this.#change((draft) => withNextState(draft, cell));
  });
  readonly #swaps = Array.from({ length: MAX_STATES - 1 }, (_, state) =>
    button("", () => {
      this.#change((draft) => withSwap(draft, state));
    }),
  );
  readonly #back = button("Take back", () => {
    this.#takenBack.push(...this.#drafts.splice(-1));
    this.show();
  });
  readonly #forward = button("Put back", () => {
    this.#drafts.push(...this.#takenBack.splice(-1));
    this.show();
  });
  readonly #summary = el("p", { role: "status" });
  readonly #editor: HTMLElement;

  /** Every draft so far. The last is the current one. */
  readonly #drafts: Draft[] = [];
  #takenBack: Draft[] = [];
  #shown: { draft?: Draft; game?: Game } = {};
  #used: Draft | undefined;
  #newestFile: File | undefined;

  constructor(store: Store) {
    this.#store = store;
    const input = el("input", { type: "file", accept: "image/*", hidden: true });
    input.onchange = (): void => {
      void this.#open(input.files?.[0]);
      input.value = "";
    };
    const choose = button("Open a picture", () => {
      input.click();
    });
    const use = (): void => {
      this.#used = this.#drafts.at(-1);
      if (!this.#used) return;
      store.edit({ ...newGame(gameOf(this.#used, store.state.game)), view: "solve" });
    };
    this.#editor = el(
      "div",
      { class: "panel" },
      hint("Put the rings on the board’s outer corners. Drag them, tap, or use the arrow keys."),
      this.#outline.element,
      this.#noGrid,
      ...this.#counts.map(({ control }) => control.element),
      hint(
        "Check each cell, and tap one to correct it. The darkest colour is the first state until you swap.",
      ),
      this.#result.element,
      el("div", { class: "row" }, ...this.#swaps),
      el("div", { class: "row" }, this.#back, this.#forward),
      this.#summary,
      button("Use this board", use, "primary"),
    );
    this.element = card(
      "From a screenshot",
      hint("Open, drop or paste a picture of a grid. It stays on this device."),
      choose,
      input,
      this.#error,
    );
    this.element.classList.add("screenshot", "long");
    this.#listen();
  }

  show(): void {
    const draft = this.#drafts.at(-1);
    const { game } = this.#store.state;
    if (!draft || (draft === this.#shown.draft && game === this.#shown.game)) return;
    this.#shown = { draft, game };
    const { board, rules } = gameOf(draft, game);
    if (!this.#editor.parentNode) this.element.append(this.#editor);
    this.#outline.show(draft);
    this.#noGrid.hidden = draft.seen !== null || "rows" in draft.fixed || "cols" in draft.fixed;
    for (const { name, control } of this.#counts) control.show(draft[name]);
    this.#result.show(draft, board);
    this.#swaps.forEach((swap, state) => {
      swap.hidden = state + 1 >= draft.states;
      fill(swap, `Swap ${stateName(board, state)} and ${stateName(board, state + 1)}`);
    });
    enable(this.#back, this.#drafts.length > 1);
    enable(this.#forward, this.#takenBack.length > 0);
    const [summary = ""] = call("read", { text: board.line, options: rules }).summary.split("\n");
    fill(this.#summary, sentence(summary));
  }

  /** While the card is in view, a picture may be dropped or pasted anywhere on the page. */
  #listen(): void {
    const take = (event: Event, data: DataTransfer | null): void => {
      if (!this.element.isConnected || !data?.types.includes("Files")) return;
      event.preventDefault();
      void this.#open(data.files[0]);
    };
    for (const type of ["dragover", "drop"] as const) {
      addEventListener(type, (event) => {
        take(event, event.dataTransfer);
      });
    }
    addEventListener("paste", (event) => {
      // A spreadsheet copies its cells both as text and as a picture. A field wants the text.
      const isField = document.activeElement?.matches("textarea, input");
      if (isField && event.clipboardData?.types.includes("text/plain")) return;
      take(event, event.clipboardData);
    });
    // Within the editor, the keys for Undo and Redo work on the drafts.
    this.#editor.onkeydown = (event): void => {
      const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      event.stopPropagation();
      (key === "y" || event.shiftKey ? this.#forward : this.#back).click();
    };
    addEventListener("beforeunload", (event) => {
      const draft = this.#drafts.at(-1);
      const isCorrected = Object.keys(draft?.corrections ?? {}).length > 0;
      if (isCorrected && draft !== this.#used) event.preventDefault();
    });
  }

  async #open(file: File | undefined): Promise<void> {
    if (!file) return;
    this.#newestFile = file;
    const picture = await decode(file).catch(() => null);
    await pause();
    const draft = picture && firstDraft(picture);
    await pause();
    if (file !== this.#newestFile) return;
    const message = `“${file.name}” can’t be read as a picture`;
    const help = "Choose a PNG, JPEG or WebP file";
    fill(this.#error, !draft && messageBox("error", { message, help, suggestions: [] }));
    if (draft) this.#add(draft);
    this.show();
    this.element.scrollIntoView();
  }

  #withCount(draft: Draft, name: keyof Counts, count: number): Draft {
    if (name === "states" && (count < 2 || count > MAX_STATES)) {
      throw new Error(`a picture may have from 2 to ${String(MAX_STATES)} colours`);
    }
    // This throws if the board is too large.
    gameFor(this.#store.state.game, { ...draft, [name]: count });
    return reread({ ...draft, fixed: { ...draft.fixed, [name]: count } });
  }

  #add(draft: Draft): void {
    this.#drafts.push(draft);
    this.#takenBack = [];
  }

  #change(change: (draft: Draft) => Draft): void {
    attempt(() => {
      const draft = this.#drafts.at(-1);
      const next = draft && change(draft);
      if (next && next !== draft) this.#add(next);
      this.show();
    });
  }
}
