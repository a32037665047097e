import type { DocumentReport, Finding } from '../../../core/report.ts';
import { MATURITY } from '../../../render/checklist.ts';
import { h, set, type Child } from '../dom.ts';
import { bullets, empty, findingList, heading, tag } from '../parts.ts';
import type { Section } from './section.ts';

function maturityView({ maturity }: DocumentReport): Child {
  const steps = MATURITY.map(({ name }, index) =>
    set(h('li', index < (maturity ?? 0) ? 'reached' : '', h('small', '', `Stage ${index + 1}`), name), {
      ariaCurrent: index + 1 === maturity ? 'step' : null,
    }),
  );
  const own = MATURITY[(maturity ?? 0) - 1];
  const list = (title: string, items: readonly string[]): HTMLElement =>
    h('div', '', heading('h4', title), bullets(items));
  return h(
    'div',
    'padded',
    set(h('ol', 'steps', steps), { ariaLabel: 'Maturity' }),
    own
      ? h(
          'div',
          'columns',
          list('Have in place', own.deliverables),
          list('Watch for', own.risks),
          list('Ask', own.questions),
        )
      : h('p', 'quiet', 'The document declares no maturity stage.'),
  );
}

const verdictOf = ([worst]: readonly Finding[]): HTMLElement =>
  worst && worst.severity !== 'notice'
    ? tag(worst.severity, worst.severity === 'error' ? 'fails its rules' : 'has warnings')
    : tag('approve', 'passes its rules');

export const health: Section = {
  id: 'document',
  title: 'Governance document',
  label: 'Document',
  view({ report: { document, findings } }) {
    const init = h('code', '', 'governance init');
    if (!document) return empty(['There is no GOVERNANCE.md. ', init, ' writes a starter.']);
    if (!document.adopted)
      return empty(`${document.path} is not in the five-section format, so its rules do not apply.`);
    const own = findings.filter(({ path }) => path === document.path);
    const title = h('header', 'row', heading('h3', document.path), verdictOf(own));
    return h('div', 'card', title, own.length > 0 && findingList(own, 8), maturityView(document));
  },
};
