import fs from 'node:fs';
import path from 'node:path';
import { rules } from '../../../rules/index.ts';
import { findInitiative } from '../../check/commands/views.ts';
import { readFacts } from '../../check/read-facts.ts';
import type { WriteOptions } from '../../coordination/commands/write-files.ts';
import { CannotRun, Refusal } from '../../core/errors.ts';
import { MAX_BYTES } from '../../core/limits.ts';
import { nearest } from '../../core/nearest.ts';
import { within } from '../../core/paths.ts';
import type { Finding, Operation, Risk } from '../../core/report.ts';
import { listOf, shellWord } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { ON_DISK } from '../../git/trees.ts';
import { refuseLinks, statOf } from '../../git/writes.ts';
import { sectionsNamed } from '../../markdown/sections.ts';
import { ABSENT } from '../conflicts/freshness.ts';
import { directoryOf } from '../formats/native/index.ts';
import { isOpen, targetName, type Target } from '../proposal.ts';
import { contentAt, readSections, readVersions } from '../read-versions.ts';
import { parseTarget, type TargetSpec } from '../targets.ts';
import { proposalText, type Draft } from '../template.ts';
import {
  editableProposal,
  refuseOutside,
  verify,
  withEditSession,
  withValues,
  type Assignment,
  type EditSession,
} from './edit-session.ts';

export interface NewProposal extends Pick<Draft, 'slug' | 'summary' | 'changes' | 'rationale'> {
  /** As `path` or `path#Section`. Without an operation, one that does not exist is created. */
  targets: readonly { target: string; op?: Operation }[];
  /** The default is additive if every target is new, else evolutionary. */
  risk?: Risk;
  dependencies?: readonly string[];
  /** Where relative targets start, if not at the repository's root. */
  from?: string;
}

export interface Written {
  slug: string;
  file: string;
  /** What a check will say about the result. None is an error. */
  findings: Finding[];
}

type Refreshed = Written & { repinned: string[] };

const SLUG_PART = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}(?<!\.)$/u;

/** Writes a new proposal with its targets pinned. It never overwrites one. */
export const createProposal = (
  repository: Repository,
  request: NewProposal,
  options: WriteOptions = {},
): Promise<Written> => withEditSession(repository, options, (session) => create(session, request));

export const today = (): string => new Date().toLocaleDateString('sv');

type Home = Pick<EditSession, 'repository' | 'policy' | 'catalog'>;

/** Where the proposal with a slug belongs. It refuses a slug that is taken, or is none. */
export function placeFor(
  { repository, policy, catalog }: Home,
  typed: string,
): { slug: string; directory: string; file: string } {
  const slug = typed.normalize('NFC');
  if (!slug.split('/').every((part) => SLUG_PART.test(part))) {
    throw new CannotRun(
      `"${slug}" is not a slug.`,
      'Use letters, digits and hyphens, as in search-filters, or parent/child for a sub-initiative.',
    );
  }
  const directory = directoryOf(slug, policy.initiatives);
  const file = `${directory}/proposal.md`;
  const taken = catalog.initiatives.find(
    (other) => other.slug.toLowerCase() === slug.toLowerCase() && (other.files.proposal ?? other.path !== directory),
  );
  if (taken ?? statOf(repository.root, file)) {
    let number = 2;
    while (catalog.named(`${slug}-${number}`).length > 0) number++;
    throw new Refusal(
      `${taken?.files.proposal?.path ?? taken?.path ?? file} already exists.`,
      `Choose another slug, such as ${slug}-${number}.`,
    );
  }
  if (slug.includes('/')) findInitiative(catalog, directoryOf(slug.replace(/\/[^/]*$/, ''), policy.initiatives));
  return { slug, directory, file };
}

async function create(session: EditSession, request: NewProposal): Promise<Written> {
  const { slug, directory, file } = placeFor(session, request.slug);
  if (request.targets.length === 0)
    throw new CannotRun('A proposal needs a target.', 'Name the file that it changes with --target <path>.');
  const targets = await pinned(session, directory, await resolveTargets(session, request));
  const text = proposalText({
    ...request,
    slug,
    targets,
    dependencies: [...(request.dependencies ?? [])],
    created: today(),
    commit: session.comparison.head,
  });
  if (Buffer.byteLength(text) > MAX_BYTES)
    throw new Refusal('The proposal is larger than the limit of 1 MiB.', 'Move the bulk of it to research files.');
  const writes = new Map([[file, text]]);
  const findings = await verify(session, { writes });
  await session.write({ writes });
  return { slug, file, findings };
}

