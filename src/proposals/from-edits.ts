import { digestLines } from '../core/hash.ts';
import type { Risk } from '../core/report.ts';
import { listOf, normalize } from '../core/text.ts';
import { ABSENT } from './conflicts/freshness.ts';
import type { Draft } from './template.ts';
import { diffLines, type FileVersion } from './write-diff.ts';

/** A version is undefined where there is no file. */
export interface FileEdit {
  path: string;
  before?: FileVersion;
  after?: FileVersion;
}

type Given = Pick<Draft, 'slug' | 'created' | 'dependencies' | 'commit' | 'summary' | 'rationale'> & { risk?: Risk };

const VERBS = { create: 'add', modify: 'change', delete: 'delete' };

const quoted = (path: string): string => (/^[a-z\d./-]+$/i.test(path) ? path : `\`${path}\``);

/** Words that cannot open a heading, a fence or a comment, and so stay in their own section. */
const asProse = (text: string | undefined): string | undefined =>
  normalize(text ?? '')
    .replace(/^([\s>*+\d.)-]*?)(#|```|~~~|<|=+\s*$|-+\s*$)/gm, '$1\\$2')
    .trim() || undefined;

export const DELETE_FILE = 'Delete this file.';

export function defaultSummary(targets: Draft['targets']): string {
  const doings = listOf(targets.map(({ op, path }) => `${VERBS[op]} ${quoted(path)}`));
  return `${doings.replace(/^./, (letter) => letter.toUpperCase())}.`;
}

function changeOf({ path, before, after }: FileEdit): string {
  if (!after) return `### ${quoted(path)}\n\n${DELETE_FILE}`;
  const diff = diffLines(before, after).join('\n');
  const fence = '`'.repeat((diff.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `### ${quoted(path)}\n\n${fence}diff\n${diff}\n${fence}`;
}

/** A complete proposal that spells out some edits exactly. */
export function draftOf(edits: readonly FileEdit[], given: Given): Draft {
  const targets = edits.map(({ path, before, after }): Draft['targets'][number] => ({
    path: path.normalize('NFC'),
    op: !after ? 'delete' : before ? 'modify' : 'create',
    pin: before ? digestLines(normalize(before.text).split('\n')) : ABSENT,
  }));
  return {
    ...given,
    targets,
    summary: asProse(given.summary) ?? defaultSummary(targets),
    changes: edits.map(changeOf).join('\n\n'),
    rationale: asProse(given.rationale) ?? 'The author gave none beyond the summary.',
  };
}
