import { z } from 'zod';
import { GROUP_KINDS, RECOMMENDATIONS, RISKS, SEVERITIES, STAGES, STEP_ACTIONS } from '../core/report.ts';

const location = { path: z.string(), line: z.number().optional() };
const recommended = {
  slug: z.string(),
  path: z.string(),
  source: z.object({ label: z.string() }).optional().describe('Set if it is on another branch or worktree.'),
  recommendation: z.enum(RECOMMENDATIONS),
  reason: z.string(),
};

export const verdict = z.enum(['pass', 'fail']);

export const findings = z.array(
  z.object({
    rule: z.string(),
    severity: z.enum(SEVERITIES),
    message: z.string(),
    fix: z.string(),
    ...location,
    related: z.array(z.object(location)),
  }),
);

const option = z.object({ what: z.string(), command: z.string().nullable() });

export const step = option.extend({
  action: z.enum(STEP_ACTIONS),
  actor: z.enum(['agent', 'human']).nullable(),
  why: z.string(),
  alternative: option.optional(),
});

export const initiative = z.object({
  slug: z.string(),
  path: z.string(),
  stage: z.enum(STAGES),
  actor: z.enum(['agent', 'human']).nullable(),
  next: z.string().nullable(),
  step: step.nullable(),
  evidence: z.array(z.string()),
  previousStage: z.enum(STAGES).nullish(),
});

export const initiatives = z.array(initiative);

export const proposals = z.array(
  z.object({
    ...recommended,
    risk: z.enum(RISKS).nullable(),
    command: z.string().nullable().describe('That of its next step.'),
  }),
);

export const groups = z.array(
  z.object({
    target: z.string(),
    section: z.string().nullable(),
    kind: z.enum(GROUP_KINDS),
    proposals: z.array(z.object(recommended)).describe('Only the first few, in a long answer.'),
    conflicts: z.array(z.array(z.string())),
  }),
);

export const claims = z.array(
  z.object({
    resource: z.string(),
    agent: z.string(),
    since: z.string(),
    expires: z.string(),
    freedIfSilent: z.string().nullable().describe("When it is freed sooner, if its holder's heartbeats stop."),
  }),
);

export const run = z.object({
  name: z.string(),
  cost: z.string(),
  maxCost: z.string().nullable(),
  tokens: z.number(),
  maxTokens: z.number().nullable(),
  per: z.enum(['run', 'day']),
  state: z.enum(['ok', 'warning', 'spent']),
});

export const tally = {
  action: z.string(),
  commit: z.string(),
  gated: z.boolean(),
  open: z.boolean(),
  voters: z.array(z.string()),
  missing: z.array(z.string()),
  unopenable: z.string().optional().describe('Why no vote could open it.'),
};
