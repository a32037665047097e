import { CannotRun, Refusal, UserError, messageOf } from '../../core/errors.ts';
import { shellWord } from '../../core/text.ts';
import { isOnPath } from '../../git/location.ts';
import { renderError } from '../../render/error.ts';
import type { Payload } from '../input/payload.ts';

/** An agent's shell seldom has node_modules/.bin on its PATH, and it must not go looking for the package by name. */
function runnable(fix: string): string {
  if (isOnPath('governance') || !/governance (new|apply|claims|doctor)\b/.test(fix)) return fix;
  return `${fix}\ngovernance is not on your PATH, so call it as: node ${shellWord(process.argv[1] ?? '')}`;
}

/** Prints why a call is blocked, where each agent looks for it. */
export function refuse(cause: unknown, payload: Payload | undefined, json: boolean): void {
  if (process.env.GOVERNANCE_DEBUG) console.error(cause);
  const error =
    cause instanceof UserError
      ? cause
      : new CannotRun(`The guard could not judge this call: ${messageOf(cause)}`, 'Run "governance doctor".');
  const doubt = payload?.malformed ? 'The hook input could not be read, so each path in it counts as written.\n' : '';
  const [message, fix] = [doubt + error.message, runnable(error.fix)];
  const reason = renderError(new Refusal(message, fix), false);
  console.error(reason);
  if (json) console.log(JSON.stringify({ version: 1, allowed: false, error: { message, fix } }, null, 2));
  else if (payload?.agent?.refusal) console.log(JSON.stringify(payload.agent.refusal(reason)));
}
