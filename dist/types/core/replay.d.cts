import type { Finding, Severity } from './report.cjs';
export declare const MOST_REPLAYED = 100000;
export interface ReplayOptions {
    last?: number;
    /** A policy file, from the directory in which this is run. The default is the working tree's. */
    policy?: string;
    base?: string;
}
/**
 * What a rule would have done to a change. It has only `reported` one if its severity is below error. A change is
 * `undecided` if the outcome hangs on its pull request, of which history keeps no record.
 */
export declare const OUTCOMES: readonly ["stopped", "sentToReviewer", "reported", "undecided"];
export type ReplayOutcome = (typeof OUTCOMES)[number];
export interface ReplayExample extends Pick<Finding, 'path' | 'line' | 'message'> {
    commit: string;
    subject: string;
    outcome: ReplayOutcome;
}
export interface ReplayedRule extends Record<ReplayOutcome, number> {
    rule: string;
    severity: Severity;
    /** Whether the policy defines it. */
    own: boolean;
    /** The changes that it fired on, newest first. Those that are undecided are not among them. */
    count: number;
    commits: string[];
    examples: ReplayExample[];
}
export interface Replay {
    version: 1;
    base: string;
    policy: string;
    changes: number;
    /** How many of them some rule would have stopped, and how many of the others would have gone to a reviewer. */
    stopped: number;
    sentToReviewer: number;
    rules: ReplayedRule[];
    /** What history could not tell. */
    notes: string[];
}
