// Markdown from the repository, laid out for reading. Its links, images and HTML are shown as text.
import { clip } from '../../core/text.ts';
import { treeOf, type Nodes } from '../../markdown/tree.ts';
import { h, set, type Child } from './dom.ts';
import { linesView } from './parts.ts';

/** Markup that nests deeper is shown as it is written, since each level takes a call. */
const DEEPEST = 40;
const MOST_IN_GIST = 240;

const TAGS = { paragraph: 'p', heading: 'h4', blockquote: 'blockquote', strong: 'strong', emphasis: 'em' } as const;

const FIELD = /^\s*\*\*[^*\n]+(:\*\*|\*\*:)/;

const flowing = (text: string): string => text.replaceAll('\n', ' ');

function nodeView(node: Nodes, source: string, depth: number): Child {
  const written = (): string => source.slice(node.position?.start.offset, node.position?.end.offset);
  if (depth > DEEPEST) return flowing(written());
  const inner = (parent: Nodes = node): Child =>
    'children' in parent && parent.children.map((child) => nodeView(child, source, depth + 1));
  switch (node.type) {
    case 'root':
      return node.children.map((child) => {
        const view = nodeView(child, source, depth + 1);
        return child.type === 'html' || child.type === 'definition' ? h('div', '', view) : view;
      });
    case 'text': {
      // Templates set out fields as lines that start with a bold label, which would otherwise run together.
      const endsField = node.value.endsWith('\n') && FIELD.test(source.slice(node.position?.end.offset).slice(0, 80));
      return [flowing(node.value), endsField && h('br')];
    }
    case 'paragraph':
    case 'heading':
    case 'blockquote':
    case 'strong':
    case 'emphasis':
      return node.children.length > 0 && h(TAGS[node.type], '', inner());
    case 'list': {
      const items = node.children.map((item) => h('li', '', inner(item)));
      return node.ordered ? set(h('ol', '', items), { start: node.start ?? 1 }) : h('ul', '', items);
    }
    case 'table': {
      const rows = node.children.map((row, at) =>
        h(
          'tr',
          '',
          row.children.map((cell) => h(at === 0 && cell.children.length > 0 ? 'th' : 'td', '', inner(cell))),
        ),
      );
      // The keyboard can scroll only what it can focus.
      return set(h('div', 'scroll', h('table', '', rows)), { tabIndex: 0 });
    }
    case 'code':
      return linesView(node.value.split('\n'), /^(diff|patch)$/i.test(node.lang ?? ''));
    case 'inlineCode':
      return h('code', '', flowing(node.value));
    case 'link':
      return written().startsWith('<') ? inner() : [inner(), ' ', h('span', 'quiet', `(${node.url})`)];
    case 'break':
      return h('br');
    case 'thematicBreak':
      return h('hr');
    default:
      // Comments are shown too: an agent reads them, so a reviewer should.
      return h('span', 'quiet', flowing(written()));
  }
}

export const proseView = (markdown: string): HTMLElement => h('div', 'prose', nodeView(treeOf(markdown), markdown, 0));

/** The words of the first paragraph, for a list. */
export function gistOf(markdown: string): string {
  const paragraph = proseView(markdown.slice(0, MOST_IN_GIST * 4)).querySelector('p');
  return clip(paragraph?.textContent ?? '', MOST_IN_GIST);
}

/** One line of Markdown, in which "1." or "#" starts no block. */
export const lineOf = (markdown: string): string => proseView(`# ${markdown}`).textContent;
