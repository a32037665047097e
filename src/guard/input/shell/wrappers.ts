import { fileOf, optionsOf, programOf, type Call } from './call.ts';
import { UNKNOWN, childOf } from './words.ts';

/** Programs that run the command in their arguments, each with its options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    env: 'u C unset chdir',
    sudo: 'u g D user group chdir',
    doas: 'u',
    nice: 'n',
    timeout: 'k s signal',
    command: '',
    builtin: '',
    exec: 'a',
    nohup: '',
    time: 'f o',
    stdbuf: 'i o e',
    xargs: 'I n P d L',
    npx: 'p package',
    bunx: 'p package',
    npm: 'prefix package',
    pnpm: 'C dir filter',
    yarn: 'cwd',
    bun: 'cwd',
    node: 'r require import',
  }),
);

const SHELL = /^(ba|da|z|k)?sh$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;

/** The call that a wrapper makes, if it is one. */
export function unwrap(call: Call): Call | undefined {
  const { name, args } = call;
  const valued = SHELL.test(name) && programOf(args[0] ?? '') === 'governance' ? '' : WRAPPERS.get(name);
  if (valued === undefined) return undefined;
  const [own, rest] = optionsOf(args, valued).split();
  if (name === 'command' && own.has('v', 'V')) return undefined;
  if (name === 'npx' && own.has('c', 'call')) return { ...call, name: 'sh', args: ['-c', ...rest] };
  const scope = childOf(call.scope);
  const [directory] = own.values('C', 'D', 'chdir', 'dir', 'cwd');
  if (directory !== undefined) scope.directory = fileOf(directory, scope)[0] ?? UNKNOWN;
  if (name === 'timeout') rest.shift();
  if (PACKAGE_MANAGER.test(name)) {
    if (/^(exec|x|dlx)$/.test(rest[0] ?? '')) return { ...call, scope, name: 'npx', args: rest.slice(1) };
    // Their own "rm" and "install" are about packages.
    if (rest[0] === 'run') rest.shift();
    if (rest[0] !== 'governance') return undefined;
  }
  for (let pair; (pair = /^(\w+)=(.*)$/s.exec(rest[0] ?? '')); rest.shift())
    scope.variables.set(pair[1] ?? '', pair[2] ?? '');
  const [program, ...inner] = rest;
  return program === undefined ? undefined : { ...call, scope, name: programOf(program), path: program, args: inner };
}

/** The script that a call hands to a shell, if it does. */
export function scriptOf({ name, args, input }: Call): string | undefined {
  if (name === 'eval') return args.join(' ');
  if (!SHELL.test(name)) return undefined;
  const [own, [first]] = optionsOf(args, 'o O').split();
  return own.has('c') ? first : first === undefined ? input : undefined;
}
