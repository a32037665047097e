import picocolors from 'picocolors';
import { totalsBy, usageOf } from '../coordination/budget.ts';
import { describeBallot } from '../coordination/gates.ts';
import { spanBetween } from '../coordination/time.ts';
import { groupBy } from '../core/collections.ts';
import type { LiveClaim, LiveRun, LiveState } from '../core/live.ts';
import { plural, printable } from '../core/text.ts';

const isWorthShowing = ({ cost, tokens, maxCost, maxTokens }: LiveRun): boolean =>
  Number(cost) > 0 || tokens > 0 || maxCost !== null || maxTokens !== null;

/** `most` limits the claims that are listed for each agent. */
export function renderLive(live: LiveState, colour: boolean, most = 10): string {
  const { bold, dim, red, yellow } = picocolors.createColors(colour);
  const { now, stop } = live;
  const lines: string[] = [];
  if (stop) {
    const heading = `Work has been ${stop.kind === 'halt' ? 'halted' : 'paused'} for ${spanBetween(stop.since, now)}.`;
    lines.push(`${bold(red(heading))} ${printable(stop.reason)} A person ends this with "governance resume".`);
  }
  const held = groupBy(live.claims, ({ agent }) => agent);
  const lease = ({ resource, expires }: LiveClaim): string =>
    `  ${printable(resource)}  ${dim(`expires in ${spanBetween(now, expires)}`)}`;
  for (const { name, alive, liveness, lastSeen } of live.agents) {
    const claims = held.get(name) ?? [];
    if (!alive && claims.length === 0) continue;
    const freed = claims.find(({ freedIfSilent }) => freedIfSilent)?.freedIfSilent;
    const seen =
      liveness === 'process'
        ? 'its client is running'
        : `seen ${spanBetween(lastSeen, now)} ago${freed ? `; freed in ${spanBetween(now, freed)} if it stays silent` : ''}`;
    const count = claims.length === 0 ? 'nothing' : plural(claims.length, 'claim');
    lines.push(`${bold(printable(name))} holds ${count} ${alive ? dim(`(${seen})`) : red(`(dead, ${seen})`)}`);
    for (const claim of claims.slice(0, most)) lines.push(lease(claim));
    if (claims.length > most) lines.push(dim(`  and ${claims.length - most} more: see "governance claims"`));
  }
  if (live.claims.length === 0) lines.push('Nothing is claimed.');
  for (const run of live.runs.filter(isWorthShowing)) {
    const remark = {
      ok: '',
      warning: yellow(', near the limit'),
      spent: red(', spent: a person starts a new run with "governance resume"'),
    };
    lines.push(
      `Budget of run "${printable(run.name)}": ${usageOf(run)} used${run.per === 'day' ? ' today' : ''}${remark[run.state]}`,
    );
    const rows = live.spending.filter((row) => row.run === run.name);
    for (const by of ['agent', 'initiative'] as const) {
      const totals = totalsBy(rows, (row) => row[by]);
      for (const total of totals.slice(0, most)) lines.push(`  ${by} ${printable(total.name)}  ${dim(usageOf(total))}`);
      if (totals.length > most)
        lines.push(dim(`  and ${plural(totals.length - most, `more ${by}`)}: see "governance claims"`));
    }
  }
  for (const wait of live.waiting) {
    lines.push(printable(`${wait.agent} has waited ${spanBetween(wait.since, now)} for ${describeBallot(wait)}`));
  }
  return lines.join('\n');
}
