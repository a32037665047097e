// What OpenSpec asks of a delta by itself, and of a spec once the delta is merged into it.
import { groupBy } from '../../../core/collections.ts';
import type { Problem } from '../../../core/problem.ts';
import { clip } from '../../../core/text.ts';
import { hasContent, type Delta, type Heading, type Named, type Requirement, type Spec } from './model.ts';

export const quoted = (name: string): string => `"${clip(name, 120)}"`;

/** Two names that differ only in letter case or spacing are taken for a typing mistake. */
export const loosely = (name: string): string => name.toLowerCase().replace(/\s{2,}|[^\S ]/g, ' ');

const ADD_SCENARIO = 'Add a "#### Scenario: <name>" heading under it, with its steps below.';
const ADD_TEXT = 'Say what the system SHALL do, on the line below its heading.';

/** Each message completes "OpenSpec cannot archive the change: …". */
export function* faultsInDelta(delta: Delta): Iterable<Problem> {
  const { added, modified, removed, renamed, unpaired, operationLine } = delta;
  for (const { name, line, side } of unpaired) {
    const message = `the rename ${side} ${quoted(name)} has no ${side === 'TO' ? 'FROM' : 'TO'} line`;
    yield { line, message, fix: 'Write each rename as a FROM line, with its TO line right below.' };
  }
  if (added.length + modified.length + removed.length + renamed.length + unpaired.length === 0) {
    yield operationLine === undefined
      ? {
          line: 1,
          message: 'this delta has no operation heading',
          fix: 'Put its requirements under "## ADDED Requirements", or under MODIFIED, REMOVED or RENAMED.',
        }
      : {
          line: operationLine,
          message: 'this delta names no requirement under its operation headings',
          fix: 'Give each one a heading of the form "### Requirement: <name>", or delete the file.',
        };
  }
  for (const { name, line, hasText, headings } of [...added, ...modified]) {
    if (!hasText) yield { line, message: `${quoted(name)} has no text`, fix: ADD_TEXT };
    if (!headings.some(({ depth }, index) => depth === 4 && hasContent(headings, index)))
      yield { line, message: `${quoted(name)} has no scenario with steps`, fix: ADD_SCENARIO };
  }
  yield* contradictionsIn(delta);
}

function* contradictionsIn({ added, modified, removed, renamed }: Delta): Iterable<Problem> {
  const lists = {
    added,
    modified,
    removed,
    renamed: renamed.map(({ from }) => from),
    'the new name in a rename': renamed.map(({ to }) => to),
  };
  const keepOne = 'Keep the one that says what should become of it.';
  for (const [verb, list] of Object.entries<Named[]>(lists)) {
    for (const [name, [, second]] of groupBy(list, (one) => one.name))
      if (second) yield { line: second.line, message: `${quoted(name)} is ${verb} twice`, fix: keepOne };
  }
  const exclusive: [keyof typeof lists, keyof typeof lists, fix?: string][] = [
    ['modified', 'removed'],
    ['modified', 'added'],
    ['added', 'removed'],
    ['added', 'the new name in a rename'],
    ['removed', 'renamed'],
    ['modified', 'renamed', 'Under MODIFIED, use the name that it gets from the rename.'],
  ];
  for (const [first, second, fix = keepOne] of exclusive) {
    const keyOf = ({ name }: Named): string => (first === 'removed' ? loosely(name) : name);
    const others = new Set(lists[second].map(keyOf));
    for (const one of lists[first])
      if (others.has(keyOf(one)))
        yield { line: one.line, message: `${quoted(one.name)} is both ${first} and ${second}`, fix };
  }
}

export interface SpecFault {
  /** The heading that it is about, which may have come from the delta. */
  at?: Heading;
  /** Completes "The spec …". */
  why: string;
  fix: string;
  /** No requirement is left, and nothing else is wrong. */
  emptied?: true;
}

/** The first fault of a spec that holds these requirements. */
export function faultInSpec({ before, after }: Spec, requirements: readonly Requirement[]): SpecFault | undefined {
  const headings = [...before, ...requirements.flatMap((one) => one.headings), ...after].filter((one) => !one.unspaced);
  const titled = (title: string): number => headings.findIndex((one) => one.title.toLowerCase() === title);
  if (!hasContent(headings, titled('purpose')))
    return { why: 'has no purpose', fix: 'Add a "## Purpose" section to the spec, and say there what it is for.' };
  const textless = requirements.find(({ hasText }) => !hasText);
  if (textless) return { at: textless.headings[0], why: `has no text for ${quoted(textless.name)}`, fix: ADD_TEXT };

  const children = childrenOf(headings, titled('requirements'));
  const bare = children.find((child) => !childrenOf(headings, child).some((index) => hasContent(headings, index)));
  const at = headings[bare ?? -1];
  if (at) {
    const fix = /^Requirement:/i.test(at.title)
      ? ADD_SCENARIO
      : 'Every heading under "## Requirements" counts as a requirement. Make this one bold text, or move it out.';
    return { at, why: `has no scenario with steps under ${quoted(at.title)}`, fix };
  }
  if (children.length > 0) return undefined;
  return { why: 'would have no requirement left', fix: 'Keep or add one.', emptied: true };
}

/** The indexes of the headings that lie directly under one. */
function childrenOf(headings: readonly Heading[], parent: number): number[] {
  const children: number[] = [];
  const floor = headings[parent]?.depth ?? Infinity;
  let shallowest = Infinity;
  for (let index = parent + 1; (headings[index]?.depth ?? 0) > floor; index++) {
    const depth = headings[index]?.depth ?? 0;
    if (depth <= shallowest) children.push(index);
    shallowest = Math.min(shallowest, depth);
  }
  return children;
}
