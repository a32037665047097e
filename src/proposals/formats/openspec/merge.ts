// A dry run of `openspec archive` (1.13) for one delta.
import { ensure } from '../../../core/collections.ts';
import type { Problem } from '../../../core/problem.ts';
import { composed, listOf, plural } from '../../../core/text.ts';
import type { Delta, Named, Requirement, Spec } from './model.ts';
import { faultInSpec, faultsInDelta, loosely, quoted } from './validate.ts';

/** A reason to refuse, on a line of the delta. Its message completes "OpenSpec cannot archive the change: …". */
export interface Refusal extends Problem {
  /** The spec has no requirement of the name on that line, or of one like it. */
  missing?: true;
  /** The line of the spec that is at fault. */
  specLine?: number;
}

export interface Merge {
  refusals: Refusal[];
  /** The lines of the delta whose step the spec shows already. */
  done: Set<number>;
}

const NEW_SPEC: Spec = {
  before: ['Purpose', 'Requirements'].map((title) => ({ title, depth: 2, line: 1, filled: title === 'Purpose' })),
  requirements: [],
  after: [],
};

/** The requirements of a spec while a delta is applied to it, each in its place. */
class Requirements {
  readonly #places: (Requirement | undefined)[] = [];
  readonly #byName = new Map<string, number>();
  readonly #alike = new Map<string, Set<string>>();

  constructor(requirements: readonly Requirement[]) {
    for (const requirement of requirements) this.put(requirement);
  }

  get all(): Requirement[] {
    return this.#places.filter((requirement) => requirement !== undefined);
  }

  get(name: string): Requirement | undefined {
    return this.#places[this.#byName.get(name) ?? -1];
  }

