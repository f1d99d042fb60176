// The text after `#` in the page's address. It is a stored format, described in docs/web.md:
// a link that opens today must open the same puzzle in every later release.

import type { Rules } from "../engine/api.ts";

export const VIEWS = ["solve", "play", "rules", "why", "paste", "problems"] as const;
export type ViewName = (typeof VIEWS)[number];

export interface Link {
  board?: string;
  rules: Rules;
  view?: ViewName;
  /** The presses that are ticked off. It is absent unless the user follows the plan. */
  done?: number[];
  /** The level in play, the presses made on it, and the par for the next one. */
  level?: string;
  moves?: number[];
  par?: number;
  problem?: string;
  input?: string;
  output?: string;
}

const FLAGS = ["torus", "subtract"] as const;
const TEXT_RULES = ["pattern", "goal", "symbols", "shape", "fill", "graph"] as const;
const HYPHENATED_RULES = [
  ["goal-board", "goalBoard"],
  ["goal-symbol", "goalSymbol"],
] as const;
const TEXTS = ["board", "level", "problem", "input", "output"] as const;
const BUTTON_LISTS = ["done", "moves"] as const;

function isAmong<T extends string>(names: readonly T[], name: string): name is T {
  return (names as readonly string[]).includes(name);
}

function wholeNumber(name: string, text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new Error(`“${name}” takes whole numbers, not “${text}”`);
  return Number(text);
}

/** Sets the rule that a flag names. Returns false if there is no such rule. */
export function setRule(rules: Rules, name: string, value: string): boolean {
  const hyphenated = HYPHENATED_RULES.find(([own]) => own === name);
  if (isAmong(FLAGS, name)) {
    if (value !== "") throw new Error(`“${name}” takes no value, but has “${value}”`);
    rules[name] = true;
  } else if (isAmong(TEXT_RULES, name)) {
    rules[name] = value;
  } else if (hyphenated) {
    rules[hyphenated[1]] = value;
  } else if (name === "states") {
    rules.states = wholeNumber(name, value);
  } else {
    return false;
  }
  return true;
}

/** The rules that are set, as the names and values of flags. */
export function settingsOf(rules: Rules): [name: string, value: string | null][] {
  const settings: [string, string | null][] = [];
  if (rules.states !== undefined) settings.push(["states", String(rules.states)]);
  for (const name of FLAGS) {
    if (rules[name]) settings.push([name, null]);
  }
  for (const [name, key] of [
    ...TEXT_RULES.map((own) => [own, own] as const),
    ...HYPHENATED_RULES,
  ]) {
    if (rules[key] !== undefined) settings.push([name, String(rules[key])]);
  }
  return settings;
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
    } else if (isAmong(BUTTON_LISTS, name)) {
      link[name] = value === "" ? [] : value.split(",").map((own) => wholeNumber(name, own));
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

export function formatLink(link: Link): string {
  const { board, rules, view, done, level, moves, par, problem, input, output } = link;
  const rest = { view, done, level, moves, par, problem, input, output };
  const parts = [["board", board] as const, ...settingsOf(rules), ...Object.entries(rest)];
  const written = [];
  for (const [name, value] of parts) {
    if (value === undefined) continue;
    written.push(value === null || value === "" ? name : `${name}=${encode(String(value))}`);
  }
  return written.join("&").replace(/=(?=&|$)/g, "");
}

/** Slashes and commas stay readable. Brackets don't, since a chat program may end a link there. */
function encode(text: string): string {
  const part = new URLSearchParams({ text }).toString().slice("text=".length);
  return part.replaceAll("%2F", "/").replaceAll("%2C", ",");
}
