import { applyEdits, modify, parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import type { Agent } from '../agents/agent.ts';
import { MCP_SERVER } from '../agents/launcher.ts';
import { Unreadable } from '../core/problem.ts';
import { lineEndOf } from '../markdown/edit.ts';

type Keys = (string | number)[];

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const withoutMark = (text: string): string => text.replace(/^\uFEFF/, '');

/** The value under some keys of a JSON file that may hold comments. */
export function settingAt(text: string, keys: readonly string[]): unknown {
  const errors: ParseError[] = [];
  const root: unknown = parse(withoutMark(text), errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = withoutMark(text).slice(0, error.offset).split('\n').length;
    const what = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    throw new Unreadable({ line, message: `The JSON does not parse: ${what.toLowerCase()}.`, fix: 'Repair it.' });
  }
  return keys.reduce((value, key, depth) => {
    if (value === undefined || isObject(value)) return value?.[key];
    throw wrongShape(keys.slice(0, depth), 'an object');
  }, root);
}

const wrongShape = (keys: readonly string[], shape: string): Unreadable =>
  new Unreadable({
    line: 1,
    message: `${keys.length > 0 ? `"${keys.join('.')}"` : 'The file'} is not ${shape}.`,
    fix: `Make it ${shape}.`,
  });

/** Adds a value, and keeps the comments, the order, the indentation and the line ends of the rest. */
function added(text: string, keys: Keys, value: unknown): string {
  const json = withoutMark(text);
  const indent = /^[ \t]+(?=")/m.exec(json)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol: lineEndOf(json) };
  return text.slice(0, text.length - json.length) + applyEdits(json, modify(json, keys, value, { formattingOptions }));
}

const orBlank = (text: string | undefined, blank: object): string =>
  text?.trim() ? text : `${JSON.stringify(blank, null, 2)}\n`;

const callsGuard = (entry: unknown): boolean => /governance\S* guard\b/.test(JSON.stringify(entry));

/** The tools that the matchers keep from a guard that is there. */
export function unguardedTools(settings: string, { hooks, tools }: Agent): string[] {
  const entries = settingAt(settings, ['hooks', ...Object.keys(hooks).slice(0, 1)]);
  const matchers = (Array.isArray(entries) ? entries : [])
    .filter(callsGuard)
    .map(({ matcher }: { matcher?: unknown }) =>
      typeof matcher === 'string' && !/^\*?$/.test(matcher) ? matcher : '.*',
    );
  const matches = (tool: string) => (matcher: string) => {
    try {
      return new RegExp(`^(?:${matcher})$`).test(tool);
    } catch {
      return false;
    }
  };
  return matchers.length === 0 ? [] : tools.essential.filter((tool) => !matchers.some(matches(tool)));
}

/** An agent's settings with the guard on each of its events, unless it is there. */
export const withGuard = (settings: string | undefined, { hooks, blank = {} }: Agent): string =>
  Object.entries(hooks).reduce(
    (text, [event, entry]) => {
      const entries = settingAt(text, ['hooks', event]);
      if (entries === undefined) return added(text, ['hooks', event], [entry]);
      if (!Array.isArray(entries)) throw wrongShape(['hooks', event], 'a list');
      return entries.some(callsGuard) ? text : added(text, ['hooks', event, -1], entry);
    },
    orBlank(settings, blank),
  );

/** A JSON or TOML settings file with this tool's MCP server in it. */
export function withServer(settings: string | undefined, file: string): string {
  if (!file.endsWith('.toml')) {
    const [text, keys] = [orBlank(settings, {}), ['mcpServers', 'governance']];
    return settingAt(text, keys) === undefined ? added(text, keys, MCP_SERVER) : text;
  }
  const text = settings ?? '';
  if (/^\s*\[?\s*(mcp_servers\.)?["']?governance["']?\s*[\].=]/m.test(text)) return text;
  if (/^\s*mcp_servers\s*=/m.test(text)) throw wrongShape(['mcp_servers'], 'a table with a header');
  const pairs = Object.entries(MCP_SERVER).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const gap = text === '' ? [] : text.endsWith('\n') ? [''] : ['', ''];
  return text + [...gap, '[mcp_servers.governance]', ...pairs, ''].join(lineEndOf(text));
}
