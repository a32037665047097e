import { totalsBy, usageOf } from '../../../coordination/budget.ts';
import { spanBetween } from '../../../coordination/time.ts';
import { groupBy } from '../../../core/collections.ts';
import type { LiveAgent, LiveClaim, LiveRun, LiveSpending } from '../../../core/live.ts';
import { count, h, set, some, type Child } from '../dom.ts';
import { empty, heading, pathText, tag } from '../parts.ts';
import type { Section } from './section.ts';

function agentView(
  { name, alive, liveness, lastSeen }: LiveAgent,
  claims: readonly LiveClaim[],
  now: string,
): HTMLElement {
  const lease = ({ resource, expires }: LiveClaim): HTMLElement =>
    h('li', 'row spread', h('code', '', pathText(resource)), h('span', 'quiet', `${spanBetween(now, expires)} left`));
  const seen = h(
    'span',
    'quiet',
    liveness === 'process' ? 'its client is running' : `seen ${spanBetween(lastSeen, now)} ago`,
  );
  return h(
    'li',
    '',
    h('p', 'row', h('b', '', name), alive ? tag('moving', 'alive') : tag('error', 'dead'), seen),
    claims.length > 0 ? some(h('ul'), claims, 6, lease) : h('p', 'quiet', 'Holds nothing.'),
  );
}

function spendingView(rows: readonly LiveSpending[], by: 'agent' | 'initiative'): Child {
  const totals = totalsBy(rows, (row) => row[by]);
  const list = some(h('ul'), totals, 6, (total) =>
    h('li', 'row spread', h('code', '', pathText(total.name)), h('span', 'quiet', usageOf(total))),
  );
  return totals.length > 0 && [h('p', 'quiet', `By ${by}`), list];
}

function runView(
  { name, state, per, cost, maxCost, tokens, maxTokens }: LiveRun,
  spending: readonly LiveSpending[],
): HTMLElement {
  const tone = { ok: 'moving', warning: 'warning', spent: 'error' }[state];
  const meter = <T>(label: string, used: T, limit: T | null, show: (amount: T) => string): Child => [
    h('p', 'row spread', label, h('span', 'quiet', show(used), limit === null ? ', no limit' : ` of ${show(limit)}`)),
    limit !== null && set(h('progress', tone), { ariaLabel: label, max: Number(limit), value: Number(used) }),
  ];
  const remark = state !== 'ok' && tag(tone, state === 'spent' ? state : 'near the limit');
  const title = h('p', 'row', h('b', '', `Run "${name}"${per === 'day' ? ', today' : ''}`), remark);
  const rows = spending.filter(({ run }) => run === name);
  const meters = [meter('Cost', cost, maxCost, String), meter('Tokens', tokens, maxTokens, count)];
  return h('li', '', title, meters, spendingView(rows, 'agent'), spendingView(rows, 'initiative'));
}

export const live: Section = {
  id: 'live',
  title: 'Claims and budget',
  label: 'Claims',
  hint: 'As they were when this page was written.',
  shown: (board) => Boolean(board.live ?? board.liveUnknown),
  view({ live: state }, { finds, view }) {
    if (!state) return empty(['The store could not be read. ', h('code', '', 'governance claims'), ' says why.']);
    const claims = state.claims.filter(({ agent, resource }) => finds({ texts: [agent], paths: [resource] }));
    const held = groupBy(claims, ({ agent }) => agent);
    const agents = state.agents.filter(({ name, alive }) => held.has(name) || (alive && finds({ texts: [name] })));
    const holders = some(h('ul', 'rows'), agents, 8, (agent) =>
      agentView(agent, held.get(agent.name) ?? [], state.now),
    );
    return h(
      'div',
      'columns',
      h(
        'div',
        'card',
        h('header', '', heading('h3', 'Claims', claims.length)),
        agents.length > 0 ? holders : h('p', 'padded quiet', view.q ? 'No claim matches.' : 'Nothing is claimed.'),
      ),
      h(
        'div',
        'card',
        h('header', '', heading('h3', 'Budget')),
        some(h('ul', 'rows'), state.runs, 8, (run) => runView(run, state.spending)),
      ),
    );
  },
};
