import { digestLines } from '../core/hash.ts';
import type { Parser } from '../git/parsed-files.ts';
import type { Outline } from '../markdown/sections.ts';
import type { Delta } from './formats/openspec.ts';
import type { Activity } from './lifecycle.ts';
import type { Header } from './proposal.ts';

export const HEADER: Parser<Header> = {
  kind: 'headers',
  load: async () => (await import('./header.ts')).parseHeader,
};

export const OUTLINE: Parser<Outline> = {
  kind: 'outlines',
  load: async () => (await import('../markdown/outline.ts')).outlineOf,
};

export const ACTIVITY: Parser<Activity> = {
  kind: 'activities',
  load: async () => (await import('./activity.ts')).parseActivity,
};

export const DELTA: Parser<Delta> = {
  kind: 'deltas',
  load: async () => (await import('./formats/openspec.ts')).parseDelta,
};

export const HASH: Parser<string> = {
  kind: 'hashes',
  load: () => Promise.resolve((text) => digestLines(text.split('\n'))),
};
