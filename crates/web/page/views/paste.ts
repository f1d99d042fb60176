// Paste: read a board from any text that the command line reads, and copy the board as text.

import type { Reading, Rules, Setting } from "../../engine/api.ts";
import { call } from "../../engine/call.ts";
import { BoardView } from "../board.ts";
import { type Control, stepper, textBox, toggle } from "../controls.ts";
import { button, card, type Child, el, enable, fill, plural } from "../dom.ts";
import { adopt, type Game } from "../game.ts";
import { setRule, settingsOf } from "../link.ts";
import { copy, messageBox, messageOf, settingName } from "../message.ts";
import { ScreenshotCard } from "../screenshot/card.ts";
import { newGame } from "../state.ts";
import type { Store } from "../store.ts";
import type { View } from "./view.ts";

/** The options that have a field here. The Rules view has the rest. */
const FIELDS: [name: string, label: string, rows: number][] = [
  ["states", "States", 1],
  ["symbols", "Symbols, from state 0 up", 1],
  ["labels", "Words for the states", 1],
  ["shape", "Shape, such as 5x5", 1],
  ["graph", "Graph: an edge list, a matrix or graph6", 3],
  ["buttons", "Buttons: a table, or lines such as “first: outer +2, inner”", 3],
];
const SWITCHES: [name: string, label: string][] = [
  ["batch", "The text has several boards"],
  ["counters", "Reach the numbers in {…}"],
];

/** A longer value is not shown on its option's button. */
const MAX_SHOWN_VALUE = 20;

/** The options for reading, by the names of their flags. */
type Settings = Map<string, string>;

function read(text: string, settings: Settings, index = 0): Reading & { rules: Rules } {
  const rules: Rules = {};
  for (const [name, value] of settings) setRule(rules, name, value);
  const options = { ...rules, batch: settings.has("batch") };
  return { ...call("read", { text, options, index }), rules };
}

/** The number and the size of the boards in `text`, or null if it can't be read. */
function outline(text: string, settings: Settings): string | null {
  try {
    const { total, board } = read(text, settings);
    return String([total, board.rows, board.cols]);
  } catch {
    return null;
  }
}

function labelOf(name: string, value: string): string {
  const isShown = value !== "" && value.length <= MAX_SHOWN_VALUE;
  return settingName(name) + (isShown ? `: ${value}` : "");
}

