// The whole picture, with the grid drawn on it and a handle on each of the board's corners.

import { el } from "../dom.ts";
import { ARROWS, draw, percent, pointOf } from "./canvas.ts";
import type { Draft } from "./draft.ts";
import {
  type Corners,
  distance,
  isConvex,
  perspective,
  type Point,
  withCorner,
} from "./perspective.ts";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];

/** An arrow key moves a corner by this share of the picture, and ten times as far with Shift. */
const KEY_STEP = 0.004;

export class Outline {
  readonly element: HTMLElement;
  readonly #canvas = el("canvas", { role: "img", "aria-label": "Your picture" });
  readonly #handles = NAMES.map((name, index) => this.#handle(name, index));
  readonly #onMove: (corners: Corners) => void;
  #draft: Draft | null = null;

  constructor(onMove: (corners: Corners) => void) {
    this.#onMove = onMove;
    this.element = el("div", { class: "stage outline" }, this.#canvas, ...this.#handles);
    this.#canvas.onclick = (event): void => {
      const point = pointOf(this.#canvas, event);
      const distances = this.#draft?.corners.map((corner) => distance(corner, point)) ?? [];
      this.#move(distances.indexOf(Math.min(...distances)), point);
      this.#finish();
    };
  }

  show(draft: Draft): void {
    this.#draft = draft;
    const { picture, corners, rows, cols } = draft;
    const context = draw(this.#canvas, picture);
    const project = perspective(corners);
    const line = (from: Point, to: Point): void => {
      context.moveTo(...from);
      context.lineTo(...to);
    };
    for (let row = 0; row <= rows; row++) line(project(0, row / rows), project(1, row / rows));
    for (let col = 0; col <= cols; col++) line(project(col / cols, 0), project(col / cols, 1));
    context.strokeStyle = "#ff3d92";
    context.lineWidth =
      Math.max(picture.width, picture.height) / Math.max(250, 10 * rows, 10 * cols);
    context.stroke();
    corners.forEach(([x, y], index) => {
      this.#handles[index]?.style.setProperty("left", percent(x / picture.width));
      this.#handles[index]?.style.setProperty("top", percent(y / picture.height));
    });
  }

  #handle(name: string, index: number): HTMLElement {
    const handle = el("button", { type: "button", "aria-label": `${name} corner` });
    handle.onpointerdown = (down): void => {
      const [x, y] = this.#draft?.corners[index] ?? [0, 0];
      const [startX, startY] = pointOf(this.#canvas, down);
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = (event): void => {
        const [nowX, nowY] = pointOf(this.#canvas, event);
        this.#move(index, [x + nowX - startX, y + nowY - startY]);
      };
    };
    handle.onpointerup = handle.onpointercancel = (): void => {
      handle.onpointermove = null;
      this.#finish();
    };
    handle.onkeydown = (event): void => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey || event.metaKey) return;
      event.preventDefault();
      const [x, y] = this.#draft?.corners[index] ?? [0, 0];
      const side = Math.max(this.#canvas.width, this.#canvas.height);
      const step = KEY_STEP * side * (event.shiftKey ? 10 : 1);
      this.#move(index, [x + step * arrow[0], y + step * arrow[1]]);
    };
    handle.onkeyup = handle.onblur = (): void => {
      this.#finish();
    };
    return handle;
  }

  /** Shows a corner on its way. It stays in the picture, and can't cross the others. */
  #move(index: number, [x, y]: Point): void {
    if (!this.#draft) return;
    const { width, height } = this.#draft.picture;
    const point: Point = [Math.max(0, Math.min(width, x)), Math.max(0, Math.min(height, y))];
    const corners = withCorner(this.#draft.corners, index, point);
    if (isConvex(corners)) this.show({ ...this.#draft, corners });
  }

  #finish(): void {
    if (this.#draft) this.#onMove(this.#draft.corners);
  }
}
