// What `lights-out --json` prints. A grid is one string of digits for each row.

interface Common {
  /** With two states, a solvable board has 2 to this power plans for each goal. */
  nullity?: number;
  /** With `graph`, the vertices in order. */
  names?: string[];
}

export interface Solved extends Common {
  solvable: true;
  count: number;
  /** Whether the count and the choice among ties are both proven. */
  optimal: boolean;
  presses: string[];
  /** No plan has fewer presses. */
  lower_bound: number;
  /** Why the search ended, if the plan is not optimal. */
  stop?: string;
  /** With `all`, the number of plans that have so few presses. Above 2⁵³ it is a decimal string. */
  ties?: number | string | null;
  /** With `all`, the first of those plans. */
  plans?: string[][];
}

export interface Unsolvable extends Common {
  solvable: false;
  /** A weight for each cell. No press changes the weighted sum, and the goal has another. */
  witness: string[];
}

export type Solution = Solved | Unsolvable;

export interface Level {
  /** `solve` reads it back under the same rules. */
  board: string;
  par: number;
  presses: string[];
}

/** The counts are decimal strings. */
export interface Analysis {
  positions: string;
  solvable_positions: string;
  plans_each: string;
  quiet: string[][];
  quiet_left_out?: number;
  /** The number of positions of each par from 0, or null if that is out of reach. */
  by_par: string[] | null;
  hardest: { board: string; par: number; upper_bound: number };
}
