// What the package takes and gives. The results are what `lights-out --json` prints. A grid there is
// one string for each row: its digits, or its numbers with spaces if they may pass 9.

/** A board of up to 100×100 as rows of states, counted from 0. A missing cell is null. */
export type Cells = readonly (readonly (number | null)[])[];

export interface Warnings {
  /** Gets what the command line prints to standard error. The default is `console.warn`. */
  onWarning?: (message: string) => void;
}

/** Presses of one button. */
export interface Step {
  /** It counts all buttons from 0, in reading order. */
  button: number;
  name: string;
  /** It is negative for presses backwards. */
  times: number;
}

interface Common {
  /** With two states, a solvable board has 2 to this power plans for each goal. */
  nullity?: number;
  /** The names of the lights in order, from `graph` or `buttons`. */
  names?: string[];
  /** With a size for each light, the number modulo which a witness is summed. */
  modulus?: number;
}

export interface Solved extends Common {
  solvable: true;
  count: number;
  /** Whether the count and the choice among ties are both proven. */
  optimal: boolean;
  presses: string[];
  /** With `costs`, the total. */
  cost?: number;
  /** The presses in order: with `steps`, or where digits can't show the plan. */
  steps?: Step[];
  /** No plan has fewer presses, or with `costs` a lower cost. */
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

/** A search of all that can be reached found no plan. */
export interface Searched extends Common {
  solvable: false;
  /** The number of positions, or for counters of cases. */
  searched: number;
}

/** The search ended with neither a plan nor a proof that there is none. */
export interface Unknown extends Common {
  solvable: null;
  lower_bound: number;
  stop: string;
}

/** The results with `noWrap`, `litOnly` or `counters`. */
export type SearchResult = Solution | Searched | Unknown;

export interface Level {
  /** `solve` reads it back under the same rules. */
  board: string;
  par: number;
  presses: string[];
  /** Where digits can't show the plan. */
  steps?: Step[];
  /** The number of shortest plans, as a decimal string, unless the order of presses matters. */
  ties?: string;
  /** Whether greedy play solves it. If time ends first, this, `ties` and `chase` are left out. */
  greedy?: boolean;
  /** Whether one pass of light chasing solves it, where chasing applies. */
  chase?: boolean;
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
