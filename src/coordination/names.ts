import { CannotRun } from '../core/errors.ts';
import { clip } from '../core/text.ts';
import { isListedAgent, sameName, type Policy } from '../policy/policy.ts';

/** One spelling for each name, so that "Lead" and "@lead" are not two voters. */
const canonical = (typed: string): string =>
  typed
    .normalize('NFC')
    .replace(/^[@\s]+/, '')
    .trimEnd()
    .toLowerCase();

/** `variable` is the one that the name comes from, if it was not typed. */
export function parseName(
  what: 'an agent' | 'a run' | 'an action' | 'an initiative',
  typed: string,
  variable?: string,
): string {
  const name = canonical(typed);
  // The first pattern is enough for most names, and much quicker to compile.
  if (/^[ -~]{1,200}$/.test(name) || /^[^\p{C}\p{Zl}\p{Zp}]{1,200}$/u.test(name)) return name;
  const shown = JSON.stringify(clip(typed, 60));
  if (!variable) throw new CannotRun(`${shown} is not a name for ${what}.`, 'Use 1 to 200 printable characters.');
  throw new CannotRun(
    `${variable} is ${shown}, which is not a name for ${what}.`,
    'Unset it, or give it 1 to 200 printable characters, and start the agent again.',
  );
}

/** Whether a name is a person's: it holds a role, and the policy does not list it as an agent. */
export function isPerson(policy: Policy, typed: string): boolean {
  const name = canonical(typed);
  const holdsRole = Object.values(policy.roles).some((holders) => holders?.some((holder) => sameName(holder, name)));
  return holdsRole && !isListedAgent(policy, name);
}
