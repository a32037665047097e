import { ensure } from '../core/collections.ts';
import { within } from '../core/paths.ts';
import type { Entry, Snapshot } from '../core/snapshot.ts';
import type { Initiative } from './proposal.ts';

export const OPENSPEC_CHANGES = 'openspec/changes';
const ARCHIVE = '.archive';
const CHILDREN = 'sub-initiatives';

type Place = Pick<Initiative, 'slug' | 'path' | 'format' | 'inArchive'>;

/** The initiatives that hold a file, outermost first. `root` is the initiatives directory. */
export function placesOf(file: string, root: string): Place[] {
  if (within(file, root)) return initiativePlaces(file.slice(root.length + 1).split('/'), root);
  if (!within(file, OPENSPEC_CHANGES)) return [];
  const segments = file.split('/').slice(0, -1);
  const inArchive = segments[2] === 'archive';
  const depth = inArchive ? 4 : 3;
  const slug = segments[depth - 1];
  return slug && !slug.startsWith('.')
    ? [{ slug, path: segments.slice(0, depth).join('/'), format: 'openspec', inArchive }]
    : [];
}

function initiativePlaces(segments: string[], root: string): Place[] {
  const places: Place[] = [];
  let [path, slug, inArchive] = [root, '', false];
  for (let index = 0; ; index += 2) {
    if (segments[index] === ARCHIVE) [path, inArchive, index] = [`${path}/${ARCHIVE}`, true, index + 1];
    const name = segments[index];
    if (name === undefined || index === segments.length - 1 || name.startsWith('.')) return places;
    [path, slug] = [`${path}/${name}`, slug ? `${slug}/${name}` : name];
    places.push({ slug, path, format: 'initiative', inArchive });
    if (segments[index + 1] !== CHILDREN) return places;
    path += `/${CHILDREN}`;
  }
}

export const isProposalFile = (path: string): boolean => /\/proposal\.md$/i.test(path);

/** The directory of an initiative that is not archived. */
export const directoryOf = (slug: string, root: string): string => `${root}/${slug.split('/').join(`/${CHILDREN}/`)}`;

const ROLES: Record<Initiative['format'], Map<string, 'proposal' | 'plan' | 'activity'>> = {
  initiative: new Map([
    ['proposal.md', 'proposal'],
    ['plan.md', 'plan'],
    ['activity.md', 'activity'],
  ]),
  openspec: new Map([
    ['proposal.md', 'proposal'],
    ['tasks.md', 'plan'],
  ]),
};

/** Sorts files into the initiatives and OpenSpec changes that they belong to. */
export function initiativesIn(entries: readonly Entry[], root: string): Initiative[] {
  const found = new Map<string, Initiative>();
  let owner: Initiative | undefined;
  for (const entry of entries) {
    // An initiative's files come one after another, so most belong where the one before did.
    if (!owner || !within(entry.path, owner.path) || entry.path.startsWith(CHILDREN, owner.path.length + 1)) {
      owner = placesOf(entry.path, root)
        .map(({ slug, path, format, inArchive }) =>
          ensure(found, path, () => ({ slug, path, format, inArchive, files: { research: [], deltas: [] } })),
        )
        .at(-1);
    }
    if (!owner) continue;
    // Paths are in order, so of Plan.md and plan.md the second stays.
    const name = entry.path.slice(owner.path.length + 1).toLowerCase();
    const role = ROLES[owner.format].get(name);
    if (role) owner.files[role] = entry;
    else if (owner.format === 'initiative' && /^research\/(.*\/)?[^./][^/]*$/.test(name))
      owner.files.research.push(entry);
    else if (owner.format === 'openspec' && /^specs\/.+\/spec\.md$/.test(name)) owner.files.deltas.push(entry);
  }
  return [...found.values()];
}

export const discover = (snapshot: Snapshot, root: string): Initiative[] =>
  initiativesIn(
    [...snapshot.list(root), ...(within(OPENSPEC_CHANGES, root) ? [] : snapshot.list(OPENSPEC_CHANGES))],
    root,
  );
