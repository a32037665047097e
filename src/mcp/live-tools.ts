import { z } from 'zod';
import { claim, gate, leave, readEvents, readState, release, spend, vote } from '../coordination/commands/index.ts';
import { renderEvents, renderHolding, renderReleased, renderSpent, renderTally } from '../render/coordination.ts';
import { renderLive } from '../render/live.ts';
import { claims, run, tally } from './shapes.ts';
import { defineTool } from './tool.ts';

const resources = z.array(z.string()).min(1);
const runName = z.string().optional().describe('The run whose budget applies. Leave it out unless you were given one.');
const ballot = {
  action: z.string().describe('Such as "deploy".'),
  commit: z.string().optional().describe('Default: HEAD.'),
};

export const liveTools = [
  defineTool({
    name: 'claim',
    description:
      'Reserves files or tasks for you before you start on them, all or none. It is refused if another agent holds anything that overlaps. This server keeps you alive, and each of your calls renews your claims.',
    additive: true,
    idempotent: true,
    input: {
      resources: resources.describe('Files, directories or globs (* and **) from the root, or "task:<id>".'),
      ttl: z.string().optional().describe('How long a claim outlasts your last call, such as "20m". Default: "1h".'),
      run: runName,
    },
    output: { agent: z.string(), claims },
    async run(request, { coordinator }) {
      const result = await claim(await coordinator(), request);
      return { result, text: renderHolding(result) };
    },
  }),
  defineTool({
    name: 'release',
    description: 'Gives up claims as soon as you are done with them, so that others can work there.',
    idempotent: true,
    input: {
      resources: resources.optional().describe('As you claimed them. Default: all of yours.'),
      leave: z.boolean().optional().describe('Your work is over: release everything and sign off.'),
    },
    output: { agent: z.string(), released: z.array(z.string()), unclaimed: z.array(z.string()) },
    async run(request, { coordinator }) {
      const caller = await coordinator();
      const result = await (request.leave ? leave(caller) : release(caller, { ...request, all: !request.resources }));
      return { result, text: renderReleased(result) };
    },
  }),
  defineTool({
    name: 'claims',
    description: 'Shows who holds what, which agents are alive, the budget, and whether work is paused or halted.',
    readOnly: true,
    input: {},
    output: {
      now: z.string(),
      stop: z.object({ kind: z.enum(['pause', 'halt']), reason: z.string(), since: z.string() }).nullable(),
      claims,
      agents: z.array(z.object({ name: z.string(), alive: z.boolean(), lastSeen: z.string(), run: z.string() })),
      runs: z.array(run),
      spending: z.array(
        z.object({
          run: z.string(),
          agent: z.string(),
          initiative: z.string().nullable(),
          cost: z.string(),
          tokens: z.number(),
        }),
      ),
      waiting: z.array(z.object({ action: z.string(), commit: z.string(), agent: z.string(), since: z.string() })),
    },
    async run(_, { coordinator }) {
      const result = await readState(await coordinator());
      return { result, text: renderLive(result, false, Infinity) };
    },
  }),
  defineTool({
    name: 'spend',
    description:
      'Adds a cost, such as that of a paid service, to the budget that you share with the other agents. Leave out your own tokens if hooks meter them, as "claims" would show. It is always recorded, so never send it twice. If the answer says that the budget is spent, stop.',
    additive: true,
    input: {
      cost: z.union([z.string(), z.number()]).optional().describe('Money, such as "0.25".'),
      tokens: z.int().min(0).optional(),
      initiative: z.string().optional().describe('The slug of the initiative that it was for.'),
      run: runName,
    },
    output: { agent: z.string(), run },
    async run(request, { coordinator }) {
      const result = await spend(await coordinator(), request);
      return { result, text: renderSpent(result), refused: result.refusal !== undefined };
    },
  }),
  defineTool({
    name: 'vote',
    description:
      "Votes for an action on one commit, under your own name. A role that is a person's is not yours to take.",
    idempotent: true,
    input: { ...ballot, withdraw: z.boolean().optional().describe('Take your vote back.') },
    output: tally,
    async run(request, { coordinator }) {
      const result = await vote(await coordinator(), request);
      return { result, text: renderTally(result, 'mcp') };
    },
  }),
  defineTool({
    name: 'gate',
    description:
      'Asks whether an action such as deploy or release has the votes that it needs. Go ahead only if it is open.',
    additive: true,
    idempotent: true,
    input: ballot,
    output: tally,
    async run(request, { coordinator }) {
      const result = await gate(await coordinator(), request);
      return { result, text: renderTally(result, 'mcp') };
    },
  }),
  defineTool({
    name: 'events',
    description: 'Reads the ordered log of claims, deaths, spending, votes and escalations.',
    readOnly: true,
    input: {
      after: z.int().min(0).optional().describe('The cursor of an earlier answer. Default: the newest events.'),
      limit: z.int().min(1).max(1000).default(50),
    },
    output: {
      events: z.array(
        z.object({
          id: z.number(),
          at: z.string(),
          type: z.string(),
          agent: z.string().nullable(),
          message: z.string(),
          data: z.record(z.string(), z.unknown()),
        }),
      ),
      cursor: z.number(),
      more: z.boolean(),
      missed: z.number().describe('Events after the given cursor that are no longer kept.'),
    },
    async run(query, { coordinator }) {
      const result = await readEvents(await coordinator(), query);
      return { result, text: renderEvents(result) };
    },
  }),
];
