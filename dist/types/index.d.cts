import type { CollisionReport } from './collisions/report.cjs';
import type { CheckOptions } from './core/options.cjs';
import { type Replay, type ReplayOptions } from './core/replay.cjs';
import type { InitiativeReport, Report } from './core/report.cjs';
import type { NextWork } from './core/work.cjs';
export type { Collision, CollisionReport } from './collisions/report.cjs';
export { CannotRun } from './core/errors.cjs';
export type { CheckOptions } from './core/options.cjs';
export type { Replay, ReplayOptions } from './core/replay.cjs';
export type { Finding, InitiativeReport, NextStep, Report, Severity, Stage } from './core/report.cjs';
export type { NextWork, Work } from './core/work.cjs';
/** Judges the change in the repository around `directory`, as `governance check` does. */
export declare function checkRepository(directory: string, options?: CheckOptions): Promise<Report>;
/** Compares `refs`, or else every worktree and recent branch, as `governance collisions` does. */
export declare function findCollisions(directory: string, { refs, base }?: {
    refs?: readonly string[];
    base?: string;
}): Promise<CollisionReport>;
/** Tells what a policy would have done to the default branch's last changes, as `governance replay` does. */
export declare function replayPolicy(directory: string, options?: ReplayOptions): Promise<Replay>;
/** Gives every open proposal with its conflicts and its next step, as `governance review` does. */
export declare function reviewProposals(directory: string, { branches }?: {
    branches?: boolean;
}): Promise<Report>;
/** Gives the most useful work that is free for an agent, as `governance next` does. With `claim` it is reserved too. */
export declare function nextWork(directory: string, { agent, run, claim, ttl }?: {
    agent?: string;
    run?: string;
    claim?: boolean;
    ttl?: string;
}): Promise<NextWork>;
/** Runs the GOVERNANCE.md rules on a text. `path` is what the findings call it. */
export declare function lintDocument(text: string, path?: string): Promise<Report>;
/**
 * Derives the stage of the initiative at `path` from the texts of its files, without reading the disk.
 *
 * @example await deriveStage('docs/initiatives/search', { 'proposal.md': proposal, 'research/notes.md': notes })
 */
export declare function deriveStage(path: string, files: Readonly<Record<string, string>>): Promise<InitiativeReport>;
