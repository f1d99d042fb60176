// The straightened board, with the state that was read drawn over each cell.

import type { Board } from "../../engine/api.ts";
import { cellName, stateName } from "../board.ts";
import { el } from "../dom.ts";
import { stateText } from "../game.ts";
import { ARROWS, draw, percent, pointOf } from "./canvas.ts";
import { correctionsOf, type Draft } from "./draft.ts";
import { perspective } from "./perspective.ts";
import { straightened } from "./pixels.ts";

/** The pixels on the canvas's longer side. */
const SIDE = 640;

/** The colours of the tiles in board.css, by state. */
const FACES = ["#363c5c", "#ffc53d", "#63c7ff", "#7fe0a3", "#c8a9ff", "#ff9d6b"];

export class Result {
  readonly element: HTMLElement;
  readonly #canvas = el("canvas", { role: "img", "aria-label": "The cells that were read" });
  /** One button stands for all cells. The arrow keys move it. */
  readonly #cursor = el("button", { type: "button" });
  #board: Board | null = null;
  #cell = 0;

  constructor(onTap: (cell: number) => void) {
    this.element = el("div", { class: "stage result" }, this.#canvas, this.#cursor);
    const tap = (): void => {
      if (this.#board?.cells[this.#cell] !== null) onTap(this.#cell);
    };
    this.#cursor.onclick = tap;
    this.#canvas.onclick = (event): void => {
      const { rows = 1, cols = 1 } = this.#board ?? {};
      const [x, y] = pointOf(this.#canvas, event);
      const { width, height } = this.#canvas;
      this.#moveTo(Math.floor((rows * y) / height), Math.floor((cols * x) / width));
      this.#cursor.focus({ preventScroll: true });
      tap();
    };
    this.#cursor.onkeydown = (event): void => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#moveBy(...arrow);
    };
  }

  show(draft: Draft, board: Board): void {
    const { picture, corners, rows, cols } = draft;
    const side = Math.floor(SIDE / Math.max(rows, cols));
    const front = straightened(picture, perspective(corners), side * cols, side * rows);
    const context = draw(this.#canvas, front);
    const { moved } = correctionsOf(draft);
    context.font = `bold ${String(0.26 * side)}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    board.cells.forEach((state, cell) => {
      if (state === null) return;
      const x = ((cell % cols) + 0.5) * side;
      const y = (Math.floor(cell / cols) + 0.5) * side;
      const square = (colour: string, share: number): void => {
        context.fillStyle = colour;
        context.fillRect(
          x - (share * side) / 2,
          y - (share * side) / 2,
          share * side,
          share * side,
        );
      };
      if (moved.has(cell)) square("#ff3d92", 0.62);
      square(state === 0 ? "#fff" : "#17130a", 0.5);
      square(FACES[state] ?? "#f2f3fa", 0.46);
      if (side < 20) return;
      context.fillStyle = state === 0 ? "#fff" : "#17130a";
      const text = board.states === 2 ? stateName(board, state) : stateText(board, state);
      context.fillText(text, x, y, 0.42 * side);
    });
    this.#board = board;
    this.#moveBy(0, 0);
  }

  #moveBy(across: number, down: number): void {
    const cols = this.#board?.cols ?? 1;
    this.#moveTo(Math.floor(this.#cell / cols) + down, (this.#cell % cols) + across);
  }

  #moveTo(toRow: number, toCol: number): void {
    if (!this.#board) return;
    const { rows, cols, cells } = this.#board;
    const row = Math.max(0, Math.min(rows - 1, toRow));
    const col = Math.max(0, Math.min(cols - 1, toCol));
    this.#cell = row * cols + col;
    const state = cells[this.#cell] ?? null;
    const name = state === null ? "missing" : stateName(this.#board, state);
    this.#cursor.ariaLabel = `${cellName(this.#board, this.#cell)}: ${name}`;
    Object.assign(this.#cursor.style, {
      left: percent(col / cols),
      top: percent(row / rows),
      width: percent(1 / cols),
      height: percent(1 / rows),
    });
  }
}
