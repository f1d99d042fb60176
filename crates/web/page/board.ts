// A Lights Out board on the screen: its lights, its buttons, and marks on both.

import type { Board } from "../engine/api.ts";
import { el } from "./dom.ts";
import { Grid, type Handlers, type Layout, type Tile } from "./grid.ts";

/** A mark on a light or a button. Its words are added to the tile's name. */
export type Mark = Pick<Tile, "ring" | "corner"> & { words: string };

export interface Look {
  markLight?: (cell: number) => Mark | null;
  markButton?: (button: number) => Mark | null;
  /** Changes lights. It takes the place of `press` where each light is a button. */
  edit?: Handlers;
  press?: (button: number) => void;
}

export function stateName(states: number, state: number): string {
  if (states > 2) return `state ${String(state)}`;
  return state === 0 ? "off" : "on";
}

/** Rows, columns, lights and buttons count from 1, as they do in the explanations. */
export function cellName({ kind, cols, cells, names }: Board, cell: number): string {
  const col = cell % cols;
  const row = `Row ${String((cell - col) / cols + 1)}`;
  if (names) return `Vertex ${names[cell] ?? ""}`;
  if (kind === "list") return `Light ${String(cell + 1)}`;
  if (kind !== "hex") return `${row}, column ${String(col + 1)}`;
  const first = cells.slice(cell - col, cell + 1).findIndex((state) => state !== null);
  return `${row}, cell ${String(Math.floor((col - first) / 2) + 1)}`;
}

export function buttonName(board: Board, button: number): string {
  return board.kind === "list" ? `Button ${String(button + 1)}` : cellName(board, button);
}

export function layoutOf({ kind, cols, states, wiring }: Board): Layout {
  if (wiring) return { kind: "strip", cols, states };
  return { kind: kind === "hex" ? "hex" : "square", cols, states };
}

function marked(tile: Tile, mark: Mark | null | undefined): Tile {
  if (!mark) return tile;
  return { ...tile, ring: mark.ring, corner: mark.corner, label: `${tile.label}, ${mark.words}` };
}

function lightTile(board: Board, cell: number, state: number): Tile {
  return {
    label: `${cellName(board, cell)}: ${stateName(board.states, state)}`,
    state,
    text: board.states > 2 ? String(state) : undefined,
    caption: board.wiring ? (board.names?.[cell] ?? String(cell + 1)) : undefined,
  };
}

function buttonTile(button: number, lights: number[]): Tile {
  const reach = lights.map((light) => light + 1).join(" ") || "none";
  const text = String(button + 1);
  return {
    label: `Button ${text}, for the lights ${reach}`,
    state: 0,
    text,
    caption: `→ ${reach}`,
  };
}

export class BoardView {
  readonly element: HTMLElement;
  readonly #lights: Grid;
  /** Only a list has buttons of its own. */
  readonly #buttons = new Grid("Buttons");

  constructor(label: string) {
    this.#lights = new Grid(label);
    this.#buttons.element.classList.add("switches");
    this.element = el("div", { class: "board" }, this.#lights.element, this.#buttons.element);
  }

  show(board: Board, { markLight, markButton, edit, press }: Look): void {
    const isList = board.kind === "list";
    const pressing = press ? { tap: press } : null;
    const lights = board.cells.map((state, cell) => {
      if (state === null) return null;
      const mark = markLight?.(cell) ?? (isList ? null : markButton?.(cell));
      return marked(lightTile(board, cell, state), mark);
    });
    // The lights of a list can't be pressed, but a screen reader must still reach them.
    const reading = press && isList ? { tap: (): void => undefined } : pressing;
    this.#lights.show(layoutOf(board), lights, edit ?? reading);

    this.#buttons.element.hidden = !isList || !(markButton ?? press);
    if (isList && board.wiring) {
      const buttons = board.wiring.map((reach, at) =>
        marked(buttonTile(at, reach), markButton?.(at)),
      );
      this.#buttons.show({ kind: "strip", cols: buttons.length, states: 10 }, buttons, pressing);
    }
  }

  focusLight(cell: number): void {
    this.#lights.focus(cell);
  }
}
