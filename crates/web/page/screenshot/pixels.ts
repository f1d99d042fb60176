// Colours, and reading them from a picture.

import type { Point, Projection } from "./perspective.ts";

/** Four bytes for each pixel, in reading order. */
export type Picture = Pick<ImageData, "width" | "height" | "data">;

export type Colour = readonly [red: number, green: number, blue: number];

/** A point outside the picture gets the nearest pixel. */
export function colourAt({ width, height, data }: Picture, [x, y]: Point): Colour {
  const col = Math.max(0, Math.min(width - 1, Math.floor(x)));
  const row = Math.max(0, Math.min(height - 1, Math.floor(y)));
  const at = 4 * (row * width + col);
  return [data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0];
}

/** The Euclidean distance, from 0 to 442. */
export function difference(a: Colour, b: Colour): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

/** Luma, as in Rec. 601. */
export function brightness([red, green, blue]: Colour): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/** The median of each channel. Unlike a mean, it ignores a small drawing or a glint. */
export function median(colours: Colour[]): Colour {
  const middle = (channel: 0 | 1 | 2): number => {
    const values = new Uint8Array(colours.map((colour) => colour[channel])).sort();
    return values[values.length >> 1] ?? 0;
  };
  return [middle(0), middle(1), middle(2)];
}

/** The board alone, as seen from the front. */
export function straightened(
  picture: Picture,
  project: Projection,
  width: number,
  height: number,
): Picture {
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const colour = colourAt(picture, project((x + 0.5) / width, (y + 0.5) / height));
      const at = 4 * (y * width + x);
      [data[at], data[at + 1], data[at + 2]] = colour;
    }
  }
  return { width, height, data };
}
