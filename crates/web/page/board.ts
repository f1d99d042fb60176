// A Lights Out board on the screen: its lights, its buttons, and marks on both.

import { type Board, FREE, type Wire } from "../engine/api.ts";
import { el } from "./dom.ts";
import { stateText } from "./game.ts";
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

export function stateName({ states, labels }: Board, state: number): string {
  if (state === FREE) return "any state";
  if (labels || states === 0) return stateText({ labels }, state);
  if (states > 2) return `state ${String(state)}`;
  return state === 0 ? "off" : "on";
}

/** Rows, columns, lights and buttons count from 1, as they do in the explanations. */
export function cellName({ kind, cols, cells, names }: Board, cell: number): string {
  const col = cell % cols;
  const row = `Row ${String((cell - col) / cols + 1)}`;
  if (kind === "graph") return `Vertex ${names?.[cell] ?? ""}`;
  if (kind === "list") return names?.[cell] ?? `Light ${String(cell + 1)}`;
  if (kind !== "hex") return `${row}, column ${String(col + 1)}`;
  const first = cells.slice(cell - col, cell + 1).findIndex((state) => state !== null);
  return `${row}, cell ${String(Math.floor((col - first) / 2) + 1)}`;
}

export function buttonName(board: Board, button: number): string {
  if (board.kind !== "list") return cellName(board, button);
  return board.buttonNames?.[button] ?? `Button ${String(button + 1)}`;
}

/** A board with a longer side may have to scroll, so its rows and columns are numbered. */
const MAX_UNNUMBERED = 10;

export function layoutOf({ kind, rows, cols, states: own, labels, wiring }: Board): Layout {
  const states = own === 2 && !labels ? 2 : 10;
  if (wiring) return { kind: "strip", cols, states };
  if (kind === "hex") return { kind, cols, states };
  return {
    kind: "square",
    cols,
    states,
    axes: Math.max(rows, cols) > MAX_UNNUMBERED ? ["", ""] : undefined,
  };
}

function lockMark({ costs }: Board, button: number): Mark | null {
  return costs[button] === 0 ? { corner: "✕", words: "locked" } : null;
}

function marked(tile: Tile, mark: Mark | null | undefined): Tile {
  if (!mark) return tile;
  return { ...tile, ring: mark.ring, corner: mark.corner, label: `${tile.label}, ${mark.words}` };
}

function lightTile(board: Board, cell: number, state: number): Tile {
  const size = board.sizes[cell] ?? 0;
  const isLamp = board.states === 2 && !board.labels && state !== FREE;
  const isDial =
    size > 2 && state !== FREE && (board.wiring ?? board.labels ?? size > 10) !== false;
  return {
    label: `${cellName(board, cell)}: ${stateName(board, state)}`,
    state: state <= 0 ? 0 : ((state - 1) % 9) + 1,
    text: isLamp ? undefined : stateText(board, state),
    turn: isDial ? state / size : undefined,
    caption: board.wiring ? (board.names?.[cell] ?? String(cell + 1)) : undefined,
  };
}

function buttonTile(board: Board, button: number, wires: Wire[]): Tile {
  const wireText = ([light, amount]: Wire): string =>
    (board.names?.[light] ?? String(light + 1)) +
    (amount === 1 ? "" : ` ${amount > 0 ? "+" : "−"}${String(Math.abs(amount))}`);
  const isPlain = !board.names && wires.every(([, amount]) => amount === 1);
  const reach = wires.map(wireText).join(isPlain ? " " : ", ") || "none";
  return {
    label: `${buttonName(board, button)}, for the lights ${reach}`,
    state: 0,
    text: String(button + 1),
    caption: board.buttonNames?.[button] ?? `→ ${reach}`,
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
      const mark =
        markLight?.(cell) ?? (isList ? null : (markButton?.(cell) ?? lockMark(board, cell)));
      return marked(lightTile(board, cell, state), mark);
    });
    // The lights of a list can't be pressed, but a screen reader must still reach them.
    const reading = press && isList ? { tap: (): void => undefined } : pressing;
    this.#lights.show(layoutOf(board), lights, edit ?? reading);

    this.#buttons.element.hidden = !isList || !(markButton ?? press);
    if (isList && board.wiring) {
      const buttons = board.wiring.map((reach, at) =>
        marked(buttonTile(board, at, reach), markButton?.(at) ?? lockMark(board, at)),
      );
      this.#buttons.show({ kind: "strip", cols: buttons.length, states: 10 }, buttons, pressing);
    }
  }

  focusLight(cell: number): void {
    this.#lights.focus(cell);
  }

  /** Scrolls until a button is in sight. */
  reveal(board: Board, button: number): void {
    (board.kind === "list" ? this.#buttons : this.#lights).reveal(button);
  }
}
