/** How a repository lays out its files, so that what `init` adds passes its formatter. */
export interface Style {
  jsonIndent: string;
  yamlIndent: number;
  lineWidth: number;
  /** The columns that a tab takes up. */
  tabWidth: number;
  /** Prettier's option for the lines of Markdown. */
  proseWrap?: string;
  hasYamllint: boolean;
}

export const jsonIndentOf = (json: string): string | undefined => /^[ \t]+(?=")/m.exec(json)?.[0];

export const yamlIndentOf = (yaml: string): number | undefined => /^\S.*:\s*\n( +)[^\s#]/m.exec(yaml)?.[1]?.length;

/** JSON that is indented by two spaces, with another indent. */
export const withJsonIndent = (json: string, indent: string): string =>
  json.replace(/^(?: {2})+/gm, (spaces) => indent.repeat(spaces.length / 2));

/** YAML that is indented by two spaces, with another indent. The keys of a list's item stay in line with its first. */
function withYamlIndent(yaml: string, indent: number): string {
  const columns = [0];
  return yaml.replace(/^( *)(- )?(?=\S)/gm, (_, spaces: string, dash: string | undefined) => {
    const depth = Math.floor(spaces.length / 2);
    const column = columns[depth] ?? (columns.at(-1) ?? 0) + indent;
    columns.splice(depth, Infinity, column, ...(dash ? [column + 2] : []));
    return ' '.repeat(column) + (dash ?? '');
  });
}

/** A file of this package, as the repository would have it. yamllint's rules differ too much from team to team. */
export function inYamlStyle(yaml: string, { yamlIndent, hasYamllint }: Style): string {
  const text = withYamlIndent(yaml, yamlIndent);
  return hasYamllint ? `# yamllint disable-file\n${text}` : text;
}

/** Puts each new list of strings on one line if it fits there, as formatters do. */
export const withShortLists = (json: string, before: string, { lineWidth, tabWidth }: Style): string =>
  json.replace(
    /^(.*\[)\r?\n((?:[ \t]+"(?:[^"\\\n]|\\.)*",?\r?\n)+)[ \t]*(\],?)/gm,
    (list, open: string, items: string, close: string) => {
      const line = open + items.trim().replace(/\r?\n\s*/g, ' ') + close;
      const fits = line.replaceAll('\t', ' '.repeat(tabWidth)).length <= lineWidth;
      return fits && !before.includes(list.replace(/,$/, '')) ? line : list;
    },
  );

/** Fills a paragraph or a list's item up to some width. Code in backticks stays on one line. */
function filled(block: string, width: number): string {
  const indent = /^(?:- |\d\. )?/.exec(block)?.[0].replace(/./g, ' ') ?? '';
  const [first = '', ...words] = block.match(/(?:`[^`]*`|\S)+/g) ?? [];
  return words.reduce((text, word) => {
    const used = text.length - text.lastIndexOf('\n') - 1;
    return `${text}${used + 1 + word.length > width ? `\n${indent}` : ' '}${word}`;
  }, first);
}

/** The starter document as Prettier's `proseWrap` has it. With `never`, that also drops the padding of a wide table. */
export function inProseStyle(markdown: string, { proseWrap, lineWidth }: Style): string {
  if (proseWrap !== 'always' && proseWrap !== 'never') return markdown;
  const width = proseWrap === 'never' ? Infinity : lineWidth;
  const text = markdown.replace(/^(?:\w|- ).*(?:\n(?!- |\d\. ).+)*/gm, (block) => filled(block, width));
  if (proseWrap === 'always') return text;
  return text.replace(/^\|.*/gm, (row) =>
    row.length > lineWidth ? row.replace(/ +/g, ' ').replace(/-{4,}/g, '---') : row,
  );
}
