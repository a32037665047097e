import type { FileChange } from '../core/snapshot.ts';
import type { Layer } from './reviews.ts';

/** A layer of a stack knows its files by their old names, and answers for them too under those that the base has given them. */
export function withLandedNames({ name, files, reviews }: Layer, onBase: readonly FileChange[]): Layer {
  const renamed = new Map(onBase.map(({ before, after }) => [before?.path, after?.path]));
  const bothNames = (paths: Iterable<string>): string[] => [
    ...new Set([...paths].flatMap((path) => [path, renamed.get(path) ?? path])),
  ];
  const sinceReview = [...reviews.sinceReview].map(
    ([login, since]) =>
      [login, typeof since === 'string' ? since : { ...since, changed: bothNames(since.changed) }] as const,
  );
  return { name, files: new Set(bothNames(files)), reviews: { ...reviews, sinceReview: new Map(sinceReview) } };
}
