// The dialog that a detail is shown in.
import type { Detail } from './detail.ts';
import { button, h, set } from './dom.ts';
import { pathText } from './parts.ts';
import { closeDetail } from './view.ts';

/** How many pixels a hand moves between the halves of a double click. */
const TREMOR = 5;

/**
 * Closes the dialog on a click on its backdrop. A drag that ends there is no such click, and neither is the second half
 * of the double click that opened it. Gives the function to call whenever a detail is shown.
 */
function watchClicks(dialog: HTMLDialogElement): () => void {
  let last: MouseEvent | undefined;
  /** The press that opened the detail, until the next one. */
  let opener: MouseEvent | undefined;
  let isSecondHalf = false;
  const onMouse = (event: MouseEvent): void => {
    if (event.type === 'mousedown') {
      const inPlace = dialog.open && opener && Math.hypot(event.x - opener.x, event.y - opener.y) < TREMOR;
      // A browser may count the clicks anew when the element under them changes.
      isSecondHalf = Boolean(inPlace) && (event.detail > 1 || event.target === dialog);
      [last, opener] = [event, undefined];
    }
    // A click by keyboard has no count.
    if (isSecondHalf && event.detail > 0) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === 'click' && event.target === dialog && last?.target === dialog) closeDetail();
  };
  for (const type of ['mousedown', 'click'] as const) addEventListener(type, onMouse, { capture: true });
  return () => (opener = last);
}

export function detailSheet(): { element: HTMLElement; show(detail: Detail | undefined): void } {
  const dialog = h('dialog');
  const changed = watchClicks(dialog);
  // It stays until the view has changed, so that nothing else can be chosen in between.
  dialog.oncancel = (event) => {
    event.preventDefault();
    closeDetail();
  };
  // A browser may close it without asking.
  dialog.onclose = () => (dialog.open || !dialog.firstChild ? undefined : closeDetail());

  const show = (detail: Detail | undefined): void => {
    if (!detail) {
      dialog.close();
      dialog.replaceChildren();
      return;
    }
    const { name, title, body } = detail;
    const heading = set(h('h2', '', pathText(title ?? name)), { tabIndex: -1 });
    const close = set(button('dismiss', closeDetail, '×'), { ariaLabel: 'Close' });
    const header = h('header', '', h('div', '', heading, title && h('p', 'quiet', pathText(name))), close);
    set(dialog, { ariaLabel: name }).replaceChildren(h('article', '', header, body));
    if (!dialog.open) dialog.showModal();
    heading.focus();
    changed();
  };
  return { element: dialog, show };
}
