import { posix } from 'node:path';
import { AGENTS } from '../agents/index.ts';
import { digest } from '../core/hash.ts';
import { shellWord } from '../core/text.ts';
import { GUARD_SETTINGS } from '../policy/defaults.ts';
import { COPY_PATH, POLICY_PATH } from '../policy/policy.ts';
import type { SharedFiles } from '../policy/shared.ts';
import type { Catalog } from '../proposals/catalog.ts';
import { exactFor, isOpen } from '../proposals/proposal.ts';
import { targetsReaching } from '../proposals/targets.ts';
import type { Coverage, SharedEdit } from './coverage.ts';
import type { Transition } from './decisions.ts';

/** How a direct edit came about, where that is not by somebody's writing it. */
export interface Origin {
  /** `displaced`: it has a proposal's new lines at another place, as when a conflict is resolved by keeping both sides. */
  kind: 'revert' | 'displaced';
  slug: string;
}

/** Whether a change deletes an integrated proposal or opens it again, as reverting its landing does. */
export const isReopened = ({ before, after }: Transition): boolean =>
  before?.proposal.status === 'integrated' && (!after || isOpen(after.proposal));

export function originOf(edit: SharedEdit, coverage: Coverage, reopened: readonly Transition[]): Origin | undefined {
  if (coverage.by !== 'nothing') return undefined;
  const undone = reopened.find(({ before }) => before && targetsReaching(before.proposal, edit.path).length > 0);
  if (undone?.before) return { kind: 'revert', slug: undone.before.proposal.slug };
  const old = new Set(coverage.near.length > 0 ? edit.before : []);
  const added = new Set(coverage.near.length > 0 ? edit.after?.filter((line) => !old.has(line)) : []);
  const moved = coverage.near.find(({ proposal }) => {
    const lines = exactFor(proposal, edit.path.normalize('NFC'))?.hunks.flat() ?? [];
    const own = new Set(lines.flatMap(([mark, text]) => (mark === '+' && !old.has(text) ? text : [])));
    return own.size > 0 && own.size === added.size && [...own].every((line) => added.has(line));
  });
  return moved && { kind: 'displaced', slug: moved.proposal.slug };
}

/** The digest keeps apart the proposals of agents that edit one file on different branches. */
export function freeSlug(edits: readonly SharedEdit[], origin: Origin | undefined, catalog: Catalog): string {
  const [first] = edits;
  const verb = { edited: 'update', created: 'add', deleted: 'delete', renamed: 'move' }[first?.action ?? 'edited'];
  const name = origin?.kind === 'revert' ? `revert ${origin.slug}` : `${verb} ${posix.parse(first?.path ?? '').name}`;
  const stem = (name.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-').slice(0, 60);
  let seed = JSON.stringify(edits.map(({ path, after }) => [path, after]));
  for (;;) {
    const slug = `${stem}-${(seed = digest(seed)).slice(0, 4)}`;
    if (catalog.named(slug).length === 0) return slug;
  }
}

const HOOK_SETTINGS = /^(\.(husky|lefthook)\/|(\.|\.config\/)?lefthook[^/]*$|\.pre-commit-config\.yaml$)/i;

/** Whether a file runs the guard, the hooks or the Action, so that a branch's own version counts before any review. */
export const runsChecks = (path: string, shared: SharedFiles): boolean =>
  (shared.isGate(path) && path !== POLICY_PATH && path !== COPY_PATH) ||
  GUARD_SETTINGS.includes(path.toLowerCase()) ||
  HOOK_SETTINGS.test(path) ||
  (/\.(json|toml)$/i.test(path) && Object.values(AGENTS).some(({ signs }) => signs.includes(posix.dirname(path))));

/** How to turn a change's direct edits into a proposal. */
export interface WayForward {
  slug: string;
  /** One review can approve the proposal and its changes together. */
  submit: boolean;
  onDefaultBranch: boolean;
  /** The proposal for these files that the branch has submitted, and that can take the edits in. */
  amends?: string;
}

/** `isKept` says that the edit is one that the guard refused, and keeps under the slug. */
export function proposeCommand({ slug, submit, onDefaultBranch, amends }: WayForward, isKept = false): string {
  const start = submit && onDefaultBranch ? `git switch -c ${slug} && ` : '';
  return amends === undefined
    ? `${start}governance propose ${slug}${submit ? ' --submit' : ''}`
    : `${start}governance propose ${shellWord(amends)} --amend${isKept ? ` --kept ${slug}` : ''}`;
}
