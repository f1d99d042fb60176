// From a file to pixels, and from pixels to the screen.

import { el } from "../dom.ts";
import type { Point } from "./perspective.ts";
import type { Picture } from "./pixels.ts";

/** A larger picture is scaled down to this many pixels on its longer side. */
const MAX_SIDE = 1400;

export const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function cleared(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  canvas.width = width;
  canvas.height = height;
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser can’t draw the picture");
  return context;
}

/** Rejects if the browser can't read the file as a picture. */
export async function decode(file: Blob): Promise<Picture> {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, MAX_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [Math.ceil(scale * bitmap.width), Math.ceil(scale * bitmap.height)];
  const context = cleared(el("canvas"), width, height);
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

/** Shows `picture`, and lets the stylesheet give the canvas's parent the same shape. */
export function draw(canvas: HTMLCanvasElement, picture: Picture): CanvasRenderingContext2D {
  const { width, height, data } = picture;
  const context = cleared(canvas, width, height);
  context.putImageData(new ImageData(data, width, height), 0, 0);
  canvas.parentElement?.style.setProperty("--shape", String(width / height));
  return context;
}

/** The place of the pointer, in the canvas's own pixels. */
export function pointOf(canvas: HTMLCanvasElement, { clientX, clientY }: MouseEvent): Point {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [((clientX - left) * canvas.width) / width, ((clientY - top) * canvas.height) / height];
}

export function percent(share: number): string {
  return `${String(100 * share)}%`;
}
