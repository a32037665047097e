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
import * as proposals from './proposals.ts';
import { replay } from './replay.ts';
import { doctor, init } from './setup.ts';
import { next, review, status } from './views.ts';

const { propose, create, submit, refresh, approve, decline, apply, start, integrate, archive, rename } = proposals;

/** In the order of `--help`, by job. */
export const GROUPS: Record<string, readonly Definition[]> = {
  'Start here': [init, check, collisions, propose, next],
  'See where things stand': [status, review, board, log, context],
  'Write and decide on proposals': [create, submit, refresh, approve, decline],
  'Carry out proposals': [apply, start, integrate, archive, rename],
  'Check the set-up and the rules': [doctor, lint, explain, replay],
  'Coordinate agents': [claim, release, claims, heartbeat, spend, vote, gate, events, resume],
  'Called by git and by coding agents': [hook, guard, mcp],
};

export const commands = Object.values(GROUPS).flat();