export class PasteView implements View {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #input = textBox("A picture, a matrix, code, a button list or a Flip ID", 6, (text) => {
    this.#index = 0;
    this.#store.type("pasted", { pasted: text });
  });
  readonly #chips = el("div", { class: "row" });
  readonly #fields = new Map<string, Control<string>>();
  readonly #switches = new Map<string, Control<boolean>>();
  readonly #which = stepper("Board number", (number) => {
    this.#index = Math.min(number, this.#total) - 1;
    this.show();
  });
  readonly #report = el("div", { class: "details", role: "status" });
  readonly #preview = new BoardView("The board that was read");
  readonly #use = button("Use this board", () => {
    const reading = [...this.#settings()];
    if (this.#read) this.#store.edit({ ...newGame(this.#read), reading, view: "solve" });
  });
  readonly #output = textBox("It reads back under the same rules", 6, null);
  readonly #screenshot: ScreenshotCard;

  #index = 0;
  #total = 1;
  #read: Game | null = null;
  #shown = "";

  constructor(store: Store) {
    this.#store = store;
    this.#screenshot = new ScreenshotCard(store);
    const more = el("details", {}, el("summary", {}, "Options for reading"));
    for (const [name, label, rows] of FIELDS) {
      const field = textBox(label, rows, (text) => {
        store.type(name, { reading: this.#with([name, text === "" ? null : text]) });
      });
      this.#fields.set(name, field);
      more.append(field.element);
    }
    for (const [name, label] of SWITCHES) {
      const field = toggle(label, (isOn) => {
        store.edit({ reading: this.#with([name, isOn ? "" : null]) });
      });
      this.#switches.set(name, field);
      more.append(field.element);
    }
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
      this.#screenshot.element,
      card("The current board as text", this.#output.element, copyButton),
    );
  }

  show(): void {
    const { game, pasted } = this.#store.state;
    const shown = JSON.stringify([pasted, ...this.#settings()]);
    if (shown !== this.#shown) this.#index = 0;
    this.#shown = shown;
    this.#output.show(game.board.text);
    this.#input.show(pasted);
    this.#showSettings();
    fill(this.#report, ...this.#readText());
    this.#preview.element.hidden = !this.#read;
    if (this.#read) this.#preview.show(this.#read.board, {});
    this.#which.element.hidden = this.#total === 1;
    this.#which.show(this.#index + 1);
    enable(this.#use, this.#read !== null);
    this.#screenshot.show();
  }

  #settings(): Settings {
    const { game, reading, pasted } = this.#store.state;
    const settings = new Map(reading ?? settingsOf(game.rules));
    if (pasted.trim() !== "") settings.delete("fill");
    return settings;
  }

  /** The settings after `changes`. A value of null takes a setting away. */
  #with(...changes: [name: string, value: string | null][]): [string, string][] {
    const settings = this.#settings();
    for (const [name, value] of changes) {
      if (value === null) settings.delete(name);
      else settings.set(name, value);
    }
    return [...settings];
  }

  #showSettings(): void {
    const settings = this.#settings();
    for (const [name, field] of this.#fields) field.show(settings.get(name) ?? "");
    for (const [name, field] of this.#switches) field.show(settings.has(name));
    const chips = [...settings].map(([name, value]) => {
      const chip = button(`${labelOf(name, value)} ✕`, () => {
        this.#store.edit({ reading: this.#with([name, null]) });
        this.#input.element.querySelector("textarea")?.focus();
      });
      chip.setAttribute("aria-label", `Read without ${labelOf(name, value)}`);
      return chip;
    });
    fill(this.#chips, ...chips);
  }

  #follow(suggestion: Setting[]): void {
    let { pasted } = this.#store.state;
    const changes: [string, string | null][] = [];
    for (const [name, value] of suggestion) {
      const takesText = value !== null && typeof value !== "string";
      changes.push([name, takesText ? pasted : (value ?? "")]);
      if (takesText) pasted = "";
      if (name === "goal-symbol") changes.push(["goal", null]);
    }
    this.#store.edit({ pasted, reading: this.#with(...changes) });
    this.#use.focus();
  }

  #readText(): Child[] {
    const text = this.#store.state.pasted;
    const settings = this.#settings();
    const follow = (suggestion: Setting[]): void => {
      this.#follow(suggestion);
    };
    this.#read = null;
    this.#total = 1;
    if (text.trim() === "" && !settings.has("fill")) return [];
    try {
      const { board, rules, summary, total, warnings } = read(text, settings, this.#index);
      this.#read = adopt(board, rules);
      this.#total = total;
      const [sentence = "", ...drawing] = summary.split("\n");
      return [
        ...warnings.map((warning) => messageBox("warning", warning, follow)),
        el("p", {}, total > 1 && `The text has ${plural(total, "board")}. `, sentence),
        drawing.length > 0 && el("pre", {}, drawing.join("\n")),
        this.#offerPlainRules(text, settings),
      ];
    } catch (error) {
      return [messageBox("error", messageOf(error), follow), this.#offerPlainRules(text, settings)];
    }
  }

  /** The settings may be left over from another puzzle. This says so, if they change the reading. */
  #offerPlainRules(text: string, settings: Settings): Child {
    const plain = settings.size > 0 ? outline(text, new Map()) : null;
    const own = plain && outline(text, settings);
    if (plain === own) return null;
    const without = (name: string): Settings =>
      new Map([...settings].filter(([own]) => own !== name));
    const culprits = [...settings].filter(([name]) => outline(text, without(name)) !== own);
    const names = (culprits.length > 0 ? culprits : [...settings]).map(
      ([name, value]) => `“${labelOf(name, value)}”`,
    );
    const effect = own === null ? "can be read" : "is read differently";
    const offer = button("Read with plain rules", () => {
      this.#store.edit({ reading: [] });
      this.#use.focus();
    });
    const advice = el("p", {}, `This text ${effect} without ${names.join(" and ")}.`);
    return el("div", { class: "message offer" }, advice, offer);
  }
}
