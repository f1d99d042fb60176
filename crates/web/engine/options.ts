// The options of ../src/options.rs. The package exports these types.

/** The rules, named as the flags are. A flag that names a file takes that file's text. */
export interface Rules {
  /** From 2 to 256, or one for each light, as in "4,6,12". */
  states?: number | string;
  /** Words for the states, as in "12,3,6,9". */
  labels?: string;
  /** Lines such as "first: outer +2, inner -1", or a table. */
  buttons?: string;
  twoWay?: boolean;
  noWrap?: boolean;
  litOnly?: boolean;
  counters?: boolean;
  costs?: string;
  locked?: string;
  symbols?: string;
  torus?: boolean;
  /** plus, x, square, knight, row-column, hex, or a stencil such as 010/101/010. */
  pattern?: string;
  graph?: string;
  subtract?: boolean;
  /** off, on, uniform, a state, or a position such as "010/111/010". */
  goal?: string | number;
  goalSymbol?: string;
  goalBoard?: string;
  /** Such as "5x5". */
  shape?: string | number;
  /** off, on, or a state. The text must then be empty. */
  fill?: string | number;
}

export interface Limits {
  /** In seconds. The default is 60. */
  timeLimit?: number;
  /** In megabytes. The default is 500. */
  memoryLimit?: number;
  /** It is accepted, but WebAssembly runs on one thread. */
  threads?: number;
}

export interface SolveOptions extends Rules, Limits {
  any?: boolean;
  all?: boolean;
  steps?: boolean;
  batch?: boolean;
  method?: "fast" | "textbook";
}

export interface LevelOptions extends Rules, Limits {
  /** A number, or a range such as "3..15". */
  par: number | string;
  count?: number;
  /** A seed above 2⁵³ must be a bigint or a decimal string. */
  seed?: number | bigint | string;
  /** For a single par: leaves out the first levels of the seed's series, which never repeats. */
  skip?: number;
  symmetric?: boolean;
  /** Only levels with one shortest plan. */
  unique?: boolean;
  /** Only levels that neither greedy play nor one pass of light chasing solves. */
  noShortcut?: boolean;
}
