// The colour of each cell, and sorting those colours into groups.

import type { Projection } from "./perspective.ts";
import { brightness, type Colour, colourAt, difference, median, type Picture } from "./pixels.ts";

/** The share of a cell's side that is sampled, and the samples along it. Large boards get fewer. */
const SAMPLED = 0.7;
const MAX_SAMPLES = 9;
const MAX_SAMPLES_ACROSS = 300;

/** Colours that differ by less are never told apart. */
const NOISE = 24;
/** A further group is proposed if its distance from the others is this share of the first two's. */
const DISTINCT = 0.35;
const ROUNDS = 5;

export const MAX_STATES = 10;

/** In reading order. */
export function cellColours(
  picture: Picture,
  project: Projection,
  rows: number,
  cols: number,
): Colour[] {
  const count = Math.min(MAX_SAMPLES, Math.ceil(MAX_SAMPLES_ACROSS / Math.max(rows, cols)));
  const offsets = Array.from(
    { length: count },
    (_, at) => 0.5 + SAMPLED * ((at + 0.5) / count - 0.5),
  );
  const colours = [];
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const samples = [];
      for (const down of offsets) {
        for (const across of offsets) {
          samples.push(colourAt(picture, project((col + across) / cols, (row + down) / rows)));
        }
      }
      colours.push(median(samples));
    }
  }
  return colours;
}

function nearest(centres: Colour[], colour: Colour): number {
  let best = 0;
  let least = Infinity;
  centres.forEach((centre, index) => {
    const gap = difference(centre, colour);
    if (gap >= least) return;
    best = index;
    least = gap;
  });
  return best;
}

/**
 * Farthest-first traversal from the darkest colour: each seed is the colour that is farthest from
 * those before it, and its gap is that distance.
 */
function seedsOf(colours: Colour[], most: number): { colour: Colour; gap: number }[] {
  const seeds = [];
  let colour: Colour | undefined = colours.reduce((a, b) =>
    brightness(b) < brightness(a) ? b : a,
  );
  let gaps = colours.map(() => Infinity);
  let gap = Infinity;
  while (colour && gap >= NOISE && seeds.length < most) {
    const seed = colour;
    seeds.push({ colour, gap });
    gaps = colours.map((own, at) => Math.min(gaps[at] ?? 0, difference(own, seed)));
    gap = Math.max(...gaps);
    colour = colours[gaps.indexOf(gap)];
  }
  return seeds;
}

export function proposeStates(colours: Colour[]): number {
  const seeds = seedsOf(colours, MAX_STATES);
  const widest = seeds[1]?.gap ?? 0;
  return Math.max(2, seeds.filter(({ gap }) => gap >= DISTINCT * widest).length);
}

/** The group of each colour, by k-medians. There are at most `count`, from the darkest up. */
export function groupsOf(colours: Colour[], count: number): number[] {
  let centres = seedsOf(colours, count).map(({ colour }) => colour);
  for (let round = 0; round < ROUNDS; round++) {
    const groups = colours.map((colour) => nearest(centres, colour));
    centres = centres.map((centre, group) => {
      const members = colours.filter((_, cell) => groups[cell] === group);
      return members.length > 0 ? median(members) : centre;
    });
  }
  centres.sort((a, b) => brightness(a) - brightness(b));
  return colours.map((colour) => nearest(centres, colour));
}
