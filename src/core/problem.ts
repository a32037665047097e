/** Something wrong at a place in one file. */
export interface Problem {
  line: number;
  message: string;
  fix: string;
}

/** The outcome of reading a file: its facts, or why there are none. */
export type Parsed<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Problem };

/** Thrown by parsers, and turned into a `Parsed` by `attempt`. */
export class Unreadable extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export function attempt<T>(parse: () => T): Parsed<T> {
  try {
    return { value: parse() };
  } catch (error) {
    if (error instanceof Unreadable) return { problem: error.problem };
    throw error;
  }
}

export type PlacedProblem = Problem & { path: string };

/** Something that could not be found out, where that affects only advice. */
export type Gap = Omit<PlacedProblem, 'line'>;
