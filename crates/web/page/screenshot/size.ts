// Proposing the rows and columns. The edges in a board repeat with each cell, so the width of a
// cell is the first high peak in their autocorrelation.

import { type Corners, perspective, type Projection, sidesOf } from "./perspective.ts";
import { colourAt, difference, type Picture } from "./pixels.ts";

/** A prime, so that the lines meet the rows at all heights. */
const SCAN_LINES = 97;
/** A stronger edge counts only this much, so that a faint grid is not lost beside a lit cell. */
const FULL_EDGE = 50;
/** Edges are spread over this share of the board to each side, as corners are never exact. */
const BLUR = 0.005;
const MAX_CELLS = 50;
/** A peak is high if it reaches this share of the highest, and this correlation. */
const HIGH_SHARE = 0.75;
const MIN_CORRELATION = 0.2;

export interface Size {
  rows: number;
  cols: number;
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** How much the colour changes at each of `length` steps across the board. */
function edgeProfile(picture: Picture, project: Projection, length: number): number[] {
  const profile = Array.from({ length }, (_, step) => {
    let total = 0;
    for (let line = 0; line < SCAN_LINES; line++) {
      const down = (line + 0.5) / SCAN_LINES;
      const before = colourAt(picture, project((step - 1) / length, down));
      const after = colourAt(picture, project((step + 1) / length, down));
      total += Math.min(difference(before, after), FULL_EDGE);
    }
    return total;
  });
  const radius = Math.ceil(BLUR * length);
  return profile.map((_, step) => {
    const near = profile.slice(Math.max(0, step - radius), step + radius + 1);
    return sum(near) / near.length;
  });
}

/** Pearson's correlation of `values` with themselves, `lag` places on. */
function autocorrelation(values: number[], lag: number): number {
  const count = values.length - lag;
  let [x, y, xx, yy, xy] = [0, 0, 0, 0, 0];
  for (let at = 0; at < count; at++) {
    const first = values[at] ?? 0;
    const second = values[at + lag] ?? 0;
    x += first;
    y += second;
    xx += first * first;
    yy += second * second;
    xy += first * second;
  }
  const spread = Math.sqrt((count * xx - x * x) * (count * yy - y * y));
  return spread > 1 ? (count * xy - x * y) / spread : 0;
}

function cellsAcross(picture: Picture, project: Projection, width: number): number | null {
  const length = Math.ceil(width);
  const profile = edgeProfile(picture, project, length);
  // With two cells, the lag is a little over half if the corners leave out the gap around them.
  const scores = Array.from({ length: 0.6 * length }, (_, lag) => autocorrelation(profile, lag));
  const peaks = [...scores.entries()].filter(
    ([lag, score]) =>
      lag >= length / MAX_CELLS &&
      score > (scores[lag - 1] ?? 1) &&
      score >= (scores[lag + 1] ?? 1),
  );
  const high = Math.max(MIN_CORRELATION, ...peaks.map(([, score]) => HIGH_SHARE * score));
  const first = peaks.find(([, score]) => score >= high);
  return first ? Math.round(length / first[0]) : null;
}

/** Null if nothing repeats between the corners. */
export function proposeSize(picture: Picture, corners: Corners): Size | null {
  const project = perspective(corners);
  const [width, height] = sidesOf(corners);
  const cols = cellsAcross(picture, project, width);
  const rows = cellsAcross(picture, (down, across) => project(across, down), height);
  return rows && cols ? { rows, cols } : null;
}
