import { groupBy } from '../../../core/collections.ts';
import type { Finding } from '../../../core/report.ts';
import { h, set, some } from '../dom.ts';
import type { Board } from '../model.ts';
import { empty, findingView, heading, itemLink, tag } from '../parts.ts';
import { hasInitiatives, type Section } from './section.ts';

function ruleView(own: readonly Finding[], { ownerOf }: Board): HTMLElement {
  const { severity, rule } = own[0] as Finding;
  const list = some(h('ul', 'rows'), own, 6, (finding) => {
    const owner = ownerOf(finding);
    return findingView(finding, owner ? itemLink(owner) : []);
  });
  const summary = h('summary', '', tag(severity), ' ', heading('h3', rule, own.length));
  return set(h('details', '', summary, list), { open: severity === 'error' });
}

export const findings: Section = {
  id: 'findings',
  title: 'Other findings',
  label: 'Findings',
  hint: 'Apart from collisions and the document.',
  shown: (board) => hasInitiatives(board) || board.report.findings.length > 0,
  view(board, { keepsRow, active }) {
    const { report, ownerOf } = board;
    const document = report.document?.adopted ? report.document.path : undefined;
    const shown = report.findings.filter((finding) => {
      if (finding.group !== undefined || finding.path === document) return false;
      return keepsRow(ownerOf(finding), { texts: [finding.rule, finding.message], paths: [finding.path] });
    });
    if (shown.length === 0) return empty(active ? 'No finding matches.' : 'There are no other findings.');
    const rules = [...groupBy(shown, ({ severity, rule }) => `${severity} ${rule}`).values()];
    return h(
      'div',
      'card',
      rules.map((own) => ruleView(own, board)),
    );
  },
};
