import type { PlacedProblem } from '../core/problem.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { readParsed, type Parser } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import { conventionFilesIn, conventionIn, type Convention, type ConventionText } from './convention.ts';

const CONVENTION: Parser<ConventionText> = {
  kind: 'conventions',
  load: async () => (await import('./parse.ts')).parseConvention,
};

export interface Conventions {
  conventions: Convention[];
  /** The convention files that could not be read. */
  unreadable: PlacedProblem[];
}

export async function readConventions(repository: Repository, snapshot: Snapshot): Promise<Conventions> {
  const entries = conventionFilesIn(snapshot);
  const parsedOf = await readParsed(repository, CONVENTION, entries);
  const found: Conventions = { conventions: [], unreadable: [] };
  for (const entry of entries) {
    const { value, problem } = parsedOf(entry);
    const convention = value && conventionIn(entry.path, value);
    if (convention) found.conventions.push(convention);
    if (problem) found.unreadable.push({ ...problem, path: entry.path });
  }
  return found;
}
