import type { Severity } from '../core/report.ts';
import type { TeamRule } from './rules/team-rule.ts';

export const POLICY_PATH = '.github/governance.yml';
/** The pinned copy of the policy that it extends. It lies among the gate's files, so it changes only as they do. */
export const COPY_PATH = '.github/governance/extends.yml';
/** Where people put the policy by mistake. It is not read there. */
export const MISNAMED_POLICY_PATH = '.github/governance.yaml';

/** The `governance:` block, under the names that the file uses. */
export interface Governance {
  approval: {
    agents: 'never' | 'additive-only' | 'always';
    allow_author: boolean;
    required_for: string[];
    approvers: string[];
    timeout_ms?: number;
  };
  quorum: { min_agents: number };
  budget: { max_cost?: number; max_tokens?: number; warn_at: number; per: 'run' | 'day' };
  heartbeat: { interval_ms: number; dead_after_ms: number; auto_release_claims: boolean };
  escalation: {
    on_budget_warn: 'notify' | 'pause' | 'halt';
    on_agent_death: 'notify' | 'redistribute' | 'spawn_replacement';
    on_quorum_loss: 'notify' | 'pause' | 'halt';
    on_timeout: 'notify' | 'escalate' | 'halt';
  };
}

export interface Policy extends Governance {
  document: string;
  /** Whether the file sets `document`, which adopts the format. */
  namesDocument: boolean;
  /** Whether the file has a `heartbeat` block, which holds every agent to it. */
  setsHeartbeat: boolean;
  initiatives: string;
  /** Globs on top of the defaults. */
  shared: string[];
  /** Those of `shared` that come from the policy that is extended, and need match no file here. */
  inheritedShared?: string[];
  rules: Partial<Record<string, Severity | 'off'>>;
  roles: Partial<Record<string, string[]>>;
  agents: string[];
  /** The team's own rules. `rules` has the severity of each too. */
  teamRules: TeamRule[];
}

export const DEFAULT_POLICY: Policy = {
  document: 'GOVERNANCE.md',
  namesDocument: false,
  setsHeartbeat: false,
  initiatives: 'docs/initiatives',
  shared: [],
  rules: {},
  roles: {},
  agents: [],
  teamRules: [],
  approval: { agents: 'never', allow_author: false, required_for: [], approvers: [] },
  quorum: { min_agents: 1 },
  budget: { warn_at: 0.8, per: 'run' },
  heartbeat: { interval_ms: 30_000, dead_after_ms: 60_000, auto_release_claims: true },
  escalation: { on_budget_warn: 'notify', on_agent_death: 'notify', on_quorum_loss: 'notify', on_timeout: 'notify' },
};

/** Logins, teams and actions are compared without letter case or a leading `@`. */
export const sameName = (a: string, b: string): boolean =>
  a.replace(/^@/, '').toLowerCase() === b.replace(/^@/, '').toLowerCase();

export const isListedAgent = ({ agents }: Policy, name: string): boolean =>
  /\[bot\]$/i.test(name) || agents.some((agent) => sameName(agent, name));

/** The logins and teams that hold an approver role. A role that `roles` does not define has no holder. */
export const approversOf = ({ approval, roles }: Policy): string[] =>
  Object.entries(roles).flatMap(([role, holders = []]) =>
    approval.approvers.some((approver) => sameName(approver, role)) ? holders : [],
  );

export const isGated = (policy: Policy, action: string): boolean =>
  policy.approval.required_for.some((gated) => sameName(gated, action));
