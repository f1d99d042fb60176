// Tiles in rows, to tap, to drag across, or to visit with the arrow keys.

import { el, fill } from "./dom.ts";

export interface Tile {
  /** The name for a screen reader. */
  label: string;
  /** It chooses the colour. */
  state: number;
  text?: string;
  /** A dial's hand points this part of a full turn from the top. */
  turn?: number;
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

/** Of a grid with more tiles, only those in sight and a few around them are elements. */
const MAX_DRAWN = 1000;
const MARGIN = 3;

/** About so many characters of a caption fit in a line, and it gets at most so many lines. */
const CAPTION_WIDTH = 7;
const MAX_CAPTION_LINES = 4;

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
  #all: (Tile | null)[] = [];
  /** The tiles that are elements, and what each shows. Only those that change are touched. */
  readonly #drawn = new Map<number, { button: HTMLButtonElement; shown: string }>();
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
      this.#draw();
    });
    this.element.onscroll = (): void => {
      this.#draw();
    };
    observer.observe(this.element);
    observer.observe(this.#tiles);
  }

  /** A null tile is left out. Without handlers, the grid is only a picture. */
  show(layout: Layout, tiles: (Tile | null)[], handlers: Handlers | null): void {
    this.#layout = layout;
    this.#handlers = handlers;
    const shape = JSON.stringify(layout) + tiles.map((tile) => (tile ? 1 : 0)).join("");
    this.#all = tiles;
    if (shape !== this.#shape) this.#layOut();
    this.#shape = shape;
    this.element.classList.toggle("paints", Boolean(handlers?.drag));
    this.element.inert = !handlers;
    const longest = Math.max(...tiles.map((tile) => tile?.caption?.length ?? 0));
    const lines = Math.min(Math.ceil(longest / CAPTION_WIDTH), MAX_CAPTION_LINES);
    this.#tiles.style.setProperty("--lines", String(lines));
    this.#draw();
  }

  /** Moves the keyboard's focus to a tile, and scrolls to it. */
  focus(index: number): void {
    this.#makeCurrent(index)?.focus();
  }

  reveal(index: number): void {
    this.#makeCurrent(index)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #layOut(): void {
    const { kind, cols, states, axes } = this.#layout;
    const rows = this.#all.length / cols;
    this.#tiles.className = `tiles ${kind} ${states > 2 ? "digits" : "lamps"}`;
    this.#tiles.classList.toggle("axes", Boolean(axes));
    this.#tiles.classList.toggle("named", Boolean(axes?.[0]));
    this.#tiles.style.setProperty("--cols", String(cols));
    this.#tiles.style.setProperty("--rows", String(rows));
    this.#drawn.clear();
    this.#current = this.#all.findIndex(Boolean);
    fill(this.#tiles, ...(axes ? headings(axes, rows, cols) : []));
  }

  /** Makes a test for the tiles that need an element. */
  #inSight(): (index: number) => boolean {
    if (this.#all.length <= MAX_DRAWN) return () => true;
    const { cols } = this.#layout;
    const span = (start: number, seen: number, whole: number, count: number) => (at: number) =>
      at >= (start / whole) * count - MARGIN && at <= ((start + seen) / whole) * count + MARGIN;
    const { scrollLeft, scrollTop, clientWidth, clientHeight, scrollWidth, scrollHeight } =
      this.element;
    const hasCol = span(scrollLeft, clientWidth, scrollWidth, cols);
    const hasRow = span(scrollTop, clientHeight, scrollHeight, this.#all.length / cols);
    return (index) => hasCol(index % cols) && hasRow(Math.floor(index / cols));
  }

  #draw(): void {
    const isInSight = this.#inSight();
    const { cols, axes } = this.#layout;
    const start = axes ? 2 : 1;
    // The elements stay in reading order, for a screen reader.
    let previous: HTMLElement | null = null;
    for (const [index, tile] of this.#all.entries()) {
      let own = this.#drawn.get(index);
      if (!tile || !(isInSight(index) || index === this.#current)) {
        own?.button.remove();
        this.#drawn.delete(index);
        continue;
      }
      if (!own) {
        own = { button: el("button", { type: "button", "data-index": index }), shown: "" };
        own.button.style.gridRowStart = String(Math.floor(index / cols) + start);
        own.button.style.gridColumnStart = String((index % cols) + start);
        this.#tiles.insertBefore(
          own.button,
          previous ? previous.nextSibling : this.#tiles.firstChild,
        );
        this.#drawn.set(index, own);
      }
      const shown = JSON.stringify(tile);
      if (shown !== own.shown) draw(own.button, tile);
      const tabIndex = index === this.#current ? 0 : -1;
      if (own.button.tabIndex !== tabIndex) own.button.tabIndex = tabIndex;
      own.shown = shown;
      previous = own.button;
    }
  }

  #makeCurrent(index: number): HTMLElement | undefined {
    this.#current = index;
    this.#draw();
    return this.#drawn.get(index)?.button;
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
    if (key === "Home") return this.#all.findIndex(Boolean);
    if (key === "End") return this.#all.findLastIndex(Boolean);
    const arrow = ARROWS[key];
    if (!arrow) return undefined;
    const { cols } = this.#layout;
    const [down, right] = arrow;
    // Of the tiles in that direction, take one in the nearest row, and there the nearest.
    let best = this.#current;
    let least = Infinity;
    this.#all.forEach((tile, index) => {
      const rows = Math.floor(index / cols) - Math.floor(this.#current / cols);
      const across = (index % cols) - (this.#current % cols);
      const isAhead = down === 0 ? rows === 0 && across * right > 0 : rows * down > 0;
      const distance = Math.abs(rows) * cols + Math.abs(across);
      if (tile && isAhead && distance < least) {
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

function headings([row, col]: [string, string], rows: number, cols: number): HTMLElement[] {
  const heading = (className: string, text: string, down: number, across: number): HTMLElement => {
    const element = drawn(className, text);
    element.style.gridArea = `${String(down + 1)} / ${String(across + 1)}`;
    return element;
  };
  return [
    heading("top left", col && `${col} →`, 0, 0),
    ...Array.from({ length: cols }, (_, at) => heading("top", String(at + 1), 0, at + 1)),
    ...Array.from({ length: rows }, (_, at) =>
      heading("left", `${row} ${String(at + 1)}`, at + 1, 0),
    ),
  ];
}

function draw(button: HTMLButtonElement, tile: Tile): void {
  button.className = ["tile", tile.ring, tile.isHole && "hole", tile.turn !== undefined && "dial"]
    .filter(Boolean)
    .join(" ");
  button.style.setProperty("--letters", String(tile.text?.length ?? 1));
  button.dataset.state = String(tile.state);
  button.setAttribute("aria-label", tile.label);
  fill(
    button,
    tile.turn !== undefined &&
      el("span", { class: "hand", style: `rotate: ${String(tile.turn)}turn` }),
    tile.text !== undefined && drawn("digit", tile.text),
    tile.corner !== undefined && drawn("corner", tile.corner),
    tile.caption !== undefined && drawn("caption", tile.caption.replaceAll("_", "_\u200b")),
  );
}
