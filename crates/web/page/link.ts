// The text after `#` in the page's address. It is a stored format, described in docs/web.md:
// a link that opens today must open the same puzzle in every later release.

import type { Rules, Step } from "../engine/api.ts";

export const VIEWS = ["solve", "play", "rules", "why", "paste", "problems"] as const;
export type ViewName = (typeof VIEWS)[number];

export interface Link {
  board?: string;
  rules: Rules;
  view?: ViewName;
  /** The presses that are ticked off. It is absent unless the user follows the plan. */
  done?: Step[];
  /** The plan that is followed, if another search might not give it again. */
  plan?: Step[];
  /** The level in play, the presses made on it, and the par for the next one. */
  level?: string;
  moves?: Step[];
  par?: number;
  problem?: string;
  input?: string;
  output?: string;
}

const FLAGS = ["torus", "subtract", "twoWay", "noWrap", "litOnly", "counters"] as const;
const TEXT_RULES = [
  ...["pattern", "goal", "symbols", "shape", "fill", "graph", "goalBoard", "goalSymbol"],
  ...["labels", "buttons", "costs", "locked"],
] as const;
const TEXTS = ["board", "level", "problem", "input", "output"] as const;
const STEP_LISTS = ["done", "plan", "moves"] as const;

export const MAX_NUMBER = 999_999_999;

function isAmong<T extends string>(names: readonly T[], name: string): name is T {
  return (names as readonly string[]).includes(name);
}

/** `goalBoard` as `goal-board`. */
export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function wholeNumber(name: string, text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new Error(`“${name}” takes whole numbers, not “${text}”`);
  return Number(text);
}

/** `7` is one press of button 7, and `7x-2` is two presses backwards. */
function readStep(name: string, text: string): Step {
  const [, button = text, times = "1"] = /^(.*)x(-?[1-9]\d{0,9})$/.exec(text) ?? [];
  return [wholeNumber(name, button), Number(times)];
}

function stepText([button, times]: Step): string {
  return times === 1 ? String(button) : `${String(button)}x${String(times)}`;
}

/** Sets the rule that a flag names. Returns false if there is no such rule. */
export function setRule(rules: Rules, name: string, value: string): boolean {
  const flag = FLAGS.find((key) => flagName(key) === name);
  const text = TEXT_RULES.find((key) => flagName(key) === name);
  if (flag) {
    if (value !== "") throw new Error(`“${name}” takes no value, but has “${value}”`);
    rules[flag] = true;
  } else if (text) {
    rules[text] = value;
  } else if (name === "states") {
    rules.states = value.includes(",") ? value : wholeNumber(name, value);
  } else {
    return false;
  }
  return true;
}

/** The rules that are set, as the names and values of flags. */
export function settingsOf(rules: Rules): [name: string, value: string][] {
  const keys = (["states", ...FLAGS, ...TEXT_RULES] as const).filter(
    (key) => rules[key] !== undefined && rules[key] !== false,
  );
  return keys.map((key) => [flagName(key), rules[key] === true ? "" : String(rules[key])]);
}

/** Throws an `Error` that says what is wrong with a bad link. */
export function parseLink(text: string): Link {
  const link: Link = { rules: {} };
  const parts = new URLSearchParams(text);
  for (const [name, value] of parts) {
    if (parts.getAll(name).length > 1) throw new Error(`“${name}” is given twice`);
    if (setRule(link.rules, name, value)) continue;
    if (isAmong(TEXTS, name)) {
      link[name] = value;
    } else if (isAmong(STEP_LISTS, name)) {
      link[name] = value === "" ? [] : value.split(",").map((own) => readStep(name, own));
    } else if (name === "par") {
      link.par = wholeNumber(name, value);
    } else if (name === "view") {
      if (!isAmong(VIEWS, value)) throw new Error(`there is no view called “${value}”`);
      link.view = value;
    } else {
      throw new Error(`this page knows no option called “${name}”`);
    }
  }
  return link;
}

export function formatLink({ board, rules, ...rest }: Link): string {
  const written = [];
  for (const [name, value] of [
    ["board", board] as const,
    ...settingsOf(rules),
    ...Object.entries(rest),
  ]) {
    if ((value as unknown) === undefined) continue;
    const text = Array.isArray(value) ? value.map(stepText).join(",") : String(value);
    written.push(text === "" ? name : `${name}=${encode(text)}`);
  }
  // A chat program takes punctuation at the end for a part of the sentence.
  return written.join("&").replace(/\W$|_$/, (last) => (last === "+" ? "%20" : escaped(last)));
}

function escaped(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
}

/** Slashes and commas stay readable. Brackets don't, since a chat program may end a link there. */
function encode(text: string): string {
  const part = new URLSearchParams({ text }).toString().slice("text=".length);
  return part.replaceAll("%2F", "/").replaceAll("%2C", ",");
}
