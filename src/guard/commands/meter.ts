import { fieldsOf } from '../../agents/fields.ts';
import { AGENTS, type AgentName } from '../../agents/index.ts';
import { meterProblems, noteMeterProblems } from '../../agents/store/runs.ts';
import { checksum } from '../../agents/usage/checksum.ts';
import type { MeterOptions } from '../../agents/usage/bookmark.ts';
import { meter, type Reading } from '../../agents/usage/read-usage.ts';
import type { UsageSource } from '../../agents/usage/sources.ts';
import { readProblem, type MeterProblem } from '../../agents/usage/totals.ts';
import { hasBudget } from '../../coordination/budget.ts';
import type { SessionCall } from '../../coordination/commands/sessions.ts';
import { readJson, saveJson, userHome } from '../../git/disk.ts';
import type { Policy } from '../../policy/policy.ts';
import { removeOldFiles } from '../read-cache.ts';
import type { ToolCall } from '../tool-call.ts';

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
  const folder = `${stateDirectory}/usage`;
  const file = `${folder}/session-${checksum(`${agent} ${session ?? ''}`)}.json`;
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
  // A later call reads what this one misses, but none may follow the end of a turn.
  if (moment === 'stop' || moment === 'end')
    for (const { file, wholeAt } of sources)
      if (wholeAt) await (await import('../../agents/usage/read-late.ts')).awaitRecords(file, wholeAt);
  const readings = await Promise.all(sources.map((source) => readAll(source, folder, options, moment !== 'before')));
  // A total that counts from another time is another total.
  const usage = readings.map(({ key, total }) => ({ key: `${key} ${since}`, total }));
  const found = sources.length > 0 ? readings.flatMap(({ problems }) => problems) : [UNNAMED];
  const hasReplied = moment === 'before' || meterProblems(stateDirectory, agent).some(isEarly);
  const problems = found.filter((problem) => hasReplied || !isEarly(problem));
  noteMeterProblems(stateDirectory, agent, problems);

  const untold = moment === 'before' && kept.told !== true ? problems.find((problem) => !isEarly(problem)) : undefined;
  if (untold ?? kept.since === undefined) saveJson(file, { since, told: untold !== undefined });
  return { usage, notice: untold && `governance: ${untold.message} ${untold.fix}` };
}

/** With `toEnd` it goes on while there is more, and while the bookmark that it keeps gets further. */
async function readAll(
  source: UsageSource,
  folder: string,
  options: MeterOptions,
  toEnd: boolean,
): Promise<Pick<Reading, 'total' | 'problems'> & { key: string }> {
  try {
    for (let reached = ''; ;) {
      const { total, problems, behind, bookmark } = await meter(source, folder, options);
      const place = JSON.stringify(bookmark.files);
      if (!behind || !toEnd || place === reached) return { key: source.key, total, problems };
      reached = place;
    }
  } catch (error) {
    return {
      key: source.key,
      total: { tokens: 0, cost: '0' },
      problems: [readProblem(source.file, (error as NodeJS.ErrnoException).code)],
    };
  }
}
