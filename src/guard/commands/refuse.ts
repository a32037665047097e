import { AGENTS } from '../../agents/index.ts';
import { MustStop } from '../../coordination/refusals.ts';
import { CannotRun, Refusal, UserError, messageOf } from '../../core/errors.ts';
import { shellWord } from '../../core/text.ts';
import { isOnPath } from '../../git/location.ts';
import { renderError } from '../../render/error.ts';
import type { Payload } from '../input/payload.ts';

/** An agent's shell seldom has node_modules/.bin on its PATH, and it must not go looking for the package by name. */
export function runnable(fix: string): string {
  if (isOnPath('governance') || !/governance (new|propose|submit|apply|claims|doctor|release|init)\b/.test(fix))
    return fix;
  return `${fix}\ngovernance is not on your PATH, so call it as: node ${shellWord(process.argv[1] ?? '')}`;
}

/** Prints why a call is blocked, where each agent looks for it, and gives the exit code. */
export function refuse(cause: unknown, payload: Payload | undefined, json: boolean): 0 | 2 {
  const error =
    cause instanceof UserError
      ? cause
      : new CannotRun(`The guard could not judge this call: ${messageOf(cause)}`, 'Run "governance doctor".');
  // A fault must not keep an agent from reading, or from running what repairs it.
  if (!(cause instanceof Refusal) && payload && isIdle(payload)) {
    console.error(renderError(error, false));
    return 0;
  }
  const doubt = payload?.malformed ? 'The hook input could not be read, so each path in it counts as written.\n' : '';
  const [message, fix] = [doubt + error.message, runnable(error.fix)];
  const reason = renderError(new Refusal(message, fix), false);
  const agent = payload?.agent && AGENTS[payload.agent];
  console.error(reason);
  if (json) console.log(JSON.stringify({ version: 1, allowed: false, error: { message, fix } }, null, 2));
  else if (agent?.refusal) console.log(JSON.stringify(agent.refusal(reason)));
  else if (agent?.canEndTurn && cause instanceof MustStop)
    console.log(JSON.stringify({ continue: false, stopReason: reason }));
  return 2;
}

const isIdle = ({ writes, restricted, gitCommands }: Payload): boolean =>
  writes.length + restricted.length + gitCommands.length === 0;