async function resolveTargets(session: EditSession, { targets, from }: NewProposal): Promise<Omit<Target, 'line'>[]> {
  const { after } = session.comparison;
  const specs = targets.map(({ target, op }) => ({ ...locate(session, target, from), op }));
  const sectionsOf = await readSections(
    session.repository,
    specs.map((spec) => (spec.section === undefined ? undefined : after.entry(spec.path))),
  );
  return specs.map(({ op, ...spec }) => {
    const name = targetName(spec);
    const content = contentAt(after, spec.path);
    const sections = spec.section === undefined ? [] : (sectionsOf(content) ?? []);
    const [section, ...twins] = spec.section === undefined ? [] : sectionsNamed(sections, spec.section);
    if (twins.length > 0) {
      throw new Refusal(
        `${spec.path} has the section "${spec.section ?? ''}" more than once.`,
        'Name the section above the one you mean, or the whole file.',
      );
    }
    const exists = spec.section === undefined ? content !== undefined || spec.wide === 'glob' : section !== undefined;
    if (op === 'create' && exists) throw new Refusal(`${name} already exists.`, 'Name it with --target.');
    if (!exists && op !== 'create' && (op !== undefined || spec.section !== undefined)) {
      const titles = sections.map(({ title }) => title);
      const guess = nearest(spec.section ?? '', titles);
      throw new Refusal(
        spec.section === undefined || !content
          ? `${spec.path} does not exist.`
          : `${spec.path} has no section "${spec.section}".`,
        `${guess ? `The nearest is "${guess}". ` : ''}To add it, use --create ${shellWord(name)}.`,
      );
    }
    return {
      ...spec,
      section: section?.title ?? spec.section,
      wide: spec.wide ?? (content === 'directory' ? content : undefined),
      op: op ?? (exists ? 'modify' : 'create'),
    };
  });
}

/** Reads a target from where the user stands or, if only that exists, from the root. */
function locate(session: EditSession, typed: string, from = session.repository.root): TargetSpec {
  const [{ root }, { after }] = [session.repository, session.comparison];
  const folder = path.relative(root, fs.realpathSync(from));
  const local = parseTarget(path.isAbsolute(typed) ? `./${path.relative(root, typed)}` : `./${folder}/${typed}`);
  const rooted = parseTarget(typed);
  const exists = (spec: TargetSpec | string): boolean =>
    typeof spec !== 'string' && contentAt(after, spec.path) !== undefined;
  const spec =
    !exists(local) && (exists(rooted) || (typeof rooted === 'string' && !typed.startsWith('..'))) ? rooted : local;
  if (typeof spec === 'string')
    throw new Refusal(
      spec.replace(/"\.\/.*"/, () => `"${typed}"`),
      'Name a file in this repository, as path or path#Section.',
    );
  refuseOutside(session, spec.path);
  return spec;
}

/** Gives each target the hash that it has now. A glob has none, and nor have the initiative's own files. */
async function pinned<T extends Omit<Target, 'line'>>(
  { repository, comparison: { after } }: EditSession,
  directory: string,
  targets: readonly T[],
): Promise<T[]> {
  const parts = targets.map((one) => ({ target: one, content: contentAt(after, one.path), section: one.section }));
  const versionOf = await readVersions(repository, parts);
  return parts.map(({ target, ...part }) => {
    const pin = versionOf(part);
    const unpinned = target.wide === 'glob' || within(target.path, directory) || pin.startsWith(ON_DISK);
    return { ...target, pin: unpinned ? undefined : pin };
  });
}

/** Pins a proposal's targets as they are now, which says that its author has seen them so. */
export const refreshProposal = (repository: Repository, name: string): Promise<Refreshed> =>
  withEditSession(repository, {}, (session) => refresh(session, name));

async function refresh(session: EditSession, name: string): Promise<Refreshed> {
  const { repository } = session;
  const proposal = editableProposal(session, name);
  const { slug, file, targets, badTargets } = proposal;
  if (!isOpen(proposal))
    throw new Refusal(
      `${slug} is ${proposal.inArchive ? 'archived' : proposal.status}, so there is nothing to refresh.`,
      'Write a new proposal instead.',
    );
  if (badTargets[0]) throw new Refusal(`${file}:${badTargets[0].line}: ${badTargets[0].message}`, badTargets[0].fix);
  for (const target of targets) refuseLinks(repository.root, target.path);
  const changed = (await pinned(session, proposal.path, targets)).filter(
    ({ pin }, index) => pin !== undefined && pin !== targets[index]?.pin,
  );
  const { integration } = await readFacts(repository, { ...session, rules, paths: new Set([file]) });
  const vanished = [...integration.freshness]
    .flatMap(([{ path: home }, { stale }]) => (home === proposal.path ? stale : []))
    .filter(({ kind }) => kind === 'deleted' || kind === 'renamed');
  const lost = changed.filter(
    (target) =>
      target.pin === ABSENT &&
      target.op === 'modify' &&
      (target.section !== undefined || vanished.some((stale) => stale.target.path === target.path)),
  );
  if (lost.length > 0) {
    throw new Refusal(
      `There is no ${listOf(lost.map(targetName), { joiner: 'or' })}.`,
      `Correct the target in ${file}. If this proposal adds it, end its line with "# (new)".`,
    );
  }
  const pins = changed.map((target): Assignment => [['snapshot', targetName(target)], target.pin ?? '']);
  const writes = new Map([[file, withValues(session, proposal, pins)]]);
  const findings = await verify(session, { writes });
  if (changed.length > 0) await session.write({ writes });
  return { slug, file, findings, repinned: changed.map(targetName) };
}
