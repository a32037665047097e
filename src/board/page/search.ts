// The one search. Each row of the page says what it is about, and is shown if that has every word.
import { overlaps } from '../../coordination/overlap.ts';
import { once, unique } from '../../core/collections.ts';
import { parentsOf } from '../../core/paths.ts';

/** What a row is about. */
export interface Subject {
  /** A word may be any part of these. */
  texts?: readonly (string | null | undefined)[];
  /** Files, folders and globs. A word may also be a file that lies in one. */
  paths?: readonly string[];
}

export type Search = (...subjects: Subject[]) => boolean;

const lower = (text: string): string => text.normalize('NFC').toLowerCase();

/** Takes a path as it is pasted from a terminal or an editor: `./src\app.ts:12`. */
const wordsOf = (query: string): string[] =>
  lower(query)
    .split(/\s+/)
    .map((word) => word.replaceAll('\\', '/').replace(/^\.\/(?=.)|(?<=\.\w+)(:\d+)+$/g, ''))
    .filter(Boolean);

/** Whether a folder or glob holds a file that a word names, by its whole path or by the end of a known one. */
function holderOf(word: string, known: () => string[]): (path: string) => boolean {
  if (!/[./]/.test(word)) return () => false;
  const files = [word, ...known().filter((path) => path.endsWith(`/${word}`))];
  const folders = new Set(files.flatMap(parentsOf));
  return (path) =>
    path.includes('*')
      ? files.some((file) =>
          overlaps({ name: path, key: `/${path}`, kind: 'glob' }, { name: file, key: `/${file}`, kind: 'file' }),
        )
      : folders.has(path.replace(/\/$/, ''));
}

/** Makes the search for each query. `knownPaths` are all that the page names. */
export function searcher(knownPaths: () => string[]): (query: string) => Search {
  const known = once(() => unique(knownPaths().map(lower)));
  const lowered = new WeakMap<Subject, { text: string; paths: string[] }>();
  const prepare = (subject: Subject): { text: string; paths: string[] } => {
    const { texts = [], paths = [] } = subject;
    const own = lowered.get(subject) ?? { text: lower([...texts, ...paths].join('\n')), paths: paths.map(lower) };
    lowered.set(subject, own);
    return own;
  };
  return (query) => {
    const words = wordsOf(query).map((word) => ({ word, liesIn: holderOf(word, known) }));
    return (...subjects) =>
      words.every(({ word, liesIn }) =>
        subjects.map(prepare).some(({ text, paths }) => text.includes(word) || paths.some(liesIn)),
      );
  };
}
