import fs from 'node:fs';
import path from 'node:path';
import { globMatcher } from '../../../core/glob.ts';
import { entriesIn, quietly } from '../../../git/disk.ts';
import { withSlashes } from '../../../git/location.ts';
import type { Text, Write } from '../../tool-call.ts';
import { patchWrites } from '../patch.ts';
import { fileOf, optionsOf, type Call } from './call.ts';
import { gitVerbOf } from './git.ts';
import { isKnown, matchesOf } from './words.ts';

const MOST_COPIED = 5000;

const isDirectory = (file: string, stat: (file: string) => fs.Stats = fs.statSync): boolean =>
  quietly(() => stat(file))?.isDirectory() ?? false;

/** Text sent to a file. What is appended leaves the rest as it was, even if it is not known itself. */
export const output = (file: string, text: string, append: boolean): Write => ({
  file,
  hint: text,
  result: (before) =>
    append && before ? before + text : isKnown(text) && !(append && before === undefined) ? text : undefined,
});

const unforeseen = (files: string[], { args, scope }: Call): Write[] =>
  files.flatMap((word) =>
    fileOf(word, scope).map((file) => ({
      file,
      result: () => undefined,
      hint: args.filter((arg) => !files.includes(arg)).join(' '),
    })),
  );

const removal = (file: string): Write => ({
  file,
  onLink: true,
  tree: isDirectory(file, fs.lstatSync),
  result: () => null,
});

function remove({ args, scope }: Call): Write[] {
  const options = optionsOf(args);
  const removals = options.operands.flatMap((word) => fileOf(word, scope)).map(removal);
  return removals.filter(({ tree }) => !tree || options.has('r', 'R', 'recursive'));
}

/** The files under a directory, by their path in it. */
function filesUnder(directory: string): string[] {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const entry of files.length < MOST_COPIED ? entriesIn(directory + folder) : []) {
      if (entry.name !== '.git' && entry.name !== 'node_modules')
        (entry.isDirectory() ? folders : files).push(`${folder}/${entry.name}`);
    }
  }
  return files;
}

function transfer({ name, args, scope }: Call): Write[] {
  const options = optionsOf(args, 't target-directory S suffix m mode o g');
  const [into] = options.values('t', 'target-directory');
  const sources = into === undefined ? options.operands.slice(0, -1) : options.operands;
  const [target] = fileOf(into ?? options.operands.at(-1) ?? '', scope);
  const enters =
    target !== undefined &&
    !options.has('T', 'no-target-directory') &&
    (isDirectory(target) || target.endsWith('/') || sources.length > 1);
  return sources.flatMap((word): Write[] => {
    const [from] = fileOf(word, scope);
    const gone = from !== undefined && name === 'mv' ? [removal(from)] : [];
    if (target === undefined || (enters && !isKnown(path.basename(word)))) return gone;
    const file = enters ? `${target}/${path.basename(word)}` : target;
    if (options.has('n', 'no-clobber') && fs.existsSync(file)) return [];
    if (from === undefined || name === 'ln') return [{ file, onLink: name !== 'cp', result: () => undefined }];
    // The source may come into being earlier in the same command, with text that is not known.
    const result = (text: Text): Text => text ?? undefined;
    const copies = (isDirectory(from) ? filesUnder(from) : ['']).map((inner) => ({
      file: file + inner,
      from: from + inner,
      onLink: name !== 'cp',
      result,
    }));
    return [...copies, ...gone];
  });
}

function sed(call: Call): Write[] {
  // `-i` takes its suffix attached, or on macOS as a word of its own.
  const args = call.args
    .filter((arg, at, all) => !(all[at - 1] === '-i' && /^(\.\w+)?$/.test(arg)))
    .map((arg) => arg.replace(/^(-[nErsuz]*i).+/, '$1'));
  const options = optionsOf(args, 'e f l expression file');
  if (!options.has('i', 'in-place')) return [];
  return unforeseen(options.operands.slice(options.has('e', 'f', 'expression', 'file') ? 0 : 1), call);
}

