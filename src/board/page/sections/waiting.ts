import { spanBetween } from '../../../coordination/time.ts';
import type { Stage } from '../../../core/report.ts';
import { plural, shellWord } from '../../../core/text.ts';
import { agendaOf } from '../../../render/agenda.ts';
import { h } from '../dom.ts';
import type { Board, Item } from '../model.ts';
import { chips, command, empty } from '../parts.ts';
import type { Section } from './section.ts';

interface Task {
  title: string;
  /** The initiatives that it is about. A task without any is never filtered out. */
  about?: Item[];
  detail?: string;
  command?: string;
  urgent?: boolean;
}

function liveTasks({ live }: Board): Task[] {
  if (!live) return [];
  const { stop, runs, waiting, now } = live;
  const resume = { command: 'governance resume', urgent: true };
  const stopped = stop && `Work has been ${stop.kind === 'halt' ? 'halted' : 'paused'}`;
  return [
    ...(stop ? [{ title: `${stopped} for ${spanBetween(stop.since, now)}`, detail: stop.reason, ...resume }] : []),
    ...runs
      .filter(({ state }) => state === 'spent' && !stop)
      .map(({ name }) => ({ title: `The budget of run "${name}" is spent`, ...resume })),
    ...waiting.map(({ action, commit, agent, since }) => ({
      title: `Vote on ${action} for ${commit.slice(0, 7)}`,
      detail: `${agent} has waited ${spanBetween(since, now)}.`,
      command: `governance vote ${shellWord(action)} --commit ${commit.slice(0, 12)} --agent <name>`,
    })),
  ];
}

function repairTasks({ report, ownerOf }: Board): Task[] {
  const errors = report.findings.filter(({ severity }) => severity === 'error');
  const [first] = errors;
  if (!first) return [];
  const owners = errors.map(ownerOf);
  const title = `Fix ${plural(errors.length, 'error')}`;
  const about = [...new Set(owners)].filter((owner) => owner !== undefined);
  const loose = errors.find((_, index) => !owners[index]);
  const detail = loose && `${loose.path}: ${loose.message}`;
  return [{ title, detail, about: about.length > 0 ? about : undefined, urgent: true }];
}

function tasksOf(board: Board): Task[] {
  const { report, items, itemOf } = board;
  const at = (stage: Stage): Item[] => items.filter(({ initiative }) => initiative?.stage === stage);
  const finished = at('ready-to-integrate').filter(({ initiative }) => initiative?.actor);
  const steps = agendaOf(report).map(({ title, about, command }) => ({
    title,
    command,
    about: about.flatMap((reference) => itemOf(reference) ?? []),
  }));
  const integrate = { title: `Integrate ${plural(finished.length, 'finished initiative')}`, about: finished };
  const named = new Set(steps.flatMap(({ about }) => about));
  const rest = at('needs-review').filter((item) => !named.has(item));
  const defer = { title: `Come back to ${plural(rest.length, 'blocked proposal')}`, about: rest };
  return [...liveTasks(board), ...repairTasks(board), ...steps, integrate, defer];
}

function taskView({ title, about = [], detail, command: text, urgent }: Task, kept: readonly Item[]): HTMLElement {
  const whole = kept.length === about.length;
  const shared = [...(about[0]?.troubles ?? [])].filter((flag) => about.every(({ troubles }) => troubles.has(flag)));
  const body = [
    detail && h('p', '', detail),
    kept.length > 0 && chips(kept, text ? kept.length : 8, about.length > 1 ? shared : []),
    // The command would also act on initiatives that the filter hides.
    text && whole && command(text),
  ];
  const part = !whole && h('span', 'quiet', ` (${kept.length} shown)`);
  return h('li', urgent ? 'urgent' : '', h('h3', '', title, part), h('div', '', body));
}

export const waiting: Section = {
  id: 'waiting',
  title: 'Waiting for a person',
  label: 'Waiting',
  hint: 'In order: what blocks others, what is quickly cleared, what needs reading.',
  view(board, filter) {
    const tasks = tasksOf(board).flatMap((task) => {
      const kept = task.about?.filter(filter.keeps);
      return kept?.length === 0 ? [] : taskView(task, kept ?? []);
    });
    if (tasks.length > 0) return h('ol', 'card tasks', tasks);
    return empty(filter.active ? 'Nothing that matches waits for a person.' : 'Nothing waits for a person.');
  },
};
