import type { Problem } from '../core/problem.ts';

export const PHASES = ['own', 'contract', 'layer', 'sharpen'] as const;
export const SECTION_IDS = ['snapshot', ...PHASES] as const;
export type SectionId = (typeof SECTION_IDS)[number];

/** How messages name each section, and the heading that a fix suggests. */
export const SECTIONS: Record<SectionId, { name: string; heading: string; holds: string }> = {
  snapshot: { name: 'Diagnostic Snapshot', heading: 'Diagnostic Snapshot', holds: 'what the latest assessment found' },
  own: { name: 'OWN', heading: 'Ownership Structure (OWN)', holds: 'who owns each outcome, and with what authority' },
  contract: {
    name: 'CONTRACT',
    heading: 'Judgment Contracts (CONTRACT)',
    holds: 'what each unit takes, what it gives and when it refuses',
  },
  layer: {
    name: 'LAYER',
    heading: 'Collaboration Rules (LAYER)',
    holds: 'what passes between actors, and how it is logged',
  },
  sharpen: {
    name: 'SHARPEN',
    heading: 'Improvement Criteria (SHARPEN)',
    holds: 'what is measured, against which threshold and how often',
  },
};

export const CONTRACT_PARTS = ['input', 'output', 'refusal'] as const;
export type ContractPart = (typeof CONTRACT_PARTS)[number];

export interface Named {
  name: string;
  line: number;
}

/** A subsection, table row or frontmatter contract that declares an input or an output. */
export interface Unit extends Named {
  missing: ContractPart[];
}

export interface Threshold {
  text: string;
  bound?: 'min' | 'max';
  /** Each number that the text may mean: "95%" is 0.95 or 95. */
  values: number[];
}

export interface Cadence {
  text: string;
  /** The periods that the text names, in English. */
  periods: string[];
}

export interface Metric extends Named {
  thresholds: Threshold[];
  cadence?: Cadence;
}

/** A frontmatter entry, and whether its section of the body defines it. */
export interface Declared extends Named {
  defined: boolean;
}

export interface Agent extends Declared {
  human: boolean;
  authorities: (Named & { shown: boolean })[];
}

export interface DeclaredMetric extends Declared, Metric {
  /** The body's row for it, if that says something else. */
  differs?: { row: Metric; in: 'threshold' | 'cadence'; line: number };
}

export interface SnapshotFacts {
  date: boolean;
  preset: boolean;
  priorities: number;
  tensions: boolean;
  maturity?: number;
  report?: Named;
}

/** What a GOVERNANCE.md declares. The rules decide what is wrong with it. */
export interface GovernanceDocument {
  /** Whether it has two of the five sections, or frontmatter with agents, contracts or metrics. */
  inFormat: boolean;
  frontmatterProblems: Problem[];
  sections: Partial<Record<SectionId, { line: number; filled: boolean }>>;
  maturity?: number;
  snapshot: SnapshotFacts;
  own: { declaresAuthority: boolean };
  contract: { missing: ContractPart[]; units: Unit[] };
  layer: { observable: boolean };
  sharpen: { metrics: Metric[]; tableRows: Metric[]; namesMetric: boolean; hasCadence: boolean };
  agents: Agent[];
  contracts: (Declared & Unit)[];
  metrics: DeclaredMetric[];
  brokenRefs: Named[];
}

export interface DocumentFacts {
  path: string;
  /** Whether the five-section format is in force, so that the rules apply. */
  adopted: boolean;
  exists: boolean;
  /** Absent if there is no file, or it cannot be read. */
  content?: GovernanceDocument;
  /** Whether the file that the snapshot names as its report exists. */
  hasReport: boolean;
}
