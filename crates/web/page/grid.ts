// Tiles in rows, to tap, to drag across, or to visit with the arrow keys.

import { el, fill } from "./dom.ts";

export interface Tile {
  /** The name for a screen reader. */
  label: string;
  /** It chooses the colour. */
  state: number;
  text?: string;
  /** A name below the tile, in a strip. */
  caption?: string;
  ring?: "press" | "done" | "suspect";
  corner?: string;
  isHole?: boolean;
}

export interface Layout {
  /** A hex layout has doubled columns. A strip is one row that wraps. */
  kind: "square" | "hex" | "strip";
  cols: number;
  /** With more than two, a tile's state is shown by its text, and not by a lamp. */
  states: number;
  /** What the rows and the columns of a square layout stand for. They are then numbered. */
  axes?: [row: string, col: string];
}

export interface Handlers {
  tap: (index: number) => void;
  /** A drag that began with a tap on `first` has reached `index`. */
  drag?: (index: number, first: number) => void;
}

/** A quick drag is followed in steps of this many pixels, so that it skips no tile. */
const DRAG_STEP = 10;

const ARROWS: Record<string, [rows: number, cols: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Grid {
  readonly element = el("div", { class: "frame" });
  readonly #tiles: HTMLElement;
  #handlers: Handlers | null = null;
  #layout: Layout = { kind: "square", cols: 1, states: 2 };
  #shape = "";
  #buttons: (HTMLButtonElement | null)[] = [];
  /** What each tile shows, so that only those that change are touched. */
  #shown: string[] = [];
  /** The one tile that Tab stops at. */
  #current = 0;
  #stroke: { first: number; x: number; y: number; length: number; hasMoved: boolean } | null = null;

  constructor(label: string) {
    this.#tiles = el("div", { role: "group", "aria-label": label });
    this.element.append(this.#tiles);
    this.#listen();
    // A finger must be able to scroll a board that does not fit, so there it can't paint.
    const observer = new ResizeObserver(() => {
      const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.element;
      const scrolls = scrollWidth > clientWidth || scrollHeight > clientHeight;
      this.element.classList.toggle("scrolls", scrolls);
    });
    observer.observe(this.element);
    observer.observe(this.#tiles);
  }

  /** A null tile is left out. Without handlers, the grid is only a picture. */
  show(layout: Layout, tiles: (Tile | null)[], handlers: Handlers | null): void {
    this.#layout = layout;
    this.#handlers = handlers;
    const shape = JSON.stringify(layout) + tiles.map((tile) => (tile ? 1 : 0)).join("");
    if (shape !== this.#shape) this.#layOut(tiles);
    this.#shape = shape;
    this.element.classList.toggle("paints", Boolean(handlers?.drag));
    this.element.inert = !handlers;
    tiles.forEach((tile, index) => {
      const button = this.#buttons[index];
      const shown = JSON.stringify(tile);
      if (tile && button && shown !== this.#shown[index]) draw(button, tile);
      this.#shown[index] = shown;
    });
  }

  /** Moves the keyboard's focus to a tile, and scrolls to it. */
  focus(index: number): void {
    this.#buttons[index]?.focus();
  }

  #layOut(tiles: (Tile | null)[]): void {
    const { kind, cols, states, axes } = this.#layout;
    const rows = tiles.length / cols;
    const start = axes ? 2 : 1;
    this.#tiles.className = `tiles ${kind} ${states > 2 ? "digits" : "lamps"}`;
    this.#tiles.classList.toggle("axes", Boolean(axes));
    this.#tiles.style.setProperty("--cols", String(cols));
    this.#tiles.style.setProperty("--rows", String(rows));
    this.#shown = [];
    this.#buttons = tiles.map((tile, index) => {
      if (!tile) return null;
      const button = el("button", { type: "button", tabindex: -1, "data-index": index });
      button.style.gridRowStart = String(Math.floor(index / cols) + start);
      button.style.gridColumnStart = String((index % cols) + start);
      return button;
    });
    fill(this.#tiles, ...this.#buttons, ...(axes ? headings(axes, rows, cols) : []));
    this.#makeCurrent(this.#buttons.findIndex(Boolean));
  }

  #makeCurrent(index: number): void {
    this.#buttons[this.#current]?.setAttribute("tabindex", "-1");
    this.#buttons[index]?.setAttribute("tabindex", "0");
    this.#current = index;
  }

  #indexOf(target: EventTarget | null): number | null {
    const button = target instanceof Element ? target.closest("button") : null;
    return button?.parentElement === this.#tiles ? Number(button.dataset.index) : null;
  }

  #listen(): void {
    const tiles = this.#tiles;
    tiles.addEventListener("focusin", ({ target }) => {
      this.#makeCurrent(this.#indexOf(target) ?? this.#current);
    });
    tiles.onclick = ({ target, detail }): void => {
      const index = this.#indexOf(target);
      // A drag has tapped already. A click from the keyboard has detail 0.
      const endsDrag = this.#stroke?.hasMoved && detail > 0;
      if (index !== null && !endsDrag) this.#handlers?.tap(index);
    };
    tiles.onpointerdown = ({ target, pointerType, clientX: x, clientY: y }): void => {
      const first = this.#indexOf(target);
      const scrolls = pointerType !== "mouse" && this.element.classList.contains("scrolls");
      this.#stroke = first === null || scrolls ? null : { first, x, y, length: 0, hasMoved: false };
    };
    tiles.onpointerenter = (): void => {
      this.#stroke = null;
    };
    tiles.onpointermove = (event): void => {
      if (event.buttons === 1) this.#dragTo(event.clientX, event.clientY);
    };
    // Chromium would take a quick drag for a fling, and use up the next tap to stop it.
    const keepDrag = (event: TouchEvent): void => {
      if ((this.#stroke?.length ?? 0) > DRAG_STEP && event.cancelable) event.preventDefault();
    };
    tiles.addEventListener("touchmove", keepDrag, { passive: false });
    tiles.onkeydown = (event): void => {
      const next = event.altKey || event.metaKey ? undefined : this.#neighbour(event.key);
      if (next === undefined) return;
      event.preventDefault();
      this.focus(next);
    };
  }

  #dragTo(x: number, y: number): void {
    const stroke = this.#stroke;
    if (!stroke || !this.#handlers?.drag) return;
    const distance = Math.hypot(x - stroke.x, y - stroke.y);
    stroke.length += distance;
    const steps = Math.ceil(distance / DRAG_STEP);
    for (let step = 1; step <= steps; step++) {
      const atX = stroke.x + ((x - stroke.x) * step) / steps;
      const atY = stroke.y + ((y - stroke.y) * step) / steps;
      const index = this.#indexOf(document.elementFromPoint(atX, atY));
      if (index === null || index === stroke.first) continue;
      if (!stroke.hasMoved) this.#handlers.tap(stroke.first);
      stroke.hasMoved = true;
      this.#handlers.drag(index, stroke.first);
    }
    stroke.x = x;
    stroke.y = y;
  }

  /** The tile that `key` leads to, or undefined if it is no key for moving. */
  #neighbour(key: string): number | undefined {
    if (key === "Home") return this.#buttons.findIndex(Boolean);
    if (key === "End") return this.#buttons.findLastIndex(Boolean);
    const arrow = ARROWS[key];
    if (!arrow) return undefined;
    const { cols } = this.#layout;
    const [down, right] = arrow;
    // Of the tiles in that direction, take one in the nearest row, and there the nearest.
    let best = this.#current;
    let least = Infinity;
    this.#buttons.forEach((button, index) => {
      const rows = Math.floor(index / cols) - Math.floor(this.#current / cols);
      const across = (index % cols) - (this.#current % cols);
      const isAhead = down === 0 ? rows === 0 && across * right > 0 : rows * down > 0;
      const distance = Math.abs(rows) * cols + Math.abs(across);
      if (button && isAhead && distance < least) {
        best = index;
        least = distance;
      }
    });
    return best;
  }
}

/** A part of a tile's picture. The style shows its text, since the tile's label says it in words. */
function drawn(className: string, text: string): HTMLElement {
  return el("span", { class: className, "data-text": text });
}

/** They fill the places that the tiles leave free: the top row, and then the left column. */
function headings([row, col]: [string, string], rows: number, cols: number): HTMLElement[] {
  return [
    drawn("top left", `${col} →`),
    ...Array.from({ length: cols }, (_, at) => drawn("top", String(at + 1))),
    ...Array.from({ length: rows }, (_, at) => drawn("left", `${row} ${String(at + 1)}`)),
  ];
}

function draw(button: HTMLButtonElement, tile: Tile): void {
  button.className = ["tile", tile.ring, tile.isHole && "hole"].filter(Boolean).join(" ");
  button.dataset.state = String(tile.state);
  button.setAttribute("aria-label", tile.label);
  fill(
    button,
    tile.text !== undefined && drawn("digit", tile.text),
    tile.corner !== undefined && drawn("corner", tile.corner),
    tile.caption !== undefined && drawn("caption", tile.caption),
  );
}
