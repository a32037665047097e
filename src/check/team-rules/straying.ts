import { isLockFile } from '../../core/lock-files.ts';
import { listOf } from '../../core/text.ts';
import type { Proposal } from '../../proposals/proposal.ts';
import { reaches } from '../../proposals/targets.ts';
import type { Draft } from '../rule.ts';
import { MOST_FILES } from './scopes.ts';

/** Files that a change touches outside the targets of the initiatives that it names. */
export interface Straying {
  proposals: Pick<Proposal, 'slug' | 'file'>[];
  files: string[];
}

/** An initiative without targets has promised nothing, and a lock file follows its manifest. */
export function strayingOf(named: readonly Proposal[], touched: readonly string[]): Straying | undefined {
  const proposals = named.filter(({ format, inArchive }) => format.recordsApproval && !inArchive);
  if (proposals.length === 0 || proposals.some(({ targets }) => targets.length === 0)) return undefined;
  const targets = proposals.flatMap((proposal) => proposal.targets);
  const files = touched.filter((path) => !isLockFile(path) && !targets.some((target) => reaches(target, path)));
  return files.length > 0 ? { proposals, files } : undefined;
}

export function strayingDraft({ proposals, files }: Straying): Draft {
  const [path = '', ...others] = files;
  const many = files.length > 1;
  return {
    path,
    key: 'outside',
    always: true,
    related: [...others.slice(0, MOST_FILES), ...proposals.map(({ file }) => file)].map((file) => ({ path: file })),
    message: `This change names ${listOf(proposals.map(({ slug }) => slug))}, and touches ${listOf(files, { most: 8 })}, which ${many ? 'are' : 'is'} not among the targets.`,
    fix: `Move ${many ? 'them' : 'it'} to another change, or add ${many ? 'them' : 'it'} to the targets in ${proposals[0]?.file ?? ''}.`,
  };
}
