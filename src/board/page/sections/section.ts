import type { Child } from '../dom.ts';
import type { Board } from '../model.ts';
import type { Filter } from '../filter.ts';

export const hasInitiatives = ({ items }: Board): boolean => items.length > 0;

export interface Section {
  id: string;
  title: string;
  /** What the navigation calls it. */
  label: string;
  /** One line beside the title. */
  hint?: string;
  shown?(board: Board): boolean;
  view: (board: Board, filter: Filter) => Child;
}
