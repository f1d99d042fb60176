// Showing the libraries' errors and warnings.

import { type Message, Refusal, type Setting } from "../engine/api.ts";
import { button, byId, el, fill } from "./dom.ts";

const TOAST_MS = 5000;

export function messageOf(error: unknown): Message {
  if (error instanceof Refusal) return error.detail;
  return { message: error instanceof Error ? error.message : String(error), suggestions: [] };
}

/** The libraries' messages start in lower case, and have no full stop. */
export function sentence(text: string): string {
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
    const names = settings.map(([name, value]) =>
      typeof value === "string" ? `${name}: ${value}` : value ? `${name}: this text` : name,
    );
    box.append(button(`Try ${names.join(", ")}`, () => onSuggestion?.(settings)));
  }
  return box;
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
    toast("The browser did not allow copying. Please select the text, and copy it yourself.");
  }
}
