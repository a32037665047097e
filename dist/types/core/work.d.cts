import type { LiveClaim } from './live.cjs';
import type { InitiativeReport, NextStep } from './report.cjs';
export interface Work extends Pick<InitiativeReport, 'slug' | 'path' | 'format' | 'stage'>, Omit<NextStep, 'actor'> {
    /** Its own Markdown files, the main ones first. */
    read: string[];
    /** What its proposal changes. */
    targets: string[];
    claim?: LiveClaim;
}
/** The answer of `next`. */
export interface NextWork {
    next: Work | null;
    /** Those that would be an agent's turn, if they were free. */
    passedOver: {
        slug: string;
        why: string;
    }[];
    /** How many open initiatives wait for a person, and how many for another initiative. */
    waiting: {
        person: number;
        initiative: number;
    };
    notices: string[];
}
