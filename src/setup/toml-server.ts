// This tool's MCP server in settings that are written in TOML. They are edited as text, which keeps their comments.
import { parse as parseToml } from 'smol-toml';
import { fieldsOf, listIn } from '../agents/fields.ts';
import { Unreadable } from '../core/problem.ts';
import { lineEndOf } from '../markdown/edit.ts';
import { wrongShape } from './settings.ts';

const NAME = `["']?governance["']?`;
const VARIABLES = 'env_vars';

export const hasTable = (text: string, key: string): boolean =>
  new RegExp(`^\\s*\\[?\\s*(${key}\\.)?${NAME}\\s*[\\].=]`, 'm').test(text);

const lineOf = ([name, value]: [string, unknown]): string => `${name} = ${JSON.stringify(value)}`;

/** The server as a reader of the file sees it, or undefined if the file does not parse. */
function serverIn(text: string, key: string): Record<string, unknown> | undefined {
  try {
    return fieldsOf(fieldsOf(parseToml(text.replace(/^\uFEFF/, ''))[key]).governance);
  } catch {
    return undefined;
  }
}

/** What a server lacks: whole settings, and names in its list of variables. Its command is the team's. */
function lacksOf(present: Record<string, unknown>, server: object): { lines: string[]; variables: string[] } {
  const settings = Object.entries(server).filter(([name]) => !/^(command|args)$/.test(name) && !(name in present));
  const wanted = VARIABLES in present ? listIn(fieldsOf(server)[VARIABLES]) : [];
  const listed = listIn(present[VARIABLES]).map((one) => fieldsOf(one).name ?? one);
  return {
    lines: settings.map(lineOf),
    variables: wanted.filter((name) => !listed.includes(name)).map((name) => JSON.stringify(name)),
  };
}

/** Puts names at the start of the table's list, on lines of their own if its entries have those. */
const withVariables = (table: string, names: readonly string[]): string =>
  table.replace(
    new RegExp(String.raw`^([ \t]*${VARIABLES}\s*=\s*\[)(?=(\r?\n[ \t]*)?)`, 'm'),
    (_, start: string, gap: string | undefined) =>
      start + names.map((name) => (gap ? `${gap}${name},` : `${name}, `)).join(''),
  );

function updated(text: string, key: string, server: object): string {
  const present = serverIn(text, key);
  if (!present) throw new Unreadable({ line: 1, message: 'The TOML does not parse.', fix: 'Repair it.' });
  const { lines, variables } = lacksOf(present, server);
  if (lines.length + variables.length === 0) return text;
  const header = new RegExp(String.raw`^[ \t\uFEFF]*\[\s*${key}\s*\.\s*${NAME}\s*\].*`, 'm').exec(text);
  const end = header ? header.index + header[0].length : 0;
  const edited = [text.slice(0, end), ...lines].join(lineEndOf(text)) + withVariables(text.slice(end), variables);
  const left = lacksOf(serverIn(edited, key) ?? {}, server);
  if (header && left.lines.length + left.variables.length === 0) return edited;
  const additions = [...lines, ...(variables.length > 0 ? [`in ${VARIABLES}, ${variables.join(', ')}`] : [])];
  throw new Unreadable({
    line: 1,
    message: 'The server "governance" is in a form that cannot be edited safely.',
    fix: `Add this to it: ${additions.join('; ')}.`,
  });
}

/** The settings with the server's table. One that is there gains what it lacks on `update`. */
export function withTable(text: string, key: string, server: object, update: boolean): string {
  if (hasTable(text, key)) return update ? updated(text, key, server) : text;
  if (new RegExp(`^\\s*${key}\\s*=`, 'm').test(text)) throw wrongShape([key], 'a table with a header');
  const gap = text === '' ? [] : text.endsWith('\n') ? [''] : ['', ''];
  return text + [...gap, `[${key}.governance]`, ...Object.entries(server).map(lineOf), ''].join(lineEndOf(text));
}
