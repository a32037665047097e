import path from 'node:path';
import type { Fields } from '../fields.ts';
import { nameOf, type UsageFormat } from './record.ts';

/** Usage records that are metered as one: a file, and a folder in which subagents have theirs. */
export interface UsageSource {
  /** The same at every hook call that leads to these records. */
  key: string;
  format: UsageFormat;
  file: string;
  subagents?: string;
  /** For a client that writes late: the file is whole, as of this call, once it has a line from this time. */
  wholeAt?: number;
}

/** Finds the records from a hook's input. `home` is the user's home folder. */
export type Locate = (payload: Fields, env: Partial<Record<string, string>>, home: string) => UsageSource[];

export const pathsIn = (...values: unknown[]): string[] =>
  values.filter((value): value is string => typeof value === 'string' && path.isAbsolute(value));

/** It becomes part of a path. */
export const sessionOf = (value: unknown): string | undefined =>
  nameOf(value)?.includes('/') ? undefined : nameOf(value);
