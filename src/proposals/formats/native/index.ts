import { within } from '../../../core/paths.ts';
import type { PlacedProblem } from '../../../core/problem.ts';
import type { Entry } from '../../../core/snapshot.ts';
import { shellWord } from '../../../core/text.ts';
import type { Parser } from '../../../git/parsed-files.ts';
import { exactChangesIn, proposesSomething } from '../../body.ts';
import type { Activity, Evidence } from '../../lifecycle.ts';
import { HEADER, OUTLINE } from '../../parsers.ts';
import {
  BLANK_HEADER,
  isAuthorised,
  isOpen,
  isProposal,
  type Initiative,
  type Place,
  type Proposal,
} from '../../proposal.ts';
import type { Format } from '../format.ts';
import { standingOf } from './stage.ts';

const ARCHIVE = '.archive';
const CHILDREN = 'sub-initiatives';

const ACTIVITY: Parser<Activity> = {
  kind: 'activities',
  load: async () => (await import('./activity.ts')).parseActivity,
};

const DIFFS: Parser<Pick<Proposal, 'exact' | 'strayDiff'>> = {
  kind: 'diffs',
  async load() {
    const [headerOf, outlineOf] = [await HEADER.load(), await OUTLINE.load()];
    return (text) => exactChangesIn(outlineOf(text), headerOf(text).targets);
  },
};

function placesOf(file: string, root: string): Place[] {
  const segments = within(file, root) ? file.slice(root.length + 1).split('/') : [];
  const places: Place[] = [];
  let [path, slug, inArchive] = [root, '', false];
  for (let index = 0; ; index += 2) {
    if (segments[index] === ARCHIVE) [path, inArchive, index] = [`${path}/${ARCHIVE}`, true, index + 1];
    const name = segments[index];
    if (name === undefined || index === segments.length - 1 || name.startsWith('.')) return places;
    [path, slug] = [`${path}/${name}`, slug ? `${slug}/${name}` : name];
    places.push({ slug, path, format: native, inArchive });
    if (segments[index + 1] !== CHILDREN) return places;
    path += `/${CHILDREN}`;
  }
}

/** The directory of an initiative that is not archived. */
export const directoryOf = (slug: string, root: string): string => `${root}/${slug.split('/').join(`/${CHILDREN}/`)}`;

const ROLES = new Map((['proposal', 'plan', 'activity'] as const).map((role) => [`${role}.md`, role]));
const filesIfOpen = (one: Initiative): Initiative['files'] | undefined =>
  isProposal(one) && isOpen(one) ? one.files : undefined;
const planOf = (one: Initiative): Initiative['files']['plan'] =>
  isProposal(one) && isAuthorised(one) ? one.files.plan : undefined;

/** This tool's own format: a folder with a proposal.md for each initiative. */
export const native: Format = {
  id: 'initiative',
  name: 'Initiative',
  recordsApproval: true,
  describedIn: {
    files: ['proposal.md'],
    summary: ['Summary'],
    changes: ['Proposed Changes', 'Proposed Change', 'Proposed Approach'],
  },
  foldersIn: (_, root) => [root],
  placesOf,
  roleOf: (name) => ROLES.get(name) ?? (/^research\/(.*\/)?[^./][^/]*$/.test(name) ? 'others' : undefined),
  declaring: /^proposal\.md$/i,
  textParser: HEADER,
  standingOf,
  fixes: {
    conflict: (slug, rival = 'another proposal') =>
      `Rework one so that both can land, make one depend on the other, or run: governance decline ${shellWord(slug)} --reason ${shellWord(`It conflicts with ${rival}.`)}`,
    overlap: () => 'Review them together. Sections (path#Heading) or exact changes can show that they are independent.',
    stale: (slug) => `Read it again, update the proposal, then run: governance refresh ${shellWord(slug)}`,
  },

  async readProposals(read, initiatives, brief) {
    const entries = initiatives.map(({ files }) => files.proposal);
    const headerOf = await read(HEADER, entries);
    const diffFileOf = ({ files, inArchive }: Initiative): Entry | undefined => {
      const header = headerOf(files.proposal);
      return header?.hasDiff && (!brief || isOpen({ inArchive, status: header.status })) ? files.proposal : undefined;
    };
    const diffsOf = await read(DIFFS, initiatives.map(diffFileOf));
    return initiatives.map((initiative): Initiative | Proposal => {
      const entry = initiative.files.proposal;
      if (!entry) return initiative;
      const errors: PlacedProblem[] = [];
      const header = headerOf(entry, errors) ?? { ...BLANK_HEADER, errors };
      const { exact = [], strayDiff } = diffsOf(diffFileOf(initiative)) ?? {};
      // V8 is many times slower at adding to an object that starts with a spread.
      return { file: entry.path, declaredIn: [entry], exact, strayDiff, ...initiative, ...header };
    });
  },

  async readEvidence(read, initiatives) {
    const outlines = initiatives.flatMap((one) => [filesIfOpen(one)?.proposal, planOf(one)]);
    const activities = initiatives.map((one) => filesIfOpen(one)?.activity);
    const [outlineOf, activityOf] = await Promise.all([read(OUTLINE, outlines), read(ACTIVITY, activities)]);
    const notes = initiatives.map((one) => {
      const body = outlineOf(filesIfOpen(one)?.proposal);
      const early = isProposal(one) ? one.status === 'pending' && body && !proposesSomething(body) : !one.inArchive;
      return early ? one.files.others : [];
    });
    const noteOf = await read(OUTLINE, notes.flat());
    return initiatives.map((initiative, index): Evidence => {
      const [unreadable, bodyProblems]: [PlacedProblem[], PlacedProblem[]] = [[], []];
      const body = outlineOf(filesIfOpen(initiative)?.proposal, bodyProblems);
      const [plan, activity] = [outlineOf(planOf(initiative), unreadable), activityOf(activities[index], unreadable)];
      // A picture or a large data file cannot be outlined, and is research all the same.
      const research = notes[index]?.filter((note) => noteOf(note)?.filled ?? true).length;
      return { initiative, unreadable, body, bodyProblem: bodyProblems[0], plan, activity, research };
    });
  },
};
