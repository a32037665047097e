import { onBothStores, refusal } from './world.js';

const BUDGET = 'budget: { max_cost: 1.00, max_tokens: 1000, warn_at: 0.8 }';
const APPROVAL = 'approval: { required_for: [deploy], approvers: [lead, architect], timeout_ms: 5000 }';
const QUORUM = 'quorum: { min_agents: 2 }';
const policy = (...blocks) =>
  `roles: { lead: [lead-1], architect: [bot-1], dba: [lead-2] }\nagents: [bot-1]\ngovernance: { ${blocks.join(', ')} }`;

onBothStores((create) => {
  describe('a budget', () => {
    test('warns once at exactly its share, and records past its limit', async () => {
      const world = await create(policy(BUDGET));
      const [a, b] = [world.as('a'), world.as('b')];
      expect((await a.spend('0.10')).run.state).toBe('ok');
      expect((await b.spend('0.70')).run).toMatchObject({ cost: '0.80', state: 'warning' });
      expect((await a.spend('0.199999999')).refusal).toBeUndefined();
      expect((await a.spend('1e-9')).refusal.fix).toMatch(/governance resume/);
      expect((await b.spend(0.5)).run.cost).toBe('1.50');
      expect((await world.events('budget')).map(({ type }) => type)).toEqual(['budget.warning', 'budget.exceeded']);
    });

    test('that is spent stops claims and writes until a person resumes', async () => {
      const world = await create(policy(BUDGET));
      const a = world.as('a');
      await a.claim('a.md');
      await a.spend(undefined, 1000);
      const spent = refusal(/budget is spent.*1000 of 1000 tokens/, /governance resume/);
      await expect(a.write('a.md')).rejects.toMatchObject(spent);
      await expect(world.as('b').claim('b.md')).rejects.toMatchObject(spent);
      await expect(world.as('a', { run: 'fresh' }).claim('b.md')).rejects.toMatchObject(spent);
      expect((await world.as('a', { run: 'fresh' }).spend('0.1')).refusal.message).toMatch(/"default"/);
      await world.as('newcomer', { run: 'fresh' }).claim('c.md');
      await a.release('a.md');
      for (const name of ['a', 'bot-1']) await expect(world.as(name).resume()).rejects.toMatchObject(refusal(/person/));
      expect((await world.as('lead-1').resume()).restarted).toMatchObject([{ name: 'default', tokens: 1000 }]);
      await a.claim('b.md');
      await a.spend('0.9');
      expect(await world.events('budget.warning')).toHaveLength(2);
    });

    test('is counted for each run, and an agent stays in the run that it named', async () => {
      const world = await create(policy(BUDGET));
      await world.as('a', { run: 'night' }).spend('0.6');
      await world.as('b', { run: 'day' }).spend('0.6');
      expect((await world.as('a').spend('0.4')).run).toMatchObject({ name: 'night', state: 'spent' });
      await expect(world.as('a').write('a.md')).rejects.toMatchObject(refusal(/"night"/));
      await expect(world.as('c', { run: 'night' }).claim('a.md')).rejects.toMatchObject(refusal(/"night"/));
      await world.as('b').claim('a.md');
      expect((await world.as().resume('Day')).restarted.map(({ name }) => name)).toEqual(['day', 'night']);
    });
  });

  describe('escalation', () => {
    test('pause refuses new work and lets claimed work finish', async () => {
      const world = await create(policy(BUDGET, 'escalation: { on_budget_warn: pause }'));
      const a = world.as('a');
      await a.claim('src');
      expect((await a.spend('0.8')).refusal).toBeUndefined();
      await a.write('src/a.ts');
      for (const call of [() => a.claim('b.md'), () => a.write('src/a.ts', 'b.md'), () => a.gate('deploy')]) {
        await expect(call()).rejects.toMatchObject(refusal(/paused.*0\.80 of 1\.00/, /governance resume/));
      }
      expect(await world.as().resume()).toMatchObject({ lifted: 'pause', restarted: [] });
      await a.spend('0.1');
      await a.claim('b.md');
    });

    test('halt refuses claimed work too', async () => {
      const world = await create(policy(BUDGET, 'escalation: { on_budget_warn: halt }'));
      const a = world.as('a');
      await a.claim('src');
      expect((await a.spend('0.8')).refusal.message).toMatch(/halted/);
      await expect(a.write('src/a.ts')).rejects.toMatchObject(refusal(/halted/));
      await expect(a.heartbeat()).rejects.toMatchObject(refusal(/halted/));
      expect((await a.release('src')).released).toEqual(['src']);
    });

    test.each(['notify', 'pause', 'halt'])('a lost quorum leads to %s, once', async (action) => {
      const world = await create(policy(QUORUM, 'heartbeat: {}', `escalation: { on_quorum_loss: ${action} }`));
      await world.as('a').heartbeat();
      await world.pass(40_000);
      await world.as('b').heartbeat();
      expect(await world.events('quorum')).toEqual([]);
      await world.pass(40_000);
      expect((await world.state()).stop?.kind ?? 'notify').toBe(action);
      await world.as().resume();
      await world.pass(40_000);
      expect((await world.state()).stop).toBeNull();
      expect(await world.events('quorum')).toMatchObject([{ data: { alive: 1, needed: 2, escalation: action } }]);
    });

    test('people who vote are not taken for agents that died', async () => {
      const gated = 'approval: { required_for: [deploy] }';
      const world = await create(policy(gated, QUORUM, 'heartbeat: {}', 'escalation: { on_quorum_loss: pause }'));
      for (const name of ['lead-1', 'lead-2']) await world.as(name).vote('deploy');
      await world.pass(120_000);
      expect((await world.as('a').gate('deploy')).open).toBe(true);
    });

    test.each(['escalate', 'halt'])('a gate that waits too long leads to %s, once', async (action) => {
      const world = await create(policy(APPROVAL, `escalation: { on_timeout: ${action} }`));
      await world.as('a').gate('deploy');
      await world.pass(2500);
      await world.as('a').gate('deploy');
      await world.as('b').gate('deploy');
      await world.pass(2500);
      expect(await world.events('escalation')).toMatchObject([{ type: `escalation.${action}`, agent: 'a' }]);
      await world.pass(5000);
      expect(await world.events('gate.timeout')).toHaveLength(1);
      expect((await world.state()).stop?.kind ?? 'escalate').toBe(action);
    });

    test('a gate that opened, or was left for a newer commit, does not time out', async () => {
      const world = await create(policy(APPROVAL));
      await world.as('a').gate('deploy');
      world.repo.commit();
      await world.as('a').gate('deploy');
      await world.as('lead-1').vote('deploy');
      await world.pass(120_000);
      expect(await world.events('gate.timeout')).toEqual([]);
      expect(await world.events('heartbeat')).toEqual([]);
    });
  });

  describe('a gate', () => {
    test('needs a role and distinct voters, for one action on one commit', async () => {
      const world = await create(policy(APPROVAL, QUORUM));
      await world.as('lead-1').vote('deploy');
      await world.as('a').vote('release');
      expect(await world.as('@Lead-1').vote('Deploy')).toMatchObject({ open: false, voters: ['lead-1'] });
      await world.as('a').vote('deploy');
      expect((await world.as().gate('deploy')).open).toBe(true);
      await world.as('b').vote('deploy');
      const withdrawn = await world.as('lead-1').vote('deploy', { withdraw: true });
      expect(withdrawn.missing).toEqual(['a vote from the role lead or architect (lead-1 or bot-1)']);
      world.repo.commit();
      expect(await world.as().gate('deploy')).toMatchObject({ open: false, voters: [] });
      expect((await world.as('lead-1').vote('deploy', { commit: 'HEAD~' })).open).toBe(true);
    });

    test('with no approvers stays closed to a name that the policy does not give to a person', async () => {
      const gated = 'approval: { required_for: [deploy] }';
      const world = await create(policy(gated));
      for (const name of ['bot1', 'bot-1']) await world.as(name).vote('deploy');
      expect((await world.as().gate('deploy')).missing).toEqual(['a vote from a person (lead-1 or lead-2)']);
      expect((await world.as('lead-2').vote('deploy')).open).toBe(true);

      const { status, stdout } = (await create(`governance: { ${gated} }`)).run(['gate', 'deploy']);
      expect([status, stdout]).toEqual([1, expect.stringMatching(/Nobody can open the gate for deploy.*roles: /)]);
    });

    test("takes an agent's role over MCP, and never a person's", async () => {
      const world = await create(policy(APPROVAL));
      const posing = world.as(' @LEAD-1', { via: 'mcp' }).vote('deploy');
      await expect(posing).rejects.toMatchObject(refusal(/person's name/, /a person must act/));
      expect(await world.as('bot-1', { via: 'mcp' }).vote('deploy')).toMatchObject({ open: true, voters: ['bot-1'] });
    });
  });
});
