// A plan's presses as marks on the board, and as a list in words.

import type { Board, Step } from "../engine/api.ts";
import { buttonName, type Mark } from "./board.ts";
import { type Child, el, plural } from "./dom.ts";

export function pressMark(board: Board, times = 0): Mark | null {
  if (times === 0) return null;
  const count = String(Math.abs(times));
  const corner = times < 0 ? `↺${count}` : board.states === 2 ? undefined : `×${count}`;
  const words = Math.abs(times) === 1 ? "press once" : `press ${count} times`;
  return { ring: "press", corner, words: times < 0 ? `${words}, backwards` : words };
}

export function stepInWords(board: Board, [button, times]: Step): string {
  const often = Math.abs(times) > 1 ? `, ${plural(Math.abs(times), "time")}` : "";
  return buttonName(board, button) + often + (times < 0 ? ", backwards" : "");
}

/** The first `most` of the steps, and the number of the others. */
export function stepList(board: Board, steps: Step[], most: number): Child[] {
  const items = steps.slice(0, most).map((step) => el("li", {}, stepInWords(board, step)));
  const more = steps.length - items.length;
  return [
    items.length > 0 && el("ol", { class: "steps", "aria-label": "Steps" }, ...items),
    more > 0 && el("p", { class: "hint" }, `And ${plural(more, "more step")}.`),
  ];
}
