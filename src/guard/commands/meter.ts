import path from 'node:path';
import { fieldsOf } from '../../agents/fields.ts';
import { AGENTS, type AgentName } from '../../agents/index.ts';
import { meterProblems, noteMeterProblems } from '../../agents/store/runs.ts';
import { checksum } from '../../agents/usage/checksum.ts';
import { meter } from '../../agents/usage/read-usage.ts';
import type { MeterProblem } from '../../agents/usage/totals.ts';
import { hasBudget } from '../../coordination/budget.ts';
import type { SessionCall } from '../../coordination/commands/sessions.ts';
import { readJson, saveJson, userHome } from '../../git/disk.ts';
import type { Policy } from '../../policy/policy.ts';
import { removeOldFiles } from '../read-cache.ts';
import type { ToolCall } from '../tool-call.ts';

/** When a turn stops, a long transcript is read to its end, up to this many pieces. */
const MOST_READS = 100;

const UNNAMED: MeterProblem = {
  kind: 'missing',
  message: "The hook's input names no file of usage records, so nothing is metered.",
  fix: 'Let the coding agent keep its session files, or record spending with "governance spend".',
};

/** A session that has had no reply yet has these, and nothing is wrong. */
const isEarly = ({ kind }: MeterProblem): boolean => kind === 'missing' || kind === 'no-records';

/** All that a session has used so far, from the agent's own records. What cannot be read is left for `doctor`. */
export async function meterSession(
  { agent, session, moment, fields }: ToolCall & { agent: AgentName },
  stateDirectory: string,
  policy: Policy,
): Promise<{ usage?: SessionCall['usage']; notice?: string }> {
  const locate = AGENTS[agent].usage;
  if (!locate) return {};
  const folder = path.join(stateDirectory, 'usage');
  const file = path.join(folder, `session-${checksum(`${agent} ${session ?? ''}`)}.json`);
  const kept = fieldsOf(readJson(file));
  if (moment === 'start') {
    // A session may be resumed from before there was a budget. Its past is not charged.
    if (typeof kept.since !== 'number' || !hasBudget(policy)) saveJson(file, { since: Date.now() });
    else saveJson(file, kept);
    removeOldFiles(folder);
    return {};
  }

  const since = typeof kept.since === 'number' ? kept.since : 0;
  const options = { since, priced: policy.budget.max_cost !== undefined };
  const sources = locate(fields, process.env, userHome());
  const [usage, found] = [[], sources.length > 0 ? [] : [UNNAMED]] as [
    NonNullable<SessionCall['usage']>[number][],
    MeterProblem[],
  ];
  for (const source of sources) {
    let reading = await meter(source, folder, options);
    for (let reads = 1; reading.behind && moment !== 'before' && reads < MOST_READS; reads++)
      reading = await meter(source, folder, options);
    // A total that counts from another time is another total.
    usage.push({ key: `${source.key} ${since}`, total: reading.total });
    found.push(...reading.problems);
  }
  const hasReplied = moment === 'before' || meterProblems(stateDirectory, agent).some(isEarly);
  const problems = found.filter((problem) => hasReplied || !isEarly(problem));
  noteMeterProblems(stateDirectory, agent, problems);

  const untold = moment === 'before' && kept.told !== true ? problems.find((problem) => !isEarly(problem)) : undefined;
  if (untold ?? kept.since === undefined) saveJson(file, { since, told: untold !== undefined });
  return { usage, notice: untold && `governance: ${untold.message} ${untold.fix}` };
}
