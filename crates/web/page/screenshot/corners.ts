// Proposing a board's corners. Its cells are many smooth regions of about the same size.

import { type Corners, isConvex, type Point } from "./perspective.ts";
import type { Picture } from "./pixels.ts";

/** A pixel is on an edge if a channel differs by more than this between its opposite neighbours. */
const EDGE = 12;
/** A region with a shorter side, in pixels, is taken for text or noise. */
const MIN_SIDE = 8;
/** The sides of two cells differ by at most this share. */
const TOLERANCE = 0.2;
const MIN_CELLS = 4;
/** Only so many of the largest regions are tried as the typical cell. */
const MAX_TRIED = 500;

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** 1 for each pixel that is on no edge, and not on the picture's border. */
function smoothPixels({ width, height, data }: Picture): Uint8Array {
  const isSmooth = new Uint8Array(width * height);
  for (let y = 1; y < height - 1; y++) {
    for (let pixel = y * width + 1; pixel < (y + 1) * width - 1; pixel++) {
      let change = 0;
      for (let at = 4 * pixel; at < 4 * pixel + 3; at++) {
        const across = Math.abs((data[at + 4] ?? 0) - (data[at - 4] ?? 0));
        const down = Math.abs((data[at + 4 * width] ?? 0) - (data[at - 4 * width] ?? 0));
        change = Math.max(change, across, down);
      }
      isSmooth[pixel] = change <= EDGE ? 1 : 0;
    }
  }
  return isSmooth;
}

/** The box around each smooth region, by flood fill. */
function regions(picture: Picture): Box[] {
  const { width, height } = picture;
  const isOpen = smoothPixels(picture);
  const steps = [-1, 1, -width, width];
  const boxes = [];
  for (let start = isOpen.indexOf(1); start >= 0; start = isOpen.indexOf(1, start)) {
    let [left, top, right, bottom] = [width, height, 0, 0];
    const stack = [start];
    isOpen[start] = 0;
    for (let pixel = stack.pop(); pixel !== undefined; pixel = stack.pop()) {
      const x = pixel % width;
      const y = (pixel - x) / width;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y + 1);
      for (const step of steps) {
        if (isOpen[pixel + step] === 1) stack.push(pixel + step);
        isOpen[pixel + step] = 0;
      }
    }
    boxes.push({ left, top, width: right - left, height: bottom - top });
  }
  return boxes;
}

/** The family of boxes of one size that covers the most of the picture. */
function cellsAmong(all: Box[]): Box[] {
  const area = (box: Box): number => box.width * box.height;
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= TOLERANCE * a;
  const boxes = all.filter(
    ({ width, height }) => Math.min(width, height) >= Math.max(MIN_SIDE, width / 2, height / 2),
  );
  let best: Box[] = [];
  let bestArea = 0;
  for (const { width, height } of boxes.sort((a, b) => area(b) - area(a)).slice(0, MAX_TRIED)) {
    const family = boxes.filter((box) => isNear(width, box.width) && isNear(height, box.height));
    const total = family.reduce((sum, box) => sum + area(box), 0);
    if (family.length >= MIN_CELLS && total > bestArea) [best, bestArea] = [family, total];
  }
  return best;
}

/** Null if the picture shows no such cells. */
export function proposeCorners(picture: Picture): Corners | null {
  const cells = cellsAmong(regions(picture));
  if (cells.length === 0) return null;
  /** The corner of a cell that is farthest along a diagonal, with the edge around the cell. */
  const farthest = (dx: number, dy: number): Point =>
    cells
      .map(({ left, top, width, height }): Point => {
        return [dx < 0 ? left - 1 : left + width + 1, dy < 0 ? top - 1 : top + height + 1];
      })
      .reduce((a, b) => (dx * (b[0] - a[0]) + dy * (b[1] - a[1]) > 0 ? b : a));
  const corners = [farthest(-1, -1), farthest(1, -1), farthest(1, 1), farthest(-1, 1)] as const;
  return isConvex(corners) ? corners : null;
}
