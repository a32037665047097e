/** A claim as shown. Here and below, times are ISO 8601 on the database's clock. */
export interface LiveClaim {
    resource: string;
    agent: string;
    since: string;
    /** The end of the lease. Each call by the holder moves it on. */
    expires: string;
    /** When the claim is freed sooner, if its holder sends no heartbeat until then. */
    freedIfSilent: string | null;
}
export interface LiveAgent {
    name: string;
    alive: boolean;
    /** What keeps it alive: its client's process, its heartbeats, or only the leases of its claims. */
    liveness: 'process' | 'heartbeat' | 'lease';
    lastSeen: string;
    run: string;
}
/** Money is a decimal string, so that no reader rounds it. */
export interface LiveRun {
    name: string;
    cost: string;
    maxCost: string | null;
    tokens: number;
    maxTokens: number | null;
    per: 'run' | 'day';
    state: 'ok' | 'warning' | 'spent';
}
/** What one agent has spent on one initiative, or on none, since its run last started. */
export interface LiveSpending {
    run: string;
    agent: string;
    initiative: string | null;
    cost: string;
    tokens: number;
}
export interface LiveStop {
    kind: 'pause' | 'halt';
    reason: string;
    since: string;
}
export interface LiveState {
    /** Where the state is kept. It never holds a password. */
    store: string;
    now: string;
    stop: LiveStop | null;
    claims: LiveClaim[];
    agents: LiveAgent[];
    runs: LiveRun[];
    spending: LiveSpending[];
    /** Gates that were asked for and are still closed. `openers` are the names of which one must vote, if any must. */
    waiting: {
        action: string;
        commit: string;
        agent: string;
        since: string;
        openers: string[];
    }[];
}
export type EventType = `agent.${'joined' | 'returned' | 'left'}` | `claim.${'acquired' | 'released' | 'expired'}` | `budget.${'warning' | 'exceeded'}` | `vote.${'cast' | 'withdrawn'}` | `gate.${'waiting' | 'opened' | 'timeout'}` | `escalation.${'pause' | 'halt' | 'redistribute' | 'spawn_replacement' | 'escalate'}` | 'call.refused' | 'heartbeat.expired' | 'quorum.lost' | 'spend.recorded' | 'run.started' | 'work.resumed';
export interface LiveEvent {
    /** Counts from 1 without gaps, in the order of commit. */
    id: number;
    at: string;
    type: EventType;
    agent: string | null;
    message: string;
    data: Record<string, unknown>;
}
