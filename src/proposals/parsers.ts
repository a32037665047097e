import { digestLines } from '../core/hash.ts';
import type { Parser } from '../git/parsed-files.ts';
import type { Outline } from '../markdown/sections.ts';
import type { Header } from './proposal.ts';

export const HEADER: Parser<Header> = {
  kind: 'headers',
  load: async () => (await import('./header.ts')).parseHeader,
};

export const OUTLINE: Parser<Outline> = {
  kind: 'outlines',
  load: async () => (await import('../markdown/outline.ts')).outlineOf,
};

export const HASH: Parser<string> = {
  kind: 'hashes',
  load: () => Promise.resolve((text) => digestLines(text.split('\n'))),
};
