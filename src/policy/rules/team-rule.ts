import type { Severity } from '../../core/report.ts';
import { sameName } from '../policy.ts';

/** An RE2 pattern, with what lets most texts be judged without the engine. */
export interface Pattern {
  source: string;
  /** Every match holds one of these. Absent if that cannot be told. */
  literals?: string[];
  /** The literals are to be found in any letter case. */
  anyCase?: boolean;
  /** The literals are the whole pattern, so finding one is a match. */
  plain?: boolean;
}

export interface Approval {
  /** Roles. With none, any person with write access may approve. */
  from: string[];
  count: number;
}

/** The keys of a condition, as the policy spells them. Of several values, one is enough. */
export interface Tests {
  paths: string[];
  added: string[];
  deleted: string[];
  only: string[];
  content: Pattern[];
  lines_over: number;
  files_over: number;
  by: string[];
  branch: string[];
  base: string[];
  any_commit: Pattern[];
  every_commit: Pattern[];
  initiative: 'approved' | 'planned';
  title: Pattern[];
  body: Pattern[];
  label: string[];
  draft: boolean;
  approval: Approval;
}

export type Key = keyof Tests;

/** One map of a condition. It holds if all of its keys do. */
export type Clause = Partial<Tests>;

/** It holds if any of its maps does. */
export type Condition = Clause[];

export const PARTS = ['when', 'unless', 'forbid', 'require'] as const;
export type Part = (typeof PARTS)[number];

/** A rule from the policy. It is plain JSON, since policies are cached. */
export interface TeamRule extends Partial<Record<Part, Condition>> {
  id: string;
  /** Its line in the policy. */
  line: number;
  severity: Severity | 'off';
  message?: string;
  fix?: string;
}

export type Roles = Partial<Record<string, string[]>>;

/** The keys whose globs pick the files that the rest of their map looks at. */
export const PICKING = ['paths', 'added', 'deleted'] as const;
export const GLOB_KEYS = [...PICKING, 'only'] as const;
/** The keys that look at the changed files. */
export const FILE_KEYS = [...GLOB_KEYS, 'content', 'lines_over', 'files_over'] as const;
export type FileKey = (typeof FILE_KEYS)[number];
/** The keys that only a pull request can answer. */
export const PULL_KEYS = ['title', 'body', 'label', 'draft', 'approval'] as const;

export const keysOf = (clause: Clause): Key[] => Object.keys(clause) as Key[];

export const hasAny = (clause: Clause, keys: readonly Key[]): boolean => keys.some((key) => key in clause);

export const clausesOf = (rule: TeamRule): Clause[] => PARTS.flatMap((part) => rule[part] ?? []);

export const isOn = (rule: TeamRule): rule is TeamRule & { severity: Severity } => rule.severity !== 'off';

export const isTeam = (holder: string): boolean => holder.includes('/');

/** The holders of a role, or undefined if there is no such role. A name with a leading `@` is never one. */
export const holdersOf = (name: string, roles: Roles): string[] | undefined =>
  name.startsWith('@') ? undefined : Object.entries(roles).find(([role]) => sameName(role, name))?.[1];
