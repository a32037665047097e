import { shellWord } from '../../../core/text.ts';
import type { Call } from './call.ts';
import { UNKNOWN } from './words.ts';

/** PowerShell's short names for its cmdlets. Some are also names of Unix programs, whose options differ. */
const ALIASES: Record<string, RegExp> = {
  'Remove-Item': /^(rm|rmdir|del|erase|rd|ri)$/i,
  'Copy-Item': /^(cp|copy|cpi)$/i,
  'Move-Item': /^(mv|move|mi)$/i,
  'Rename-Item': /^(ren|rni)$/i,
  'New-Item': /^ni$/i,
};

const cmdletOf = (word: string): string => Object.keys(ALIASES).find((name) => ALIASES[name]?.test(word)) ?? word;

/** A backtick escapes a character, and in bash would start a command. */
const unescaped = (character: string): string =>
  /\s/.test(character) ? ' ' : /["$`]/.test(character) ? `\\${character}` : character;

/** Enough of PowerShell's syntax in bash's for its paths and variables to be read. */
export const asBash = (command: string): string =>
  command
    .replaceAll('\\', '/')
    .replace(/@(['"])\r?\n([^]*?)\r?\n\1@|`\r?([^])/g, (_, _quote, text?: string, character?: string) =>
      text === undefined ? unescaped(character ?? '') : shellWord(text),
    )
    .replace(/(^|[;\n{])\s*&\s*/g, '$1')
    .replace(/(?<=^|[;\n{|&])([ \t]*)([a-z]+)(?= )/gi, (_, space: string, word: string) => space + cmdletOf(word))
    .replace(/\$env:(\w+)[ \t]*=[ \t]*/gi, 'export $1=')
    .replace(/\$env:(\w+)/gi, '$${$1}');

/** A parameter may be shortened to any start of its name. The first that fits is taken. */
const SWITCHES = 'recurse force append nonewline noclobber passthru whatif verbose confirm container'.split(' ');
const VALUED = 'path literalpath filepath destination name newname value itemtype type filter include exclude'.split(
  ' ',
);

/** A cmdlet's parameters, by their full names in lower case, and its other arguments. */
function parametersOf(args: readonly string[]): { named: Map<string, string>; rest: string[] } {
  const [named, rest] = [new Map<string, string>(), [] as string[]];
  const words = args.values();
  for (const word of words) {
    const [, start, attached] = /^-([a-z]+)(?::(.*))?$/is.exec(word) ?? [];
    if (start === undefined) {
      rest.push(word);
      continue;
    }
    const typed = start.toLowerCase();
    const fits = (name: string): boolean => name.startsWith(typed);
    const name = VALUED.includes(typed) ? typed : ([...SWITCHES, ...VALUED].find(fits) ?? typed);
    named.set(name, attached ?? (SWITCHES.includes(name) ? '' : (words.next().value ?? '')));
  }
  return { named, rest };
}

const CMDLET = /^((set|add|clear)-content|out-file|(new|remove|move|copy|rename)-item)$/i;

/** The call of a Unix program that touches the same files as one of PowerShell's cmdlets, if those can be told. */
export function asUnixCall(call: Call): Call | undefined {
  if (!CMDLET.test(call.name)) return undefined;
  const { named, rest } = parametersOf(call.args);
  const verb = call.name.toLowerCase().replace(/-.*/, '');
  const given = named.get('path') ?? named.get('literalpath') ?? named.get('filepath') ?? rest.shift();
  const name = verb === 'new' ? named.get('name') : undefined;
  const path = name === undefined ? given : `${given ?? '.'}/${name}`;
  const makesFolder = /^d/i.test(named.get('itemtype') ?? named.get('type') ?? '');
  const sparesFiles = ['whatif', 'filter', 'include', 'exclude'].some((one) => named.has(one));
  if (path === undefined || makesFolder || sparesFiles) return undefined;
  const isTransfer = verb === 'move' || verb === 'copy';
  const byPlace = (): string | undefined => (verb === 'remove' ? undefined : isTransfer ? rest.pop() : rest.shift());
  const second = named.get('destination') ?? named.get('newname') ?? named.get('value') ?? byPlace();
  // A glob is several words by now, and so is a list with spaces in it.
  const words = isTransfer || verb === 'remove' ? [path, ...rest] : [path];
  const paths = words.flatMap((word) => word.split(',')).filter(Boolean);
  const as = (program: string, ...args: string[]): Call => ({ ...call, name: program, args });
  if (verb === 'remove') return as('rm', ...(named.has('recurse') ? ['-r'] : []), ...paths);
  if (isTransfer) return as(verb === 'move' ? 'mv' : 'cp', ...paths, second ?? '.');
  if (verb === 'rename') return as('mv', path, path.replace(/[^/]*$/, '') + (second ?? UNKNOWN));
  // The encoding and the line ends vary with PowerShell's version, so only the words are known.
  const input = `${UNKNOWN}${second ?? call.input}\n`;
  return { ...as('tee', ...(verb === 'add' || named.has('append') ? ['-a'] : []), ...paths), input };
}
