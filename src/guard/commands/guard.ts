import { hasStore } from '../../coordination/store/presence.ts';
import { glanceAt, stateDirectoryIn } from '../../git/ref-state.ts';
import { sharedFiles } from '../../policy/shared.ts';
import { BriefFile, Told } from '../read-cache.ts';
import { governed, sitesOf, type Site } from '../read-worktrees.ts';
import type { Visit } from '../tool-call.ts';
import { topicsOf } from '../topics.ts';

/**
 * Throws a `UserError` if an agent may not make a tool call, and otherwise gives what it should be told.
 * This runs before every write, so it loads the engine only for a call that its brief cannot clear.
 */
export async function guard(visit: Visit): Promise<string[]> {
  const advice: string[] = [];
  for (const site of sitesOf(visit)) advice.push(...(await guardSite(visit, site)));
  return advice;
}

async function guardSite(visit: Visit, site: Site): Promise<string[]> {
  const glance = await glanceAt(site.root);
  if (!glance) return (await import('./inspect.ts')).inspectBlind(visit, site);
  const file = new BriefFile(site.root, glance);
  const brief = await file.read();
  const told = visit.listener === undefined ? undefined : new Told(glance, visit.listener);
  if (brief) {
    const { paths, trees, acts } = site;
    const shared = sharedFiles(brief.policy, brief.onBase);
    const weighty = trees.length + acts.length + governed(paths, brief.policy, shared).length > 0;
    const judged = visit.ahead && (weighty || hasStore(stateDirectoryIn(glance.commonDirectory)));
    if (!judged && !told?.untold(topicsOf(brief, paths)).length) return [];
  }
  return (await import('./inspect.ts')).inspect(visit, site, { glance, file, brief, told });
}
