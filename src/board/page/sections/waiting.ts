import { count, h, some } from '../dom.ts';
import type { Item } from '../model.ts';
import { chips, command, empty } from '../parts.ts';
import { tasksOf, type Task } from '../tasks.ts';
import { hasInitiatives, type Section } from './section.ts';

const FIRST_CONFLICTS = 10;
const FIRST_COMMANDS = 3;

function taskView({ title, about = [], detail, commands = [], urgent, kept }: Task & { kept: Item[] }): HTMLElement {
  const whole = kept.length === about.length;
  const shared = [...(about[0]?.troubles ?? [])].filter((flag) => about.every(({ troubles }) => troubles.has(flag)));
  const body = [
    detail && h('p', '', detail),
    kept.length > 0 && chips(kept, commands.length > 0 ? Infinity : 8, about.length > 1 ? shared : []),
    // A command would also act on initiatives that the filter hides.
    whole && commands.length > 0 && some(h('div', 'commands'), commands, FIRST_COMMANDS, command),
  ];
  const part = !whole && h('span', 'quiet', ` (${count(kept.length)} shown)`);
  return h('li', urgent ? 'urgent' : '', h('h3', '', title, part), h('div', '', body));
}

export const waiting: Section = {
  id: 'waiting',
  title: 'Waiting for a person',
  label: 'Waiting',
  hint: 'Most urgent first. Select a name to read it and get its command.',
  shown: (board) => hasInitiatives(board) || tasksOf(board).length > 0,
  view(board, filter) {
    const tasks = tasksOf(board).flatMap((task) => {
      const kept = task.about?.filter(filter.keeps);
      return kept?.length === 0 ? [] : { ...task, kept: kept ?? [] };
    });
    if (tasks.length === 0)
      return empty(filter.active ? 'Nothing that matches waits for a person.' : 'Nothing waits for a person.');
    // A flood of conflicts must not hide what comes after them.
    const cut = tasks.findLastIndex(({ conflict }) => conflict) + 1;
    const list = some(h('ol', 'card tasks'), tasks.slice(0, cut), FIRST_CONFLICTS, taskView);
    return some(list, tasks.slice(cut), Infinity, taskView);
  },
};
