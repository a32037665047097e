import type { Definition } from '../command.ts';
import { board } from './board.ts';
import { check, explain, lint } from './check.ts';
import { context } from './context.ts';
import { coordinationCommands } from './coordination.ts';
import { guard } from './guard.ts';
import { hook } from './hook.ts';
import { log } from './log.ts';
import { apply, approve, create, decline, refresh } from './proposals.ts';
import { doctor, init } from './setup.ts';
import { review, status } from './views.ts';

/** In the order of `--help`. */
export const commands: readonly Definition[] = [
  check,
  lint,
  status,
  review,
  board,
  log,
  explain,
  create,
  refresh,
  approve,
  decline,
  apply,
  init,
  doctor,
  hook,
  guard,
  context,
  ...coordinationCommands,
];
