import { sectionNamed, type Section } from '../markdown/sections.ts';
import { Lines } from '../proposals/conflicts/exact.ts';
import { whyNotApplicable } from '../proposals/conflicts/freshness.ts';
import {
  deletesWhole,
  exactFor,
  exactForTarget,
  riskOf,
  type Proposal,
  type ExactChange,
  type Target,
} from '../proposals/proposal.ts';
import { targetsReaching } from '../proposals/targets.ts';
import { outcomesOf, type Candidate } from './outcomes.ts';

/** What happened to one shared path. A rename is a deletion of one path and a creation of another. */
export interface SharedEdit {
  path: string;
  action: 'edited' | 'created' | 'deleted' | 'renamed';
  /** The other name, in a rename. */
  other?: string;
  /** The lines before and after: none for a file that is absent, undefined for one that is not text. */
  before: readonly string[] | undefined;
  after: readonly string[] | undefined;
  /** The new mode of a file that may be run, if that changes. */
  mode?: string;
}

/** The mode of a document or a settings file means nothing. A script's decides whether it runs. */
export const mayBeRun = (path: string): boolean => !/\.(md[cx]?|markdown|txt|ya?ml|json|toml|cursorrules)$/i.test(path);

export type Coverage =
  | { by: 'exact' | 'prose'; proposals: Proposal[] }
  /** `near` holds the proposals that name the file, each with why it falls short. */
  | { by: 'nothing'; near: { proposal: Proposal; why: string }[] };

export interface CoverageContext {
  /** Whether the branch or a commit trailer names an initiative. */
  isNamed(proposal: Proposal): boolean;
  sectionsOf(lines: readonly string[]): Section[];
}

interface Grant {
  proposal: Proposal;
  section?: string;
  addOnly: boolean;
}

/** Decides whether authorised proposals, alone or together, allow an edit. Of two that would do, the earlier is credited. */
export function coverageOf(edit: SharedEdit, proposals: readonly Proposal[], context: CoverageContext): Coverage {
  const path = edit.path.normalize('NFC');
  const removed = edit.action === 'deleted' || edit.action === 'renamed';
  const near: { proposal: Proposal; why: string }[] = [];
  const exact: Candidate[] = [];
  const grants: Grant[] = [];
  for (const proposal of proposals) {
    const reaching = targetsReaching(proposal, path);
    // An old approval of a directory would otherwise be a key to every file in it.
    const targets = reaching.filter((target) => target.path === path || context.isNamed(proposal));
    const change = exactFor(proposal, path);
    const deletes = removed && change?.deletes && !whyNotApplicable(change, edit.before && new Lines(edit.before));
    if (deletes || (removed && targets.some(deletesWhole))) return { by: 'exact', proposals: [proposal] };
    const prose = targets.filter((target) => !deletesWhole(target) && !exactForTarget(proposal, { ...target, path }));
    const addOnly = prose.length > 0 && riskOf(proposal) === 'additive';
    if (change && !change.deletes) exact.push({ proposal, change });
    grants.push(...prose.map(({ section }) => ({ proposal, section, addOnly })));
    if (reaching.length > 0) near.push({ proposal, why: shortfall(proposal, targets, prose, addOnly, change) });
  }
  const allows = (some: Grant[]): Proposal[] => [...new Set(some.map(({ proposal }) => proposal))];
  const free = grants.filter(({ section, addOnly }) => section === undefined && !addOnly);
  if (edit.before && edit.after && !removed) {
    const { after } = edit;
    const onlyMode = exact.filter(({ change }) => change.hunks.length === 0 && change.mode === edit.mode).slice(0, 1);
    const { match, texts } =
      edit.mode !== undefined && edit.before.join('\n') === after.join('\n')
        ? { match: onlyMode, texts: [] }
        : outcomesOf(edit.before, after, exact, (lines) => context.sectionsOf(lines));
    const modeIsMade = edit.mode === undefined || match?.some(({ change }) => change.mode === edit.mode);
    if (match && modeIsMade) return { by: 'exact', proposals: match.map(({ proposal }) => proposal) };
    const fits = (some: Grant[]): boolean =>
      some.length > 0 && edit.mode === undefined && texts.some((lines) => isPermitted(lines, after, some, context));
    // The narrowest grants that suffice are the ones that the reviewer is asked about.
    const enough = [grants.filter(({ addOnly }) => addOnly), grants.filter((grant) => !free.includes(grant))].find(
      fits,
    );
    if (enough) return { by: 'prose', proposals: allows(enough) };
  }
  return free.length > 0 ? { by: 'prose', proposals: allows(free) } : { by: 'nothing', near };
}

function shortfall(
  proposal: Proposal,
  targets: Target[],
  prose: Target[],
  addOnly: boolean,
  change?: ExactChange,
): string {
  if (targets.length === 0) {
    return `names only a directory or glob, which counts on a branch that ends in "${proposal.slug}" or with the trailer "Initiative: ${proposal.slug}"`;
  }
  if (change?.deletes) return 'covers only deleting it, as its diff shows it';
  if (change) return `covers only its exact change${change.within ? ', inside its section' : ''}`;
  if (prose.length === 0) return 'covers only deleting it';
  const sections = prose.flatMap(({ section }) => (section === undefined ? [] : `"${section}"`));
  const scope = sections.length === prose.length ? `the section ${sections.join(' and ')}` : '';
  return addOnly ? `is additive, and covers only added lines${scope && ` in ${scope}`}` : `covers only ${scope}`;
}

/** Takes each granted section out of both texts. What is left must be the same, or only longer under an additive grant. */
function isPermitted(
  before: readonly string[],
  after: readonly string[],
  grants: readonly Grant[],
  context: CoverageContext,
): boolean {
  const [old, now] = [before, after].map((lines) => ({
    sections: grants.some(({ section }) => section !== undefined) ? context.sectionsOf(lines) : [],
    rest: lines.map((line) => line.trimEnd()),
  })) as [Side, Side];
  const cut = ({ sections, rest }: Side, name: string): string[] => {
    const section = sectionNamed(sections, name);
    const taken = section ? rest.slice(section.line - 1, section.end) : [];
    if (section) rest.fill('', section.line - 1, section.end);
    return taken;
  };
  for (const { section, addOnly } of grants.toSorted((a, b) => Number(a.addOnly) - Number(b.addOnly))) {
    if (section === undefined) continue;
    const [was, is] = [cut(old, section), cut(now, section)];
    if (addOnly && !onlyAdds(was, is)) return false;
  }
  return (
    onlyAdds(old.rest, now.rest) &&
    (grants.some(({ section }) => section === undefined) || onlyAdds(now.rest, old.rest))
  );
}

interface Side {
  sections: Section[];
  rest: string[];
}

/** Whether every line of `before` that is not blank is still in `after`, in order. */
function onlyAdds(before: readonly string[], after: readonly string[]): boolean {
  let next = 0;
  return before.every((line) => line === '' || (next = after.indexOf(line, next) + 1) > 0);
}

/** The first line of the new text that differs from the old. */
export function firstChangedLine({ before, after }: SharedEdit): number | undefined {
  if (!before || !after || after.length === 0) return undefined;
  const index = after.findIndex((line, at) => line !== before[at]);
  return index < 0 ? after.length : index + 1;
}
