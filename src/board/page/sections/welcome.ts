import { h } from '../dom.ts';
import { command } from '../parts.ts';
import { hasInitiatives, type Section } from './section.ts';

export const welcome: Section = {
  id: 'welcome',
  title: 'What this page is',
  label: 'About',
  shown: (board) => !hasInitiatives(board),
  view: () =>
    h(
      'div',
      'card',
      h(
        'p',
        'padded',
        'This board shows the work that coding agents and people have proposed in this repository, which changes collide, ',
        'and what waits for a person to decide. Each piece of work is an initiative: a folder with a proposal, an OpenSpec ',
        'change, or a Spec Kit or Kiro spec. There are no initiatives yet.',
      ),
      h(
        'div',
        'padded',
        h('p', '', 'Start one, with a name and the file that it would change:'),
        command('governance new first-idea --target README.md'),
      ),
      h('div', 'padded', h('p', '', 'The page does not update itself. Write it again:'), command('governance board')),
    ),
};
