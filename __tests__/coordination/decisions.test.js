import fc from 'fast-check';
import { charge, newRun, parseSpending } from '../../src/coordination/budget.ts';
import { stopAfter } from '../../src/coordination/escalation.ts';
import { tally } from '../../src/coordination/gates.ts';
import { findExpired } from '../../src/coordination/liveness.ts';
import { isPerson } from '../../src/coordination/names.ts';
import { parseTtl } from '../../src/coordination/time.ts';
import { parsePolicy } from '../../src/policy/parse.ts';

const policyOf = (text) => parsePolicy(text).policy;

test.each([
  ['.5', '0.50'],
  ['3', '3.00'],
  [1e-7, '0.0000001'],
  ['1.5E+2', '150.00'],
  ['1e-30', '0.000000000000000001'],
])('a cost of %j is %s', (cost, expected) => {
  expect(parseSpending({ cost }).cost).toBe(expected);
});

test.each(['', '.', '-0.1', 'NaN', Infinity, '1,5', '$1', '1e999', '1 '])('%j is not a cost', (cost) => {
  expect(() => parseSpending({ cost })).toThrow(/is not a cost/);
});

test('in any order of cents, the warning and the limit each come once, at the exact amount', () => {
  const amounts = fc.array(fc.nat(60), { maxLength: 30 });
  fc.assert(
    fc.property(
      amounts,
      fc.integer({ min: 1, max: 500 }),
      fc.integer({ min: 1, max: 100 }),
      (cents, limit, percent) => {
        const policy = policyOf(`governance: { budget: { max_cost: ${limit / 100}, warn_at: ${percent / 100} } }`);
        let [run, total] = [newRun('run'), 0];
        const published = [];
        for (const amount of cents) {
          const result = charge(policy, run, { agent: 'a', initiative: null }, parseSpending({ cost: amount / 100 }));
          [run, total] = [result.run, total + amount];
          published.push(...result.events.map(({ type }) => type).filter((type) => type.startsWith('budget')));
          const due = [total * 100 >= limit * percent && 'budget.warning', total >= limit && 'budget.exceeded'];
          expect([run.cost, published]).toEqual([(total / 100).toFixed(2), due.filter(Boolean)]);
        }
      },
    ),
    { seed: 3, numRuns: 300 },
  );
});

test('a time to live has a unit, or is seconds', () => {
  expect(['90', '250ms', '1.5h', '30d'].map(parseTtl)).toEqual([90_000, 250, 5_400_000, 2_592_000_000]);
  for (const typed of ['-1s', '31d', '1 week', '']) expect(() => parseTtl(typed)).toThrow(/not a time to live/);
});

test('a person holds a role and is not listed as an agent', () => {
  const policy = policyOf('roles: { lead: ["@Lead-1", bot-1, "ci[bot]"] }\nagents: [Bot-1]');
  expect(['lead-1', ' @@LEAD-1 ', 'bot-1', 'ci[bot]', 'other'].filter((name) => isPerson(policy, name))).toEqual([
    'lead-1',
    ' @@LEAD-1 ',
  ]);
});

test('a halt replaces a pause, and nothing replaces a halt', () => {
  const stops = ['pause', 'pause', 'halt', 'pause', 'halt'].map((kind, index) => ({ kind, reason: String(index) }));
  expect(stopAfter(null, { stops: stops.slice(0, 2) }, 5)).toEqual({ kind: 'pause', reason: '0', since: 5 });
  expect(stopAfter(null, { stops }, 5)).toEqual({ kind: 'halt', reason: '2', since: 5 });
});

describe('a gate', () => {
  const ballot = { action: 'deploy', commit: 'abc' };
  const count = (governance, ...votes) =>
    tally(
      policyOf(`agents: [bot-1]\nroles: { dba: [b, bot-1] }\ngovernance: { ${governance} }`),
      ballot,
      votes.map((vote) => ({ ...ballot, ...vote })),
    );
  const missing = (...given) => count(...given).missing;
  const [bot, overMcp, typed] = [
    { agent: 'bot-1', via: 'cli' },
    { agent: 'a', via: 'mcp' },
    { agent: 'b', via: 'cli' },
  ];

  test('with no approvers takes the vote of a person who holds any role', () => {
    const listed = 'approval: { required_for: [deploy] }';
    expect(missing(listed, bot, overMcp)).toEqual(['a vote from a person (b)']);
    expect(missing(listed, typed)).toEqual([]);
    expect(missing('approval: { required_for: [deploy], agents: always }', overMcp)).toEqual([]);
  });

  test('says when its role has no holder', () => {
    expect(count('approval: { required_for: [deploy], approvers: [lead] }', typed).unopenable).toMatch(
      /nobody holds the role lead/,
    );
  });

  test('holds an unlisted action to the quorum only if the policy lists none', () => {
    expect(missing('quorum: { min_agents: 2 }', bot)).toEqual(['2 votes in all (it has 1)']);
    expect(missing('quorum: { min_agents: 2 }, approval: { required_for: [merge] }')).toEqual([]);
  });
});

describe('the passing of time', () => {
  const agent = (name, seenAt) => ({ name, status: 'alive', seenAt, activeAt: seenAt });
  const task = { name: 'task:1', key: 'task:1', kind: 'task', agent: 'a', since: 0, ttl: 3_600_000 };

  test('kills at dead_after_ms and not before, and a lone death loses no quorum', () => {
    const at = (now) => findExpired(policyOf(''), { agents: [agent('a', 0)], claims: [task] }, now).events;
    expect(at(59_999)).toEqual([]);
    expect(at(60_000).map(({ type }) => type)).toEqual(['heartbeat.expired', 'claim.expired']);
  });

  test('hands a task to no person, and not back to the agent that died', () => {
    const policy = policyOf('roles: { lead: [lead-1] }\ngovernance: { escalation: { on_agent_death: redistribute } }');
    const scene = { agents: [agent('a', 0), agent('lead-1', 50_000)], claims: [task], caller: 'a' };
    expect(findExpired(policy, scene, 60_000)).toMatchObject({ lost: [{ name: 'task:1' }], inherited: [] });
  });
});
