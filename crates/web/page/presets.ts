// Well-known games. Each board can be solved.

import type { Rules } from "../engine/api.ts";

export interface Preset {
  name: string;
  board: string;
  rules: Rules;
}

export const CLASSIC: Preset = {
  name: "Classic",
  board: "01010/11011/01010/00100/01110",
  rules: {},
};

export const PRESETS: Preset[] = [
  CLASSIC,
  { name: "Three states", board: "11000/10200/02220/00201/00011", rules: { states: 3 } },
  { name: "4×4 torus", board: "1101/1010/0111/1010", rules: { torus: true } },
  { name: "Knight’s moves", board: "11010/10101/01100/10001/01010", rules: { pattern: "knight" } },
  { name: "Row and column", board: "1101/1000/0111/1010", rules: { pattern: "row-column" } },
  {
    name: "Hexagon",
    board: "__1_1_0__/_1_0_1_0_/0_1_1_1_0/_0_1_0_1_/__0_1_1__",
    rules: { pattern: "hex" },
  },
  {
    name: "Ring of cubes",
    board: "[0312] (3,0,1) (0,1,2) (1,2,3) (2,3,0)",
    rules: { states: 4, goal: "uniform" },
  },
  {
    name: "Cubes in a row",
    board: "[0312] (0,1) (0,1,2) (1,2,3) (2,3)",
    rules: { states: 4, goal: "uniform" },
  },
  {
    name: "Rings",
    board: "352",
    rules: {
      states: 8,
      twoWay: true,
      buttons: ",outer,middle,inner\nleft,1,1,0\ncentre,0,2,1\nright,-1,0,1",
    },
  },
  {
    name: "Levers and doors",
    board: "shut open shut shut",
    rules: {
      labels: "shut,open",
      goal: "open",
      buttons: "red: A, B\ngreen: A, B, C\nblue: B, C, D\nwhite: C, D",
    },
  },
  { name: "Clocks", board: "3 6 12/9 12 6/3 3 9", rules: { labels: "12,3,6,9" } },
  {
    name: "Sliders",
    board: "162",
    rules: {
      states: 7,
      goal: 3,
      twoWay: true,
      noWrap: true,
      buttons: "first: A, B -1\nsecond: B, C\nthird: C",
    },
  },
  { name: "Lit only", board: CLASSIC.board, rules: { litOnly: true } },
];
