import { composed } from '../../../core/text.ts';

export interface Heading {
  title: string;
  depth: number;
  line: number;
  /** Whether anything stands between it and the next heading. */
  filled: boolean;
  /** `###Requirement:` with no space. OpenSpec merges it as a requirement, and then validates it as plain text. */
  unspaced?: true;
}

export interface Requirement {
  name: string;
  line: number;
  /** Whether it says something before its first scenario. */
  hasText: boolean;
  scenarios: string[];
  /** Its own, and those under it. */
  headings: Heading[];
  /** With `bodyHash`, tells whether two requirements are the same to the letter. */
  headingSource: string;
  bodyHash: string;
  /** The hash that it has as a section of a spec. */
  sectionHash: string;
}

export interface Named {
  name: string;
  line: number;
}

/** One file of a change: what it does to the requirements of one spec. */
export interface Delta {
  added: (Requirement & { text: string })[];
  modified: (Requirement & { text: string })[];
  removed: Named[];
  renamed: { from: Named; to: Named }[];
  /** FROM and TO lines that have no partner. */
  unpaired: (Named & { side: 'FROM' | 'TO' })[];
  /** The line of its first heading such as `## ADDED Requirements`. */
  operationLine?: number;
  bodyHash: string;
}

/** A file under openspec/specs, around its `## Requirements` section. */
export interface Spec {
  /** The headings above the first requirement. `## Requirements` is among them, even where the file lacks it. */
  before: Heading[];
  requirements: Requirement[];
  after: Heading[];
  /** The first line that keeps OpenSpec from merging anything into the file, and why. */
  malformed?: { line: number; why: string; fix: string };
  /** The first line that is neither the title, the purpose nor a plain requirement. Such a spec is never retired. */
  extraLine?: number;
}

/** A requirement as a section of its spec, in the form that every other reader of that file sees. */
export const sectionOf = (name: string): string => `Requirement: ${composed(name)}`;

/** Whether a heading has anything under it, a deeper heading included. */
export function hasContent(headings: readonly Heading[], index: number): boolean {
  const [heading, next] = [headings[index], headings[index + 1]];
  return heading !== undefined && (heading.filled || (next?.depth ?? 0) > heading.depth);
}
