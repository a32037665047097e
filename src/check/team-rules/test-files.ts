import { present } from '../../core/collections.ts';
import { isLockFile } from '../../core/lock-files.ts';
import { touchedPaths, type Entry, type FileChange } from '../../core/snapshot.ts';
import { listOf, plural } from '../../core/text.ts';
import { comparable } from '../../policy/patterns.ts';
import { picksName } from '../../policy/rules/globs.ts';
import { matches } from '../../policy/rules/patterns.ts';
import { PICKING, hasAny, type Clause, type FileKey, type Pattern } from '../../policy/rules/team-rule.ts';
import { diffKey, type LineDiff, type RuleFacts } from './facts.ts';
import { NO, joined, waiting, type Hit, type Outcome } from './outcome.ts';
import { does } from './words.ts';

const names = new WeakMap<Entry, string>();

/** Every rule asks about every file, so a name is made comparable once. */
function isPicked(globs: readonly string[] | undefined, entry: Entry | undefined): boolean {
  if (!globs || !entry) return false;
  if (!names.has(entry)) names.set(entry, comparable(entry.path));
  return picksName(globs, names.get(entry) as string);
}

/** The names under which a key sees a change. A rename adds one file and deletes another. */
function sidesOf(key: FileKey, { before, after }: FileChange): Entry[] {
  const same = before?.path === after?.path;
  if (key === 'added' || key === 'deleted') return same ? [] : [key === 'added' ? after : before].filter(present);
  return (same ? [after] : [after, before]).filter(present);
}

/** A change with only the sides that count. A file that is moved in from elsewhere is new, with all of its lines. */
const narrowed = (
  changes: readonly FileChange[],
  counts: (entry: Entry, change: FileChange) => boolean,
): FileChange[] =>
  changes.flatMap((change) => {
    const [before, after] = [change.before, change.after].map((entry) =>
      entry && counts(entry, change) ? entry : undefined,
    );
    return before || after ? { before, after } : [];
  });

/** The files that a map's globs pick, or all where it has none. */
function pickedBy(clause: Clause, changes: readonly FileChange[]): readonly FileChange[] {
  if (!hasAny(clause, PICKING)) return changes;
  return narrowed(changes, (entry, change) =>
    PICKING.some(
      (key) => isPicked(clause[key], entry) && sidesOf(key, change).some((side) => isPicked(clause[key], side)),
    ),
  );
}

/** Tests one key about files, on the change as it is now. */
export function testFiles(key: FileKey, clause: Clause, facts: RuleFacts): Outcome {
  const { changes } = facts;
  if (key === 'content') return testContent(clause.content ?? [], pickedBy(clause, changes), facts);
  if (key === 'lines_over' || key === 'files_over')
    return testSize(key, clause[key] ?? 0, pickedBy(clause, changes), facts);
  const globs = clause[key];
  if (key === 'only') {
    const holds = changes.every((change) => sidesOf(key, change).every((entry) => isPicked(globs, entry)));
    return holds ? { holds, found: [does([{ only: globs }])], files: [...touchedPaths(changes)] } : NO;
  }
  const picked = new Set<string>();
  for (const change of changes) {
    if (
      !isPicked(globs, change.after) &&
      (change.before?.path === change.after?.path || !isPicked(globs, change.before))
    )
      continue;
    for (const entry of sidesOf(key, change)) if (isPicked(globs, entry)) picked.add(entry.path);
  }
  if (picked.size === 0) return NO;
  // The keys that look inside these files say more about them.
  if (hasAny(clause, ['content', 'lines_over', 'files_over'])) return { holds: true };
  const files = [...picked];
  return {
    holds: true,
    files,
    found: [`${{ paths: 'touches', added: 'adds', deleted: 'deletes' }[key]} ${listOf(files)}`],
  };
}

/** Calls `test` with the lines of each file, once all have been read. What is not found may lie in one that cannot be. */
function withLines(
  files: readonly FileChange[],
  { diffs }: RuleFacts,
  test: (read: (LineDiff & { path: string })[]) => Outcome,
): Outcome {
  const unread = files.filter((file) => !diffs?.has(diffKey(file)));
  if (unread.length > 0) return { ...waiting('diffs'), unread };
  const read = files.map((file) => ({
    ...(diffs?.get(diffKey(file)) as LineDiff),
    path: (file.after ?? file.before)?.path ?? '',
  }));
  const outcome = test(read);
  const obstacles = read.flatMap(({ path, unreadable }) =>
    unreadable === undefined
      ? []
      : {
          path,
          message: `${path} ${unreadable}.`,
          fix: `Leave the file out, or have the rule's "paths" take it out with "!${path}".`,
        },
  );
  if (obstacles.length === 0 || outcome.holds === undefined) return outcome;
  const unseen = obstacles.map(({ path }) => path);
  return outcome.holds
    ? joined(true, [outcome, { holds: true, files: unseen }])
    : { ...waiting('unreadable'), obstacles };
}

function testContent(patterns: Pattern[], picked: readonly FileChange[], facts: RuleFacts): Outcome {
  return withLines(
    picked.filter(({ after }) => after),
    facts,
    (read) => {
      const hits: Hit[] = [];
      for (const { path, added } of read) {
        for (const { line, text } of added) {
          const matched = matches(patterns, text, facts.engine);
          if (matched === undefined) return waiting('engine');
          if (matched) hits.push({ path, line, text });
        }
      }
      if (hits.length === 0) return NO;
      return {
        holds: true,
        hits,
        files: [...new Set(hits.map(({ path }) => path))],
        found: [does([{ content: patterns }])],
      };
    },
  );
}

function testSize(
  key: 'lines_over' | 'files_over',
  most: number,
  picked: readonly FileChange[],
  facts: RuleFacts,
): Outcome {
  if (picked.length <= (key === 'files_over' ? most : 0)) return NO;
  const { generated } = facts;
  if (!generated) return waiting('generated');
  const written = narrowed(picked, ({ path }) => !isLockFile(path) && !generated.has(path));
  const over = (count: number, unit: string): Outcome =>
    count > most
      ? { holds: true, files: [...touchedPaths(picked)], found: [`edits ${plural(count, unit)} (more than ${most})`] }
      : NO;
  if (key === 'files_over') return over(written.length, 'file');
  return withLines(written, facts, (read) =>
    over(
      read.reduce((sum, { added, removed }) => sum + added.length + removed, 0),
      'line',
    ),
  );
}
