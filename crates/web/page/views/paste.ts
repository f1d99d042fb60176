// Paste: read a board from any text that the command line reads, and copy the board as text.

import type { Rules, Setting } from "../../engine/api.ts";
import { call } from "../../engine/call.ts";
import { BoardView } from "../board.ts";
import { type Control, stepper, textBox, toggle } from "../controls.ts";
import { button, card, el, enable, fill, plural } from "../dom.ts";
import { adopt, type Game } from "../game.ts";
import { setRule, settingsOf } from "../link.ts";
import { copy, messageBox, messageOf } from "../message.ts";
import { newGame } from "../state.ts";
import type { Store } from "../store.ts";
import type { View } from "./view.ts";

/** The options that have a field here. The Rules view has the rest. */
const FIELDS: [name: string, label: string, rows: number][] = [
  ["states", "States", 1],
  ["symbols", "Symbols, from state 0 up", 1],
  ["shape", "Shape, such as 5x5", 1],
  ["graph", "Graph: an edge list, a matrix or graph6", 3],
];

/** A longer value is not shown on its option's button. */
const MAX_SHOWN_VALUE = 20;

export class PasteView implements View {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #input = textBox("A picture, a matrix, code, a button list or a Flip ID", 6, (text) => {
    this.#store.draft = text;
    this.#index = 0;
    this.#store.edit({});
  });
  readonly #chips = el("div", { class: "row" });
  readonly #fields = new Map<string, Control<string>>();
  readonly #batch = toggle("The text has several boards", (isOn) => {
    this.#set("batch", isOn ? "" : null);
    this.show();
  });
  readonly #which = stepper("Board number", (number) => {
    this.#index = Math.min(number, this.#total) - 1;
    this.show();
  });
  readonly #report = el("div", { class: "details", role: "status" });
  readonly #preview = new BoardView("The board that was read");
  readonly #use = button("Use this board", () => {
    if (!this.#read) return;
    this.#usedRules = JSON.stringify(settingsOf(this.#read.rules));
    this.#store.go({ ...newGame(this.#read), view: "solve" });
  });
  readonly #output = textBox("It reads back under the same rules", 6, null);

  /** The options for reading, by the names of their flags. They start as the game's rules. */
  #settings = new Map<string, string>();
  /** The rules that they started as, and those that they gave. Any others start them afresh. */
  #rules = "";
  #usedRules = "";
  #index = 0;
  #total = 1;
  #read: Game | null = null;

  constructor(store: Store) {
    this.#store = store;
    const more = el("details", {}, el("summary", {}, "Options for reading"));
    for (const [name, label, rows] of FIELDS) {
      const field = textBox(label, rows, (text) => {
        this.#set(name, text === "" ? null : text);
        this.show();
      });
      this.#fields.set(name, field);
      more.append(field.element);
    }
    more.append(this.#batch.element);
    this.#use.classList.add("primary");
    const copyButton = button(
      "Copy",
      () => void copy(store.state.game.board.text, "The board is copied."),
    );
    this.element = el(
      "div",
      { class: "cards" },
      card(
        "Paste a board",
        this.#input.element,
        this.#chips,
        more,
        this.#report,
        this.#which.element,
        this.#preview.element,
        this.#use,
      ),
      card("The current board as text", this.#output.element, copyButton),
    );
  }

  show(): void {
    const { game } = this.#store.state;
    const settings = settingsOf(game.rules);
    if (![this.#rules, this.#usedRules].includes(JSON.stringify(settings))) {
      this.#usedRules = "";
      this.#index = 0;
      this.#rules = JSON.stringify(settings);
      this.#settings = new Map(settings.map(([name, value]) => [name, value ?? ""]));
    }
    this.#output.show(game.board.text);
    this.#input.show(this.#store.draft);
    this.#showSettings();
    this.#readDraft();
    this.#preview.element.hidden = !this.#read;
    if (this.#read) this.#preview.show(this.#read.board, {});
    this.#which.element.hidden = this.#total === 1;
    this.#which.show(this.#index + 1);
    enable(this.#use, this.#read !== null);
  }

  #set(name: string, value: string | null): void {
    this.#index = 0;
    if (value === null) {
      this.#settings.delete(name);
    } else {
      this.#settings.set(name, value);
    }
  }

  #showSettings(): void {
    for (const [name, field] of this.#fields) field.show(this.#settings.get(name) ?? "");
    this.#batch.show(this.#settings.has("batch"));
    const chips = [...this.#settings].map(([name, value]) => {
      const label = value !== "" && value.length <= MAX_SHOWN_VALUE ? `${name}: ${value}` : name;
      const chip = button(`${label} ✕`, () => {
        this.#set(name, null);
        this.show();
        this.#input.element.querySelector("textarea")?.focus();
      });
      chip.setAttribute("aria-label", `Read without ${label}`);
      return chip;
    });
    fill(this.#chips, ...chips);
  }

  #follow(suggestion: Setting[]): void {
    for (const [name, value] of suggestion) {
      if (value === null || typeof value === "string") {
        this.#set(name, value ?? "");
      } else {
        this.#set(name, this.#store.draft);
        this.#store.draft = "";
      }
      if (name === "goal-symbol") this.#set("goal", null);
    }
    this.#store.edit({});
    this.#use.focus();
  }

  #readDraft(): void {
    const text = this.#store.draft;
    const follow = (suggestion: Setting[]): void => {
      this.#follow(suggestion);
    };
    this.#read = null;
    this.#total = 1;
    if (text.trim() !== "") {
      this.#settings.delete("fill");
    } else if (!this.#settings.has("fill")) {
      fill(this.#report);
      return;
    }
    try {
      const rules: Rules = {};
      for (const [name, value] of this.#settings) setRule(rules, name, value);
      const options = { ...rules, batch: this.#settings.has("batch") };
      const request = { text, options, index: this.#index };
      const { board, summary, total, warnings } = call("read", request);
      this.#read = adopt(board, rules);
      this.#total = total;
      const [sentence = "", ...drawing] = summary.split("\n");
      const found = total > 1 ? `The text has ${plural(total, "board")}. ${sentence}` : sentence;
      const picture = drawing.length > 0 ? [el("pre", {}, drawing.join("\n"))] : [];
      const boxes = warnings.map((warning) => messageBox("warning", warning, follow));
      fill(this.#report, ...boxes, el("p", {}, found), ...picture);
    } catch (error) {
      fill(this.#report, messageBox("error", messageOf(error), follow));
    }
  }
}