  /** A name that differs from `name` only in letter case or spacing, and is not `except`. */
  alike(name: string, except?: string): string | undefined {
    for (const other of this.#alike.get(loosely(name)) ?? []) if (other !== except) return other;
    return undefined;
  }

  /** Takes the place of the requirement named `instead`, or the last place. */
  put(requirement: Requirement, instead = requirement.name): void {
    const place = this.#byName.get(instead) ?? this.#places.length;
    this.remove(instead);
    this.#places[place] = requirement;
    this.#byName.set(requirement.name, place);
    ensure(this.#alike, loosely(requirement.name), () => new Set()).add(requirement.name);
  }

  remove(name: string): void {
    const place = this.#byName.get(name);
    if (place === undefined) return;
    this.#places[place] = undefined;
    this.#byName.delete(name);
    this.#alike.get(loosely(name))?.delete(name);
  }
}

/** What becomes of one step of a delta. */
type Outcome = 'applied' | 'done' | Refusal;

const misspelt = ({ name, line }: Named, spelling: string): Refusal => ({
  line,
  message: `the spec spells ${quoted(name)} as ${quoted(spelling)}`,
  fix: 'Write the name as the spec does, letter for letter.',
});

function missing(spec: Requirements, { name, line }: Named): Refusal {
  const twin = spec.get(composed(name)) ?? spec.get(composed(name).normalize('NFD'));
  if (!twin)
    return {
      line,
      message: `the spec has no requirement ${quoted(name)}`,
      fix: 'Use the name that the spec has.',
      missing: true,
    };
  return {
    line,
    message: `the spec encodes the accents or syllables of ${quoted(name)} in another way`,
    fix: 'The two look the same, so copy the name from the spec.',
    specLine: twin.line,
  };
}

const taken = ({ name, line }: Named, spelling: string, fix: string): Refusal => ({
  line,
  message: `the spec already has a requirement ${quoted(spelling)}${spelling === name ? '' : `, which is too like ${quoted(name)}`}`,
  fix,
});

const isSame = (a: Requirement, b: Requirement): boolean =>
  a.headingSource === b.headingSource && a.bodyHash === b.bodyHash;

function rename(spec: Requirements, { from, to }: Delta['renamed'][number]): Outcome {
  const current = spec.get(from.name);
  if (!current) {
    const spelling = spec.alike(from.name, to.name);
    return spelling !== undefined ? misspelt(from, spelling) : spec.get(to.name) ? 'done' : missing(spec, from);
  }
  const rival = spec.get(to.name)?.name ?? spec.alike(to.name, from.name);
  if (rival !== undefined) return taken(to, rival, 'Choose another new name.');
  const headings = current.headings.map((one, index) => (index === 0 ? { ...one, unspaced: undefined } : one));
  spec.put({ ...current, name: to.name, headingSource: `### Requirement: ${to.name}`, headings }, from.name);
  return 'applied';
}

function remove(spec: Requirements, named: Named): Outcome {
  if (spec.get(named.name)) {
    spec.remove(named.name);
    return 'applied';
  }
  const spelling = spec.alike(named.name);
  return spelling === undefined ? 'done' : misspelt(named, spelling);
}

function modify(spec: Requirements, next: Requirement): Outcome {
  const current = spec.get(next.name);
  if (!current) {
    const spelling = spec.alike(next.name);
    return spelling === undefined ? missing(spec, next) : misspelt(next, spelling);
  }
  spec.put(next);
  const kept = new Map<string, number>();
  for (const name of next.scenarios) kept.set(name, (kept.get(name) ?? 0) + 1);
  const dropped = current.scenarios.filter((name) => {
    const left = kept.get(name) ?? 0;
    kept.set(name, left - 1);
    return left <= 0;
  });
  if (dropped.length === 0) return current.sectionHash === next.sectionHash ? 'done' : 'applied';
  return {
    line: next.line,
    message: `${quoted(next.name)} leaves out ${plural(dropped.length, 'scenario')} that the spec has: ${listOf(dropped.map(quoted))}`,
    fix: 'A modified requirement replaces the whole of the old one, so copy those scenarios into it.',
    specLine: current.line,
  };
}

function add(spec: Requirements, next: Requirement): Outcome {
  const current = spec.get(next.name);
  if (current && isSame(current, next)) return 'done';
  const rival = current?.name ?? spec.alike(next.name);
  if (rival === undefined) {
    spec.put(next);
    return 'applied';
  }
  const fix =
    'To change it, move it under "## MODIFIED Requirements" with the name that the spec has. If the spec is right as it is, take it out here.';
  return { ...taken(next, rival, fix), specLine: spec.get(rival)?.line };
}

/** `existing` is undefined for a new capability. `mayRetire` is the change's `retire_capabilities`. */
export function merge(delta: Delta, existing: Spec | undefined, mayRetire: boolean): Merge {
  const refusals: Refusal[] = [...faultsInDelta(delta)];
  const done = new Set<number>();
  const line = delta.operationLine ?? 1;
  if (existing?.malformed) {
    const { why, fix, line: specLine } = existing.malformed;
    return { refusals: [...refusals, { line, message: `the spec ${why}`, fix, specLine }], done };
  }

  const spec = new Requirements(existing?.requirements ?? []);
  const faulty = new Set(refusals.map((refusal) => refusal.line));
  const record = (outcome: Outcome, ...steps: Named[]): void => {
    if (outcome === 'done') for (const step of steps) done.add(step.line);
    else if (outcome !== 'applied' && !faulty.has(outcome.line)) refusals.push(outcome);
  };
  // This is OpenSpec's order, whatever the order in the file.
  for (const pair of delta.renamed) record(rename(spec, pair), pair.from, pair.to);
  for (const named of delta.removed) record(remove(spec, named), named);
  for (const next of delta.modified) record(modify(spec, next), next);
  for (const next of delta.added) record(add(spec, next), next);
  if (refusals.length > 0) return { refusals, done };

  const fault = faultInSpec(existing ?? NEW_SPEC, spec.all);
  if (!fault) return { refusals, done };
  const { at, why, fix, emptied } = fault;
  const removesLast = emptied && spec.all.length === 0 && delta.removed.some((named) => !done.has(named.line));
  const retires = mayRetire && emptied && (!existing || (removesLast && existing.extraLine === undefined));
  if (retires) return { refusals, done };
  const inDelta = at && [...delta.added, ...delta.modified].some(({ headings }) => headings.includes(at));
  const refusal = inDelta
    ? { line: at.line, message: `the spec, with this delta in it, ${why}`, fix }
    : { line, message: `the spec ${why}`, fix, specLine: at?.line ?? 1 };
  return { refusals: [emptied ? { ...refusal, ...retirementAdvice(existing, removesLast) } : refusal], done };
}

function retirementAdvice(spec: Spec | undefined, removesLast = false): Partial<Refusal> {
  const declare = `add "retire_capabilities: true" to the change's .openspec.yaml, beside its "schema:"`;
  if (!spec)
    return {
      message: 'this delta only removes, from a spec that does not exist',
      fix: `Delete the delta, or ${declare}.`,
    };
  if (!removesLast) return { fix: 'Keep or add a requirement, or delete the spec and this delta.' };
  if (spec.extraLine === undefined) return { fix: `To delete the spec with it, ${declare}.` };
  return {
    fix: `To delete the spec with it, first move what is not a requirement or a scenario into "## Purpose", and ${declare}.`,
    specLine: spec.extraLine,
  };
}
