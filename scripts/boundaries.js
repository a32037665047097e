// The lint rules that hold the layout which docs/architecture.md describes.
import path from 'node:path';
import picomatch from 'picomatch';

/** A file may import from its own layer and from those before it. Layers in one list may not import each other. */
export const LAYERS = [
  'src/core',
  'src/markdown',
  'src/git',
  'src/agents',
  'src/policy',
  'src/document',
  'src/proposals',
  'src/approvals',
  'src/coordination',
  'src/collisions',
  'src/check',
  'rules',
  'src/check/commands',
  'src/proposals/commands',
  'src/context',
  'src/setup',
  'src/render',
  ['src/guard', 'src/board', 'src/action'],
  'src/mcp',
  'src/cli',
  ['src/bin.ts', 'src/index.ts'],
];

/** The files that may read, write or look at the clock. All others are pure. */
export const IMPURE = [
  'src/{git,cli,mcp,action}/**',
  'src/**/{commands,store,input,page}/**',
  'src/**/read-*.ts',
  'src/{bin,index}.ts',
];

/** The packages that only one folder may use. */
const HOMES = [
  [/^(remark|unified|micromark|mdast|js-yaml)/, 'src/markdown'],
  [/^(@actions|@octokit)\//, 'src/action'],
  [/^(kysely|libsql|pg)$/, 'src/coordination/store'],
  [/^simple-git$/, 'src/git'],
  [/^picomatch/, 'src/core'],
];
const PURE_PACKAGES =
  /^(node:(crypto|path)$|(ajv|diff|fastest-levenshtein|jsonc-parser|picocolors|re2js|smol-toml)$|picomatch|remark|unified|micromark|mdast|js-yaml)/;

const ROOT = path.join(import.meta.dirname, '..');
const fromRoot = (file) => path.relative(ROOT, file).replaceAll(path.sep, '/');
const isIn = (file, folder) => `${file}/`.startsWith(`${folder}/`);
const impure = picomatch(IMPURE);

function layerOf(file) {
  const [name] = LAYERS.flat()
    .filter((layer) => isIn(file, layer))
    .sort((a, b) => b.length - a.length);
  return { name, rank: LAYERS.findIndex((layer) => [layer].flat().includes(name)) };
}

/** Why a file may not import something, if it may not. */
function objection(file, specifier, typesOnly) {
  if (typeof specifier !== 'string') return 'Import a fixed name, so that the linter and the bundler can follow it.';
  if (!specifier.startsWith('.')) {
    const [, home] = HOMES.find(([pattern]) => pattern.test(specifier)) ?? [];
    if (home && !isIn(file, home)) return `Only ${home} uses ${specifier}.`;
    return impure(file) || PURE_PACKAGES.test(specifier) ? undefined : `This file is pure, and ${specifier} is not.`;
  }
  const target = path.posix.join(path.posix.dirname(file), specifier);
  if (target === 'package.json') return undefined;
  const [from, to] = [layerOf(file), layerOf(target)];
  if (!from.name || !to.name)
    return `${from.name ? target : file} is in no layer. Add its folder to scripts/boundaries.js.`;
  if (from.name !== to.name && to.rank >= from.rank)
    return `${from.name} may not import ${to.name}: imports point one way.`;
  return impure(target) && !impure(file) && !typesOnly ? `This file is pure, and ${target} is not.` : undefined;
}

const imports = {
  create(context) {
    const check = ({ source, importKind }) => {
      const message =
        source && objection(fromRoot(context.filename), source.value ?? source.literal?.value, importKind === 'type');
      if (message) context.report({ node: source, message });
    };
    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType': check };
  },
};

const PURE = 'This file is pure. Take the value as an argument.';
const EFFECTS = ['process', 'console', 'fetch', 'performance', 'crypto', 'require', 'global', 'globalThis'];
const TIMERS = ['setTimeout', 'setInterval', 'setImmediate'];

export const boundaries = [
  {
    files: ['{src,rules}/**/*.ts'],
    plugins: { boundaries: { rules: { imports } } },
    rules: { 'boundaries/imports': 'error' },
  },
  {
    files: ['{src,rules}/**/*.ts'],
    ignores: IMPURE,
    rules: {
      'no-restricted-globals': ['error', ...[...EFFECTS, ...TIMERS].map((name) => ({ name, message: PURE }))],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: PURE },
        { object: 'Math', property: 'random', message: PURE },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: PURE },
        { selector: 'CallExpression[callee.name="Date"]', message: PURE },
        { selector: 'ImportSpecifier[imported.name=/^(random|getRandom)/]', message: PURE },
      ],
    },
  },
];
