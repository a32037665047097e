import { once } from '../core/collections.ts';
import type { Matcher } from '../core/glob.ts';
import { parentsOf, within } from '../core/paths.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { GUARD_SETTINGS, ROADMAPS, ROOT_INSTRUCTIONS, isInstructions, leadsToInstructions } from './defaults.ts';
import { TOOL_FOLDER, WORKFLOW_PREFIX, hasWorkflowName } from './gate.ts';
import { namesThrough, type Reference } from './links.ts';
import { comparable, patternOf, type Pattern } from './patterns.ts';
import { POLICY_PATH, type Policy } from './policy.ts';

/** What the shared set takes from the base's files, beside its policy. It is plain JSON, to be cached. */
export interface SharedOnBase {
  /** Whether the base has the policy or one of `workflows`. */
  adopted: boolean;
  /** The workflows that run this tool. */
  workflows: string[];
  /** The symbolic links that are shared, or stand above something that is. */
  links: Reference[];
  imports: Reference[];
}

/** Which files change only through a proposal. */
export interface SharedFiles {
  onBase: SharedOnBase;
  has: Matcher;
  /** A sentence for a file that is shared only through a link or an import. */
  reasonFor: (path: string) => string | undefined;
  /** Whether shared files could lie under a path, so that a link there would bring in any that it likes. */
  leadsTo: Matcher;
  /** The policy, this tool's workflows and its copied files: always shared, and changed only with a person's approval. */
  isGate: Matcher;
  /** The paths under which agents read a shared file as instructions, and so follow its imports. */
  readAs: (path: string) => string[];
  /** The path itself, or the folder above it, that the policy names outright. */
  namedOutright: (path: string) => string | undefined;
  /** Whether a snapshot has the policy or one of the base's workflows, so that the repository has adopted the tool. */
  adoptedIn: (snapshot: Snapshot) => boolean;
}

/** For where no base can be read. */
export const UNKNOWN_BASE: SharedOnBase = { adopted: true, workflows: [], links: [], imports: [] };

/** `runningWorkflow` is the workflow file that runs the Action, whatever its name. */
export function sharedFiles(policy: Policy, onBase: SharedOnBase, runningWorkflow?: string): SharedFiles {
  const { adopted, workflows, links, imports } = onBase;
  const gates = [POLICY_PATH, TOOL_FOLDER, ...workflows, runningWorkflow ?? POLICY_PATH].map(comparable);
  // The adopting change adds the guard to settings that are there already.
  const settings = adopted ? GUARD_SETTINGS : [];
  const defaults = [policy.document, ...ROADMAPS, ...ROOT_INSTRUCTIONS, ...settings].map(patternOf);
  const own = policy.shared.map(patternOf);
  const importers = new Map(imports.toReversed().map(({ from, to }) => [comparable(to), from]));
  const initiatives = comparable(policy.initiatives);
  const namesOf = namesThrough(links);
  const onTheWay = once(() => {
    const targets = [...links, ...imports].map(({ to }) => comparable(to));
    return new Set([...gates, `${WORKFLOW_PREFIX}.yml`, ...targets].flatMap(parentsOf));
  });

  const hasGateName = (name: string): boolean => hasWorkflowName(name) || gates.some((gate) => within(name, gate));
  const isGate: Matcher = (path) => namesOf(path).some((name) => hasGateName(comparable(name)));
  const ownPatternFor = (name: string): Pattern | undefined =>
    own.findLast(
      // Proposals are the way to change shared files, so a glob from further up must not take them in.
      (pattern) =>
        pattern.matches(name) && (!pattern.shares || !within(name, initiatives) || within(pattern.name, initiatives)),
    );
  const isListed = (name: string): boolean =>
    hasGateName(name) ||
    (ownPatternFor(name)?.shares ?? (isInstructions(name) || defaults.some(({ matches }) => matches(name))));
  const isShared = (name: string): boolean =>
    isListed(name) || (importers.has(name) && ownPatternFor(name) === undefined);
  /** A link to a folder does not take in the proposals, nor what the policy takes out under its own name. */
  const sharedNamesOf = (path: string): string[] => {
    const name = comparable(path);
    const holdsProposals = within(name, initiatives) && !links.some(({ to }) => within(comparable(to), initiatives));
    const closed = holdsProposals || (ownPatternFor(name)?.shares === false && !isGate(path));
    return (closed ? [path] : namesOf(path)).filter((one) => isShared(comparable(one)));
  };

  return {
    onBase,
    isGate,
    has: (path) => sharedNamesOf(path).length > 0,
    reasonFor(path) {
      const [name = path] = sharedNamesOf(path);
      const importer = isListed(comparable(name)) ? undefined : importers.get(comparable(name));
      if (name === path) return importer && `It is shared because ${importer} imports it.`;
      return `It is shared because a symbolic link makes it ${name}${importer ? `, which ${importer} imports` : ''}.`;
    },
    leadsTo: (path) =>
      namesOf(path)
        .map(comparable)
        .some(
          (name) =>
            onTheWay().has(name) ||
            (leadsToInstructions(name) && ownPatternFor(name)?.shares !== false) ||
            [...defaults, ...own].some(({ shares, leadsTo }) => shares && leadsTo(name)),
        ),
    readAs(path) {
      const instructs = (name: string): boolean =>
        isInstructions(name) || importers.has(name) || ROOT_INSTRUCTIONS.some((root) => within(name, root));
      // Most files have no such name, and are spared the policy's globs.
      if (!namesOf(path).some((name) => instructs(comparable(name)))) return [];
      return sharedNamesOf(path).filter((name) => instructs(comparable(name)));
    },
    namedOutright(path) {
      if (!ownPatternFor(comparable(path))?.shares) return undefined;
      const isNamed = (part: string): boolean => own.some((one) => one.shares && one.namesOutright(comparable(part)));
      return [path, ...parentsOf(path)].find(isNamed);
    },
    adoptedIn: (snapshot) => [POLICY_PATH, ...workflows].some((path) => snapshot.entry(path)),
  };
}
