// The five contest problems, with examples from testdata.

import woodShowcase from "../../../testdata/afforestation/showcase.in";
import woodOdd from "../../../testdata/afforestation/beyond-the-judge/odd-columns-showcase.in";
import blockShowcase from "../../../testdata/block-the-block-puzzle/showcase.in";
import blockStraight from "../../../testdata/block-the-block-puzzle/straight.in";
import boxesFirst from "../../../testdata/boxes-and-candies/first-box-over.in";
import boxesShowcase from "../../../testdata/boxes-and-candies/showcase.in";
import cowsLargest from "../../../testdata/face-the-right-way/largest-k-is-wrong.in";
import cowsShowcase from "../../../testdata/face-the-right-way/showcase.in";
import tilesImpossible from "../../../testdata/fliptile/impossible-showcase.in";
import tilesShowcase from "../../../testdata/fliptile/showcase.in";
import type { Problem } from "../engine/api.ts";

type Example = [name: string, input: string];

export interface ContestProblem {
  name: Problem;
  title: string;
  source: string;
  task: string;
  examples: [Example, ...Example[]];
}

export const FIRST_PROBLEM: ContestProblem = {
  name: "boxes-and-candies",
  title: "Boxes and Candies",
  source: "AtCoder ABC 048 C",
  task: "Eat the fewest candies, so that no two neighbouring boxes hold more than x together. The input is N and x, and then the N counts. The output is the number eaten.",
  examples: [
    ["Typical", boxesShowcase],
    ["First box too full", boxesFirst],
  ],
};

export const PROBLEMS: ContestProblem[] = [
  FIRST_PROBLEM,
  {
    name: "face-the-right-way",
    title: "Face the Right Way",
    source: "USACO March 2007, POJ 3276",
    task: "One turn reverses K cows that stand together. Find the smallest K that makes all face forward in the fewest turns M. The input is N, and then F or B for each cow. The output is K and M on one line.",
    examples: [
      ["Typical", cowsShowcase],
      ["Widest is not best", cowsLargest],
    ],
  },
  {
    name: "afforestation",
    title: "Afforestation",
    source: "KUPC 2012 H",
    task: "A summon flips its cell’s whole row and column. Put a tree in every cell with the fewest summons. The input is H and W, and then the grid, with 1 for a tree. The output is the grid, with 1 for a summon.",
    examples: [
      ["Typical", woodShowcase],
      ["An odd side", woodOdd],
    ],
  },
  {
    name: "fliptile",
    title: "Fliptile",
    source: "USACO Open 2007, POJ 3279",
    task: "A flip turns over a tile and its four neighbours. Make every tile white with the fewest flips, least in reading order. The input is M and N, and then the grid, with 1 for black. The output is M rows of N numbers with spaces, the flips of each tile, or else IMPOSSIBLE.",
    examples: [
      ["Typical", tilesShowcase],
      ["Impossible", tilesImpossible],
    ],
  },
  {
    name: "block-the-block-puzzle",
    title: "Block the Block Puzzle",
    source: "TopCoder SRM 625",
    task: "A 1×1×2 block rolls from any start b to the goal $. Dig the fewest new holes that stop it. The input is the rows of the board, with . for floor and H for a hole. The output is the number of new holes, or -1 if none will do.",
    examples: [
      ["Typical", blockShowcase],
      ["One straight way", blockStraight],
    ],
  },
];

export function findProblem(name: string): ContestProblem {
  const problem = PROBLEMS.find((own) => own.name === name);
  if (!problem) throw new Error(`there is no problem called “${name}”`);
  return problem;
}
