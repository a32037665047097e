// All that waits for a person. The page's heading and its first section are both made from this.
import { spanBetween } from '../../coordination/time.ts';
import { present, unique } from '../../core/collections.ts';
import { listOf, plural, shellWord } from '../../core/text.ts';
import { count } from './dom.ts';
import type { Board, Item } from './model.ts';

export interface Task {
  title: string;
  /** The initiatives that it is about. A task without any is never filtered out. */
  about?: Item[];
  detail?: string;
  /** Any one of them does it. */
  commands?: string[];
  urgent?: boolean;
  conflict?: boolean;
}

/** The tasks of one kind, and how many of what the heading counts for them. */
interface Kind {
  tasks: Task[];
  total: number;
  noun: string;
}

const each = (noun: string, tasks: Task[]): Kind => ({ tasks, total: tasks.length, noun });

function inStore({ live, liveUnknown }: Board): Kind[] {
  if (liveUnknown) {
    const detail = 'Claims, budgets and votes are unknown until it can be read. This says why it cannot:';
    return [
      each('unreadable store', [{ title: 'Repair the store', detail, commands: ['governance claims'], urgent: true }]),
    ];
  }
  if (!live) return [];
  const { stop, runs, waiting, now } = live;
  const resume = { commands: ['governance resume'], urgent: true };
  const stops = [stop].filter(present).map(({ kind, since, reason }) => ({
    title: `Work has been ${kind === 'halt' ? 'halted' : 'paused'} for ${spanBetween(since, now)}`,
    detail: reason,
    ...resume,
  }));
  const spent = runs
    .filter(({ state }) => state === 'spent' && !stop)
    .map(({ name }) => ({ title: `The budget of run "${name}" is spent`, ...resume }));
  const votes = waiting.map(({ action, commit, agent, since, openers }) => ({
    title: `Vote on ${action} for ${commit.slice(0, 7)}`,
    detail: `${agent} has waited ${spanBetween(since, now)}.${openers.length > 1 ? ' Vote under your own name.' : ''}`,
    commands: (openers.length > 0 ? openers.map((name) => ` --agent ${shellWord(name)}`) : ['']).map(
      (voter) => `governance vote ${shellWord(action)} --commit ${commit.slice(0, 12)}${voter}`,
    ),
  }));
  return [each(stop?.kind ?? 'pause', stops), each('spent budget', spent), each('vote', votes)];
}

function errors({ report, ownerOf }: Board): Kind {
  const found = report.findings.filter(({ severity }) => severity === 'error');
  const about = unique(found.map(ownerOf)).filter(present);
  const loose = found.find((finding) => !ownerOf(finding));
  const task = {
    title: `Fix ${plural(found.length, 'error')}`,
    detail: loose && `${loose.path}: ${loose.message}`,
    about: about.length > 0 ? about : undefined,
    urgent: true,
  };
  return { tasks: found.length > 0 ? [task] : [], total: found.length, noun: 'error' };
}

const initiatives = ({ agenda, items, itemOf }: Board): Kind => ({
  tasks: agenda
    .map(({ title, about, command, conflict }) => ({
      title,
      about: about.map(itemOf).filter(present),
      commands: command ? [command] : [],
      conflict,
    }))
    .filter(({ about }) => about.some(({ actor }) => actor === 'human')),
  total: items.filter(({ actor }) => actor === 'human').length,
  noun: 'initiative',
});

const kindsOf = (board: Board): Kind[] => [...inStore(board), errors(board), initiatives(board)];

export const tasksOf = (board: Board): Task[] => kindsOf(board).flatMap(({ tasks }) => tasks);

/** "1 vote and 5 initiatives wait for a person" */
export function waitingHeadline(board: Board): string {
  const kinds = kindsOf(board).filter(({ total }) => total > 0);
  const parts = kinds.map(({ total, noun }) => `${count(total)} ${noun}${total === 1 ? '' : 's'}`);
  const many = kinds.reduce((sum, { total }) => sum + total, 0) > 1;
  return `${listOf(parts, { most: Infinity }) || 'Nothing'} ${many ? 'wait' : 'waits'} for a person`;
}
