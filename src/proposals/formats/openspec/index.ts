import type { Parser } from '../../../git/parsed-files.ts';
import { progressOf, type Evidence } from '../../lifecycle.ts';
import { OUTLINE } from '../../parsers.ts';
import { BLANK_HEADER, type Initiative, type Proposal } from '../../proposal.ts';
import type { Format } from '../format.ts';
import type { Delta } from './delta.ts';

const DELTA: Parser<Delta> = { kind: 'deltas', load: async () => (await import('./delta.ts')).parseDelta };
const PLACE = /^openspec\/changes\/(?:(archive\/)|(?!archive\/))([^./][^/]*)(?=\/)/;
const ROLES = new Map(Object.entries({ 'proposal.md': 'proposal', 'tasks.md': 'plan' } as const));

const openFiles = ({ inArchive, files }: Initiative): Initiative['files'] => (inArchive ? { others: [] } : files);
const deltasOf = (change: Initiative): Initiative['files']['others'] => openFiles(change).others;

export const openspec: Format = {
  id: 'openspec',
  name: 'OpenSpec',
  recordsApproval: false,
  foldersIn: () => ['openspec/changes'],
  placesOf(file) {
    const [path, archive, slug] = PLACE.exec(file) ?? [];
    const formerSlug = archive && slug?.replace(/^\d{4}-\d\d-\d\d-/, '');
    return path && slug ? [{ slug, formerSlug, path, format: openspec, inArchive: archive !== undefined }] : [];
  },
  roleOf: (name) => ROLES.get(name) ?? (/^specs\/.+\/spec\.md$/.test(name) ? 'others' : undefined),
  declaring: /^(proposal|specs\/.+\/spec)\.md$/i,
  textParser: DELTA,
  fixes: {
    conflict: () => 'Merge the two versions into one change, or archive one first and rewrite the other on top of it.',
    stale: () => 'Rewrite it here from the requirement as the spec has it now.',
  },

  async readProposals(read, changes) {
    const deltaOf = await read(DELTA, changes.flatMap(deltasOf));
    return changes.map((change): Initiative | Proposal => {
      if (change.inArchive) return change;
      const { others: deltas, proposal } = change.files;
      const targets = deltas.flatMap((entry) => {
        const path = `openspec${entry.path.slice(change.path.length)}`;
        return (deltaOf(entry)?.requirements ?? []).map((one) => ({ ...one, path, file: entry.path }));
      });
      const file = proposal?.path ?? `${change.path}/proposal.md`;
      return { ...change, ...BLANK_HEADER, targets, file, declaredIn: deltas, exact: [] };
    });
  },

  async readEvidence(read, changes) {
    const texts = changes.map(openFiles).flatMap(({ proposal, plan }) => [proposal, plan]);
    const [deltaOf, outlineOf] = [await read(DELTA, changes.flatMap(deltasOf)), await read(OUTLINE, texts)];
    return changes.map((initiative) => {
      const { proposal, plan, others } = openFiles(initiative);
      const unreadable: Evidence['unreadable'] = [];
      for (const delta of others) deltaOf(delta, unreadable);
      return { initiative, unreadable, body: outlineOf(proposal, unreadable), plan: outlineOf(plan, unreadable) };
    });
  },

  /** OpenSpec records no approval, so its tasks are all the evidence there is. */
  standingOf({ initiative: { path, files }, body, plan }) {
    if (plan?.tasks.done) {
      const archive = 'Review the finished work, then archive the change with OpenSpec.';
      const boxes = progressOf(plan.tasks, 'tasks.md');
      return plan.tasks.done === plan.tasks.total ? ['ready-to-integrate', archive, boxes] : ['in-flight', null, boxes];
    }
    if (!files.proposal) return ['needs-proposal', `Write ${path}/proposal.md.`, 'there is no proposal.md'];
    return body?.filled === false
      ? ['needs-proposal', `Fill in Proposed Changes in ${files.proposal.path}.`, 'proposal.md is not filled in']
      : ['needs-review', `Review ${path}/proposal.md.`, `proposal.md ${body ? 'has content' : 'cannot be read'}`];
  },
};
