import type { Definition } from '../command.ts';
import { board } from './board.ts';
import { resume, spend } from './budget.ts';
import { check, explain, lint } from './check.ts';
import { claim, claims, release } from './claims.ts';
import { collisions } from './collisions.ts';
import { context } from './context.ts';
import { events } from './events.ts';
import { gate, vote } from './gates.ts';
import { guard } from './guard.ts';
import { heartbeat } from './heartbeat.ts';
import { hook } from './hook.ts';
import { log } from './log.ts';
import { mcp } from './mcp.ts';
import { proposing } from './proposals.ts';
import { replay } from './replay.ts';
import { doctor, init } from './setup.ts';
import { views } from './views.ts';

const looking = [check, lint, ...views, collisions, board, log, explain, replay];
const guarding = [init, doctor, hook, guard, context];
const coordinating = [claim, release, claims, heartbeat, spend, vote, gate, events, resume, mcp];

/** In the order of `--help`. */
export const commands: readonly Definition[] = [...looking, ...proposing, ...guarding, ...coordinating];
