// Showing the libraries' errors and warnings.

import { type Message, Refusal, type Setting } from "../engine/api.ts";
import { button, byId, el, fill } from "./dom.ts";
import { flagName } from "./link.ts";

const TOAST_MS = 5000;

export function messageOf(error: unknown): Message {
  if (error instanceof Refusal) return error.detail;
  return { message: error instanceof Error ? error.message : String(error), suggestions: [] };
}

/** What the page calls the options whose names are not plain words. */
const SETTINGS: Record<string, string | undefined> = {
  "goal-board": "goal picture",
  "goal-symbol": "goal symbol",
  torus: "edges wrap around",
  subtract: "counts down",
  batch: "several boards",
  "no-wrap": "stops at the ends",
  "lit-only": "only while lit",
  fill: "every light",
};

export function settingName(name: string): string {
  return SETTINGS[flagName(name)] ?? name;
}

/** A message of the libraries in the page's words, with a capital and a full stop. */
export function sentence(message: string): string {
  const text = message
    .replace(/the option `(\w+)`/g, (_, name: string) => `the setting “${settingName(name)}”`)
    .replace(/`(?:--)?([a-z]{2,}-[a-z]+)`/g, (all, name: string) =>
      SETTINGS[name] ? `“${settingName(name)}”` : all,
    )
    .replace(/`(.[^`]*)`/g, "“$1”")
    .replace(/, nullity \d+/, "");
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** With `onSuggestion`, each suggestion is a button. */
export function messageBox(
  kind: "error" | "warning",
  { message, help, excerpt, suggestions }: Message,
  onSuggestion?: (settings: Setting[]) => void,
): HTMLElement {
  const box = el("div", { class: `message ${kind}` }, el("p", {}, sentence(message)));
  if (excerpt) {
    const [before, fault, after] = excerpt;
    box.append(el("pre", {}, before, el("mark", {}, fault || " "), after));
  }
  if (help) box.append(el("p", {}, sentence(help)));
  for (const settings of onSuggestion ? suggestions : []) {
    const names = settings.map(
      ([name, value]) =>
        settingName(name) + (typeof value === "string" ? `: ${value}` : value ? ": this text" : ""),
    );
    box.append(button(`Try ${names.join(", ")}`, () => onSuggestion?.(settings)));
  }
  return box;
}

/** Shows `box` above the view, until the user closes it. */
export function notify(box: HTMLElement): void {
  const close = button("Close", () => {
    fill(byId("notice"));
    byId("view").focus();
  });
  box.append(close);
  fill(byId("notice"), box);
}

let toastTimer: number | undefined;

/** Shows a line for a few seconds, above whatever is on the screen. */
export function toast(text: string): void {
  const element = byId("toast");
  fill(element, el("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => {
    fill(element);
  }, TOAST_MS);
}

/** Runs `change`. If the libraries refuse it, the user is told why. */
export function attempt(change: () => void): void {
  try {
    change();
  } catch (error) {
    toast(sentence(messageOf(error).message));
  }
}

export async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    const field = el(
      "textarea",
      { readonly: true, rows: 3, "aria-label": "The text to copy" },
      text,
    );
    const advice = "The browser did not allow copying. Please copy this text yourself.";
    notify(el("div", { class: "message warning" }, el("p", {}, advice), field));
    field.focus();
    field.select();
  }
}
