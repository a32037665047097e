import { printable } from '../../core/text.ts';

export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Tag = keyof HTMLElementTagNameMap;

/** Strings become text nodes here and nowhere else, so text from a proposal cannot become markup. */
export function nodesOf(child: Child): (Node | string)[] {
  if (child instanceof Node) return [child];
  if (typeof child === 'string' || typeof child === 'number') return child === '' ? [] : [printable(String(child))];
  return child ? child.flatMap(nodesOf) : [];
}

/** An element. `classes` is its class attribute. */
export function h<T extends Tag>(tag: T, classes = '', ...children: Child[]): HTMLElementTagNameMap[T] {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...nodesOf(children));
  return element;
}

/** Sets properties of an element, and gives it back. */
export const set = <E extends HTMLElement>(element: E, properties: Partial<E>): E => Object.assign(element, properties);

export const button = (classes: string, onclick: () => void, ...children: Child[]): HTMLButtonElement =>
  set(h('button', classes, children), { type: 'button', onclick });

export function jumpTo(id: string): void {
  const title = document.getElementById(id);
  title?.scrollIntoView();
  title?.focus({ preventScroll: true });
}

export const count = (number: number): string => number.toLocaleString('en');

const STEP = 100;

/** A phone shows one item a line, so it starts with fewer. The styles change at the same width. */
export const fitting = (most: number): number => (innerWidth < 760 && most < Infinity ? Math.min(most, 6) : most);

/** Fills a list with its first items and a button for more, so that the page stays small however much there is. */
export function some<T>(
  list: HTMLElement,
  items: readonly T[],
  first: number,
  show: (item: T) => HTMLElement,
): HTMLElement {
  const portion = (from: number, most: number): HTMLElement[] => {
    const end = items.length - from <= most + 1 ? items.length : from + most;
    const shown = items.slice(from, end).map(show);
    if (end === items.length) return shown;
    const next = (): void => {
      const added = portion(end, STEP);
      more.replaceWith(...added);
      if (added[0]) set(added[0], { tabIndex: -1 }).focus({ preventScroll: true });
    };
    const more = h(
      list.matches('ul, ol') ? 'li' : 'div',
      'more',
      button('link', next, `${count(items.length - end)} more`),
    );
    return [...shown, more];
  };
  list.append(...portion(0, fitting(first)));
  return list;
}
