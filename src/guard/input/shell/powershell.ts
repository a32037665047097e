import type { Call } from './call.ts';
import { UNKNOWN } from './words.ts';

/** Enough of PowerShell's syntax in bash's for its paths and variables to be read. */
export const asBash = (command: string): string =>
  command
    .replaceAll('\\', '/')
    .replace(/(^|[;\n{])\s*&\s*/g, '$1')
    .replace(/\$env:(\w+)[ \t]*=[ \t]*/gi, 'export $1=')
    .replace(/\$env:(\w+)/gi, '$${$1}');

const SWITCH = /^-(force|recurse|append|nonewline|noclobber|passthru|whatif|verbose|\w+:.*)$/i;

/** A cmdlet's parameters, by their names in lower case, and its other arguments. */
function parametersOf(args: readonly string[]): { named: Map<string, string>; rest: string[] } {
  const [named, rest] = [new Map<string, string>(), [] as string[]];
  const words = args.values();
  for (const word of words) {
    if (!/^-[a-z]/i.test(word)) rest.push(word);
    else named.set(word.slice(1).toLowerCase(), SWITCH.test(word) ? '' : (words.next().value ?? ''));
  }
  return { named, rest };
}

const CMDLET = /^((set|add|clear)-content|out-file|(new|remove|move|copy|rename)-item)$/i;

/** The call of a Unix program that touches the same files as one of PowerShell's cmdlets, if the call is one. */
export function asUnixCall(call: Call): Call | undefined {
  if (!CMDLET.test(call.name)) return undefined;
  const { named, rest } = parametersOf(call.args);
  const path = named.get('path') ?? named.get('literalpath') ?? named.get('filepath') ?? rest.shift();
  const second = named.get('destination') ?? named.get('newname') ?? named.get('value') ?? rest.shift();
  if (path === undefined || named.has('whatif') || /^dir/i.test(named.get('itemtype') ?? '')) return undefined;
  const paths = path.split(',').filter(Boolean);
  const as = (name: string, ...args: string[]): Call => ({ ...call, name, args });
  const verb = call.name.toLowerCase().replace(/-.*/, '');
  if (verb === 'remove') return as('rm', ...(named.has('recurse') ? ['-r'] : []), ...paths);
  if (verb === 'move' || verb === 'copy') return as(verb === 'move' ? 'mv' : 'cp', ...paths, second ?? '.');
  if (verb === 'rename') return as('mv', path, path.replace(/[^/]*$/, '') + (second ?? UNKNOWN));
  // The encoding and the line ends vary with PowerShell's version, so only the words are known.
  const input = `${UNKNOWN}${second ?? call.input}\n`;
  return { ...as('tee', ...(verb === 'add' || named.has('append') ? ['-a'] : []), ...paths), input };
}
