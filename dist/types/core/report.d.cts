export declare const SEVERITIES: readonly ["error", "warning", "notice"];
export type Severity = (typeof SEVERITIES)[number];
export declare const STAGES: readonly ["needs-research", "needs-proposal", "needs-review", "needs-plan", "ready-to-start", "in-flight", "ready-to-integrate", "integrated", "archived"];
export type Stage = (typeof STAGES)[number];
export declare const isClosed: (stage?: Stage | null) => boolean;
export type Actor = 'agent' | 'human' | null;
/** Whose stage each is. An initiative's own `actor` differs where something stands in its way. */
export declare const ACTORS: Record<Stage, Actor>;
export declare const STATUSES: readonly ["pending", "approved", "in-progress", "integrated", "declined", "archived"];
export type Status = (typeof STATUSES)[number];
export declare const RISKS: readonly ["additive", "evolutionary", "structural"];
export type Risk = (typeof RISKS)[number];
export declare const OPERATIONS: readonly ["create", "modify", "delete"];
export type Operation = (typeof OPERATIONS)[number];
/** Worst first. */
export declare const GROUP_KINDS: readonly ["conflict", "overlap", "compatible"];
export type GroupKind = (typeof GROUP_KINDS)[number];
export declare const RECOMMENDATIONS: readonly ["approve", "defer", "refresh", "decline"];
export type Recommendation = (typeof RECOMMENDATIONS)[number];
/** Another pull request, branch or worktree that a proposal comes from. */
export interface Source {
    /** "#12" for a pull request, else a branch name or a worktree's folder. */
    label: string;
    commit?: string;
    pullRequest?: number;
}
export interface Location {
    path: string;
    line?: number;
    /** Set when the file is not part of the judged snapshot. */
    source?: Source;
}
/** One side of a conflict, in its own lines. */
export interface Proof extends Location {
    slug: string;
    lines: string[];
}
export interface Finding extends Location {
    rule: string;
    severity: Severity;
    message: string;
    fix: string;
    related: Location[];
    /** Stays the same while the fault does, wherever its line moves. */
    fingerprint: string;
    /** The text of the line. */
    excerpt?: string;
    /** The `id` of the group that raised it. */
    group?: string;
    proof?: Proof[];
    /** Set if an approval would settle it, or if only a pull request can tell whether it holds. */
    waitsFor?: 'approval' | 'pull-request';
    /** Set in a check if it is about work that is not this change's own. */
    aboutOthers?: true;
    /** Set on an error that is shown as a warning because the base has it too. */
    inherited?: true;
}
export declare const STEP_ACTIONS: readonly ["research", "propose", "repair", "approve", "review", "decline", "close", "refresh", "resolve", "wait", "plan", "start", "continue", "apply", "integrate", "archive"];
export type StepAction = (typeof STEP_ACTIONS)[number];
/** A way forward. */
export interface Option {
    /** What to do, in a sentence or two. */
    what: string;
    /** It has no blank to fill in. Null where no command does it. */
    command: string | null;
}
export interface NextStep extends Option {
    action: StepAction;
    /** Whose turn it is. It is nobody's while the initiative waits for another, is in flight or is finished. */
    actor: Actor;
    why: string;
    alternative?: Option;
}
export interface InitiativeReport {
    slug: string;
    path: string;
    /** The id of its format, such as "initiative" or "openspec". */
    format: string;
    stage: Stage;
    /** Null where nothing is left to do. */
    step: NextStep | null;
    /** The step's actor, and the step in one line if it is somebody's turn. */
    actor: Actor;
    next: string | null;
    evidence: string[];
    /** The other worktree or branch in which its step has been begun. A check does not look for one. */
    begunIn?: string;
    /** It would be an agent's turn, if the working tree's own files were all that counts. The step says what else does. */
    heldBack?: true;
    /** When its folder last changed. Only for an agent's turn, in a format that closes nothing. */
    lastChanged?: string;
    /** In a check: the stage on the base, or null for a new initiative. */
    previousStage?: Stage | null;
}
/** A proposal in a list. `path` is its initiative's directory. */
export interface ProposalReference {
    slug: string;
    path: string;
    source?: Source;
}
export interface ProposalReport extends ProposalReference {
    file: string;
    /** Its format's name for people. */
    formatName: string;
    /** Null where the format records neither this nor a risk. */
    status: Status | null;
    /** Whether it waits for a reviewer here: it is written, it is not approved, and no work on it has begun. */
    undecided: boolean;
    /** The risk that it counts as. */
    risk: Risk | null;
    targets: {
        path: string;
        section: string | null;
        op: Operation;
    }[];
    dependencies: string[];
    /** What each of `dependencies` names. `path` is null for an unknown one, and `status` for one without a proposal. */
    requires: {
        name: string;
        path: string | null;
        status: Status | null;
    }[];
    /** Whether a target has changed under it, whatever is recommended. */
    stale: boolean;
    recommendation: Recommendation;
    reason: string;
}
export interface GroupMember extends ProposalReference {
    /** Where it names the target. */
    file: string;
    line: number;
    op: Operation;
    /** Its own worst relation to the others. */
    kind: GroupKind;
    /** A few of those that give it that kind. */
    rivals: ProposalReference[];
    recommendation: Recommendation;
    reason: string;
}
export interface GroupReport {
    /** The target, with `#section` if it has one. */
    id: string;
    target: string;
    section: string | null;
    kind: GroupKind;
    proposals: GroupMember[];
    /** The first 100 pairs, as initiative paths. */
    conflicts: [string, string][];
}
/** Pending proposals that a reviewer takes in one sitting. */
export interface QueueBatch {
    risk: Risk | null;
    formatName: string;
    /** The file that the batch shares, if that is what holds it together. */
    target: string | null;
    proposals: ProposalReference[];
}
/** Something in a change that somebody must approve. */
export interface DecisionReport extends Location {
    /** "approve the proposal search-filters" */
    what: string;
    approved: boolean;
    /** The logins whose approval counts. */
    counted: string[];
    ignored: {
        login: string;
        reason: string;
    }[];
    /** Whose approval is still needed, or null. */
    needed: string | null;
}
export interface DocumentReport {
    path: string;
    /** Whether the file is in the five-section format, so that its rules apply. */
    adopted: boolean;
    /** The declared maturity stage, 1 to 4. */
    maturity: number | null;
}
export interface ChangeReport {
    /** The base as it was named. */
    base: string;
    files: number;
    /** Whether it touches an initiative or a shared file. */
    governed: boolean;
    touchesDocument: boolean;
}
/** The one result of the engine. Every output is a view of it. */
export interface Report {
    version: 1;
    verdict: 'pass' | 'fail';
    findings: Finding[];
    initiatives: InitiativeReport[];
    groups: GroupReport[];
    /** The open proposals that were looked at. */
    proposals: ProposalReport[];
    queue: QueueBatch[];
    decisions: DecisionReport[];
    document?: DocumentReport;
    change?: ChangeReport;
}
export declare const countOf: (report: Report, severity: Severity) => number;
