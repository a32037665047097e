import { fieldsOf, isText, type Fields } from '../../agents/fields.ts';

/** A tool `writes` a file whole, `changes` files in some other way, `removes` them, or `runs` a shell command. */
export type Purpose = 'writes' | 'changes' | 'removes' | 'runs' | 'other';

const WRITES = /\b(write|create|save|put|overwrite)\b/;
const CHANGES =
  /\b(edit|update|modify|patch|replace|insert|append|prepend|apply|move|rename|copy|truncate|format|push)\b/;
const REMOVES = /\b(delete|remove|rm|unlink|trash)\b/;
const RUNS = /\b(shell|bash|sh|terminal|exec|execute|run|command|cmd|process|monitor)\b/;
const READS = /\b(read|get|list|view|search|find|show|fetch|preview|check)\b/;
/** As in format_check. A tool that does one thing "and" checks still does it. */
const ONLY_TRIES = /^(?!.*\b(and|then|with)\b).*\b(check|preview|dry run)$/;
const SQL =
  /^\s*(select\s[^]*\bfrom|insert\s+into|update\s+\S+\s+set|delete\s+from|with\s+\S+\s+as|(create|alter|drop|truncate)\s+(table|view|index))\b/i;
/** What these write is no file, though they may name one. */
const ELSEWHERE = /\b(comments?|review|issues?|pull|todos?|tasks?|plan|message|upload|worktree|index)\b/;

const PATH_KEY = /\b(paths?|files?|filenames?|filepath|source|src|destination|dest|target|uri)$/;
const SOURCE_KEY = /^(source|src|from|input|template)\b/;
const MOST_PATHS = 500;
const DEEPEST = 4;

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z\d]+/gi, ' ')
    .trim()
    .toLowerCase();

/** What a tool is for, by the words of its name, or else by its having text to write. */
export function purposeOf(tool: string, input: Fields): Purpose {
  // This tool's own MCP server judges what it is asked to write.
  if (/^(mcp[_:]+)?governance[_-]/i.test(tool)) return 'other';
  const words = wordsOf(tool.replace(/^(mcp__.+?__|MCP:)/, ''));
  const command = input.command ?? input.cmd;
  if (RUNS.test(words) && isText(command)) return /\bsql\b/.test(words) || SQL.test(command) ? 'other' : 'runs';
  const isRemote = isText(input.owner) && isText(input.repo);
  if (isRemote || ONLY_TRIES.test(words)) return 'other';
  // The first verb says what is done, as in get_patch. A search may go on to replace.
  const [lead = ''] = words.split(READS);
  if (lead !== words && !/\breplace\b/.test(words) && ![WRITES, CHANGES, REMOVES].some((verbs) => verbs.test(lead)))
    return 'other';
  if (ELSEWHERE.test(words) || (WRITES.test(words) && /\b(directory|dir|folder)\b/.test(words))) return 'other';
  if (REMOVES.test(words)) return /\b(lines?|symbol|text|cell)\b/.test(words) ? 'changes' : 'removes';
  if (WRITES.test(words) && input.mode !== 'append' && input.append !== true) return 'writes';
  const hasText = ['content', 'contents', 'file_text', 'new_string', 'edits'].some((key) => key in input);
  return CHANGES.test(words) || hasText ? 'changes' : 'other';
}

/** The paths in the input of a tool that may write. A source is only read, unless the tool moves it. */
export function pathsWrittenBy(tool: string, input: Fields): string[] {
  const moves = /\b(move|rename)\b/.test(wordsOf(tool));
  const pathsIn = (value: unknown, key: string, depth: number): string[] => {
    if (isText(value)) return PATH_KEY.test(key) && (moves || !SOURCE_KEY.test(key)) ? [value] : [];
    if (depth === DEEPEST) return [];
    return Object.entries(fieldsOf(value)).flatMap(([name, inner]) =>
      pathsIn(inner, Array.isArray(value) ? key : wordsOf(name), depth + 1),
    );
  };
  return pathsIn(input, '', 0)
    .map((name) => name.replace(/^file:\/\//, ''))
    .filter((name) => /^[^\n\0]{1,1000}$/.test(name) && !name.includes('://'))
    .slice(0, MOST_PATHS);
}
