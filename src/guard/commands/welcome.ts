import { collisionsWith } from '../../collisions/commands/find.ts';
import { hotspotMessage, hotspotsOf } from '../../collisions/describe.ts';
import { UserError } from '../../core/errors.ts';
import type { LiveClaim } from '../../core/live.ts';
import { listOf, printable } from '../../core/text.ts';
import { Repository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';
import { runnable } from './refuse.ts';

const MOST_HOTSPOTS = 3;
/** The agent waits for its start hook. */
const PATIENCE_MS = 3000;

/** The few lines that an agent reads at its start. */
export async function welcome(
  root: string,
  policy: Policy,
  { agent, claims }: { agent: string; claims: LiveClaim[] },
): Promise<string[]> {
  const held = listOf(
    claims.map(({ resource }) => resource),
    { most: 10 },
  );
  const lines = [
    `This repository is shared with other agents, and governance knows you as ${agent}. You hold ${held ? `claims on ${held}` : 'no claims'}.`,
    ...(policy.rules['code-conflict'] === 'off' ? [] : await collisionLines(root)),
    `Shared files, such as ${policy.document} and the agents' instructions, change only through a proposal. Make your edit: the guard refuses it but keeps it, and you then run the command that it prints: governance propose SLUG`,
    'To see whether a file is shared, and who else is changing it: governance context FILE',
  ];
  return [runnable(lines.map(printable).join('\n'))];
}

async function collisionLines(root: string): Promise<string[]> {
  try {
    const repository = await Repository.open(root);
    const { collisions, changes, base } = await collisionsWith(repository, { deadline: Date.now() + PATIENCE_MS });
    repository.cache.save();
    const behind = changes.find(({ worktree }) => worktree === repository.root)?.conflictsWithBase ?? [];
    if (behind.length > 0) return [`Your worktree conflicts with ${base} in ${listOf(behind)}. Update it first.`];
    const hotspots = hotspotsOf(collisions[0]?.between[0] ?? '', collisions);
    const lines = hotspots
      .slice(0, MOST_HOTSPOTS)
      .map((one) => `Your worktree collides in ${one.path}. ${hotspotMessage(one)}`);
    return lines.length > 0 ? [...lines, 'For the lines, and who should go first: governance collisions'] : [];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [`Collisions with other work are not known: ${error.message}`];
  }
}
