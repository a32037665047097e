// Builds dist/: compiles the JSON Schemas, bundles the command line, the library and the Action, and writes the docs' tables.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { build } from 'rolldown';
import { boardAssets } from './board.js';
import { writeDeclarations } from './declarations.js';
import { writeReference } from './reference.js';

process.chdir(path.join(import.meta.dirname, '..'));

function compileSchemas() {
  const read = (name) => JSON.parse(fs.readFileSync(`schemas/${name}.schema.json`, 'utf8'));
  // The schema tells editors about a team's rules and `extends`. Their own parser has better words for a mistake.
  const { definitions, properties, ...policy } = read('policy');
  const rules = { type: 'object', additionalProperties: { enum: definitions.severity.enum } };
  const validatePolicy = { ...policy, properties: { ...properties, rules, extends: true } };
  const schemas = { validatePolicy, validateFrontmatter: read('frontmatter') };
  const ajv = new Ajv({
    schemas,
    allErrors: true,
    verbose: true,
    coerceTypes: 'array',
    allowUnionTypes: true,
    code: { source: true, esm: true },
  });
  const names = Object.keys(schemas).map((name) => [name, name]);
  fs.writeFileSync('src/markdown/validators.js', standalone(ajv, Object.fromEntries(names)));
}

function versionOf(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(`${file}\0`).update(fs.readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

/** Names all the code and data in the build, so that a cache written by any other build is ignored. */
function cacheVersion() {
  const files = ['src', 'rules', 'schemas', 'scripts']
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /\.(ts|c?js|json)$/.test(file));
  return versionOf([...files.sort(), 'package-lock.json']);
}

/** Each file that Node loads costs time, so what most commands need goes into a few, with all that it imports. */
const CHUNKS = {
  // What an ordinary call of the guard runs.
  guard: /src.(guard.(commands.(main|meter)|read-stakes)|core.(problem|report)|collisions.read-suspects)\.ts/,
  engine:
    /src.(core.replay|git.repository|check.commands.(check|views|hooks)|render.(findings|review|status|error)|proposals.formats.openspec.archive)\.ts/,
};

const STAND_INS = { 'node:crypto': 'scripts/lazy-crypto.js', 'node:fs': 'scripts/plain-fs.js' };

const standIns = {
  name: 'stand-ins',
  resolveId: {
    filter: { id: /^node:(crypto|fs)$/ },
    handler: (id, importer) => (importer.includes('node_modules') ? null : path.resolve(STAND_INS[id])),
  },
};

/** CommonJS, because Node starts it faster than ES modules. Gives the files that went in. */
async function bundle(input, dir, { codeSplitting, define, names }) {
  const { output } = await build({
    input,
    platform: 'node',
    external: ['libsql', 'pg-native'],
    // The "main" of jsonc-parser loads its files in a way that no bundler follows.
    resolve: { mainFields: ['module', 'main'], alias: { debug: path.resolve('scripts/no-debug.cjs') } },
    transform: { target: 'node20', define: { CACHE_VERSION: JSON.stringify(cacheVersion()), ...define } },
    plugins: [standIns],
    preserveEntrySignatures: 'allow-extension',
    // A module that one command loads on demand may well be in a chunk that another needs at once.
    checks: { ineffectiveDynamicImport: false },
    output: {
      dir,
      codeSplitting,
      format: 'cjs',
      dynamicImportInCjs: false,
      minify: true,
      // Node reads such a file faster, and holds it in half the memory.
      charset: 'ascii',
      comments: false,
      entryFileNames: '[name].cjs',
      chunkFileNames: 'chunks/[name].cjs',
      ...names,
    },
  });
  return output.flatMap(({ moduleIds = [] }) => moduleIds);
}

/** The licences of the bundled packages, which their terms require beside the code. */
function licencesOf(inputs, afterTitle = '') {
  const packages = new Set(
    inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file.replaceAll('\\', '/')) ?? []),
  );
  const texts = [...packages].sort().map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8'));
    const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const terms = file ? fs.readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r', '').trim() : '';
    return `${name}@${version} (${license})${afterTitle}\n\n${terms}\n`;
  });
  return [...new Set(texts)].join('\n\n').replace(/[ \t]+$/gm, '');
}

/** pre-commit's stock hook refuses a larger file, and `init` may copy the Action into a repository. */
const MOST_BYTES = 500 * 1024;

/** A part imports only from those above it, so they form no cycle. */
const ACTION_PARTS = {
  undici: /node_modules.undici./,
  github: /node_modules.@(actions|octokit)./,
  markdown: /node_modules.(remark|unified|micromark|mdast|js-yaml)/,
  packages: /node_modules/,
  core: /src.(core|markdown|git).[\w-]+\.[jt]s$/,
  engine: /(?<!action.index)\.(ts|js|json)$/,
};

/** A spell checker that corrects files would break the code. Like grep, it passes over a file that has a null byte. */
const PART_HEADER = `// @generated by governance-reviewer. See licences.txt.
// This null byte keeps spell checkers and searches out: \0.
`;

/** Node loads a file of any ending, and linters and formatters pass over one that they do not know. */
async function bundleAction() {
  const groups = Object.entries(ACTION_PARTS).map(([name, test], index) => ({ name, test, priority: 9 - index }));
  const names = { entryFileNames: '[name].minified', chunkFileNames: '[name].minified' };
  const inputs = await bundle({ action: 'src/action/index.ts' }, 'dist/action', { codeSplitting: { groups }, names });
  for (const file of fs.readdirSync('dist/action').map((name) => `dist/action/${name}`)) {
    // Minified code has white space before a line end only in a template string, where a hook would strip it.
    const code = fs.readFileSync(file, 'utf8').replace(/(?<=[ \t])\n/g, '\\n');
    const text = `${PART_HEADER}${code.trimEnd()}\n`;
    if (Buffer.byteLength(text) > MOST_BYTES) throw new Error(`${file} is over 500 KB. Split it in ACTION_PARTS.`);
    fs.writeFileSync(file, text);
  }
  fs.writeFileSync('dist/action/index.cjs', `require('./action.minified');\n`);
  // Some packages have names that spell checkers would correct.
  const licences = licencesOf(inputs, ' # codespell:ignore');
  fs.writeFileSync('dist/action/licences.txt', `cspell:disable\n\n${fs.readFileSync('LICENSE', 'utf8')}\n${licences}`);
  return inputs;
}

compileSchemas();
fs.rmSync('dist', { recursive: true, force: true });
writeDeclarations();
const groups = Object.entries(CHUNKS).map(([name, test], index) => ({ name, test, priority: 9 - index }));
const inputs = await Promise.all([
  bundle(
    { 'chunks/cli': 'src/cli/main.ts', 'chunks/guard': 'src/guard/commands/main.ts', index: 'src/index.ts' },
    'dist',
    {
      codeSplitting: { groups },
      define: await boardAssets(),
    },
  ),
  bundleAction(),
]);
const chunks = fs.readdirSync('dist/chunks').sort();
await bundle({ governance: 'src/bin.ts' }, 'dist', {
  codeSplitting: false,
  define: { CHUNKS_VERSION: JSON.stringify(versionOf(chunks.map((file) => `dist/chunks/${file}`))) },
});
fs.chmodSync('dist/governance.cjs', 0o755);
fs.writeFileSync('dist/licences.txt', licencesOf(inputs.flat()));
writeReference();