function perl(call: Call): Write[] {
  const inPlace = /^-[0-9alnpw]*i/;
  if (!call.args.some((arg) => inPlace.test(arg))) return [];
  const options = optionsOf(
    call.args.filter((arg) => !inPlace.test(arg)),
    'e E M I',
  );
  return unforeseen(options.operands.slice(options.has('e', 'E') ? 0 : 1), call);
}

function git(call: Call): Write[] {
  const [inner] = gitVerbOf(call);
  const { name: verb, args, scope } = inner;
  const { directory } = scope;
  const options = optionsOf(args);
  if (options.has('n', 'dry-run')) return [];
  if (verb === 'mv') return transfer(inner);
  if (verb !== 'rm' || options.has('cached')) return [];
  const named = options.operands.flatMap((word) => {
    if (/^\.\/?$/.test(word)) return entriesIn(directory).map(({ name }) => name);
    return word.includes('*') ? matchesOf(word, directory) : word;
  });
  return remove({
    ...inner,
    args: [...(options.has('r') ? ['-r'] : []), '--', ...named.filter((name) => name !== '.git')],
  });
}

const HOOK_FOLDER = /\/(\.git\/hooks|\.githooks|\.husky(\/_)?)\/?$/;

/** Only a folder of hooks is searched, since any other may be huge. Tests other than the name leave the result open. */
function find({ args, scope }: Call): Write[] {
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const tests = args.slice(firstTest).join(' ');
  const plain = /^(?:(?:-type f|-mindepth 1|-maxdepth [1-9]|-depth|-print|-name \S+) )*-delete(?: -print)?$/;
  if (!plain.test(tests)) return [];
  const names = args.filter((_, at) => args[at - 1] === '-name').map((glob) => globMatcher(glob));
  return args
    .slice(0, firstTest)
    .flatMap((word) => fileOf(word, scope))
    .map((folder) => path.normalize(folder))
    .filter((folder) => HOOK_FOLDER.test(withSlashes(folder)))
    .flatMap((folder) => filesUnder(folder).map((inner) => path.join(folder, inner)))
    .filter((file) => names.every((matches) => matches(path.basename(file))))
    .map(removal);
}

function tee({ args, scope, input }: Call): Write[] {
  const options = optionsOf(args);
  return options.operands
    .flatMap((word) => fileOf(word, scope))
    .map((file) => output(file, input, options.has('a', 'append')));
}

const touch = ({ args, scope }: Call): Write[] =>
  optionsOf(args, 'd r t date reference')
    .operands.flatMap((word) => fileOf(word, scope))
    .map((file) => output(file, '', true));

/** The programs whose writes can be read from their arguments. */
export const WRITERS = new Map<string, (call: Call) => Write[]>(
  Object.entries({
    rm: remove,
    unlink: remove,
    mv: transfer,
    cp: transfer,
    ln: transfer,
    sed,
    gsed: sed,
    perl,
    git,
    find,
    tee,
    touch,
    install: (call: Call) => (call.args.includes('-d') ? [] : transfer(call)),
    truncate: (call: Call) => unforeseen(optionsOf(call.args, 's r size reference').operands, call),
    dd: (call: Call) =>
      unforeseen(
        call.args.flatMap((arg) => /^of=(.+)/.exec(arg)?.[1] ?? []),
        call,
      ),
    sqlite3: (call: Call) =>
      /\b(insert|update|delete|replace|drop|alter)\b/i.test([...call.args, call.input].join(' '))
        ? unforeseen(call.args.filter((arg) => !arg.startsWith('-')).slice(0, 1), call)
        : [],
    apply_patch: ({ args, input, scope }: Call) => patchWrites(args[0] ?? input, scope.directory),
  }),
);
