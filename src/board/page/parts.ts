import {
  ACTORS,
  isClosed,
  type Finding,
  type GroupReport,
  type Location,
  type Proof,
  type Stage,
} from '../../core/report.ts';
import { printable } from '../../core/text.ts';
import { quotedProof } from '../../render/proof.ts';
import { button, count, h, set, some, type Child } from './dom.ts';
import type { Item } from './model.ts';
import { go } from './view.ts';

export const sentence = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).replaceAll('-', ' ');

/** A word in the colour of its meaning. `tone` is a stage's actor, a severity, a recommendation or a group's kind. */
export const tag = (tone: string, text = tone): HTMLElement => h('span', `tag ${tone}`, text);

export const toneOf = (stage: Stage): string => ACTORS[stage] ?? (isClosed(stage) ? 'closed' : 'moving');

/** A path that may break after any slash. */
export const pathText = (path: string): Child => path.split(/(?<=\/)/).map((part, at) => [at > 0 && h('wbr'), part]);

export const placeOf = ({ path, line, source }: Location): HTMLElement =>
  h('code', 'path', pathText(`${path}${line ? `:${line}` : ''}`), source && ` (${source.label})`);

export const itemLink = ({ key, name, description }: Item, classes = 'name', after?: Child): HTMLElement =>
  set(
    button(classes, () => go({ item: key }), h('span', '', pathText(name)), after),
    { title: printable(description?.title ?? '') },
  );

/** What is to be done, in one word. A proposal of another branch has no step here, only a recommendation. */
export function adviceTag({ initiative, proposal }: Item): Child {
  const word = initiative ? initiative.step?.action : proposal?.recommendation;
  return word && tag(`advised ${word}`, word);
}

export const whyOf = ({ initiative, proposal }: Item): Child => (initiative ? initiative.step?.why : proposal?.reason);

export function groupLink({ id, target, section }: GroupReport): HTMLElement {
  const cut = target.lastIndexOf('/') + 1;
  const name = [h('span', 'quiet', pathText(target.slice(0, cut))), h('wbr'), target.slice(cut)];
  return button('target', () => go({ group: id }), name, section !== null && h('span', 'part', section));
}

const flagsOf = ({ troubles }: Item): string[] => [...troubles].filter((trouble) => trouble !== 'warning').sort();

/** `known` are the flags that the list's title has given already. */
export const chips = (items: readonly Item[], first: number, known: readonly string[] = []): HTMLElement =>
  some(h('ul', 'chips'), items, first, (item) => {
    const flags = flagsOf(item).flatMap((flag) => (known.includes(flag) ? [] : tag(flag)));
    return h('li', '', itemLink(item, 'chip', flags));
  });

export const heading = (level: 'h3' | 'h4', title: Child, total?: number): HTMLElement =>
  h(level, '', title, total !== undefined && [' ', h('span', 'count', count(total))]);

/** A titled part of a detail. With a total of 0 there is none. */
export const block = (title: string, content: Child, total?: number): Child =>
  total !== 0 && h('section', '', heading('h3', title, total), content);

export const bullets = (lines: readonly string[]): HTMLElement =>
  h(
    'ul',
    'bullets',
    lines.map((line) => h('li', '', line)),
  );

export const empty = (text: Child): HTMLElement => h('p', 'empty', text);

/** A command that one click selects whole, with a button that copies it. */
export function command(text: string): HTMLElement {
  const code = h('code', '', text);
  const copy = button('copy', () => {
    getSelection()?.selectAllChildren(code);
    // Where the browser refuses the clipboard, the text is selected and ready to copy.
    navigator.clipboard.writeText(text).then(
      () => set(copy, { textContent: 'Copied' }),
      () => set(copy, { textContent: 'Selected' }),
    );
  });
  return h('div', 'command', code, set(copy, { textContent: 'Copy', ariaLive: 'polite' }));
}

const toneOfLine = (line: string): string => (line.startsWith('+') ? 'added' : line.startsWith('-') ? 'removed' : '');

export const linesView = (lines: readonly string[], isDiff: boolean): HTMLElement =>
  h(
    'pre',
    '',
    lines.map((line) => h('span', isDiff ? toneOfLine(line) : '', line || ' ')),
  );

const proofView = (proof: Proof): HTMLElement =>
  h('figure', 'proof', h('figcaption', '', h('b', '', proof.slug), ' ', placeOf(proof)), linesView(proof.lines, true));

export function findingView(finding: Finding, title?: Child): HTMLElement {
  const { severity, rule, message, fix, excerpt } = finding;
  const proof = quotedProof(finding);
  return h(
    'li',
    'finding',
    h('p', 'row', title ?? [tag(severity), h('b', '', rule)], placeOf(finding)),
    h('p', '', message),
    proof.length > 0 ? proof.map(proofView) : excerpt && h('pre', '', h('span', '', excerpt)),
    fix.split('\n').map((step) => h('p', 'quiet', step)),
  );
}

export const findingList = (findings: readonly Finding[], first: number): HTMLElement =>
  some(h('ul', 'rows'), findings, first, (finding) => findingView(finding));
