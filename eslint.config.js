import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const pure = ['core', 'schema', 'markdown', 'policy', 'document', 'initiatives', 'integration', 'approvals', 'engine'];
const pureFiles = [...pure, 'conventions', 'setup', 'coordination', 'trail', 'render']
  .map((folder) => `src/${folder}/**`)
  .concat('rules/**');
const edges = ['git', 'github', 'authority', 'read'];
const frontEnds = ['cli', 'action', 'guard', 'mcp'];

const folders = (names) => ({
  regex: `^(\\.\\./)+(src/)?(${names.join('|')})/`,
  message: 'Imports point one way: front ends, workflows, edges and engine, domain folders, core.',
});
const effects = { regex: '^(node:(?!crypto$|path$)|simple-git|@actions/)', message: 'This folder is pure.' };
const parsers = { regex: '^(remark|unified|js-yaml)', message: 'Only src/markdown parses text.' };
const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });
const outward = folders([...edges, 'workflows', ...frontEnds]);

export default defineConfig(
  { ignores: ['dist', 'src/markdown/validators.js', 'bench/.work', '**/node_modules'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['__tests__/**'], languageOptions: { globals: globals.jest } },
  {
    files: ['**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  {
    files: pureFiles,
    rules: {
      ...forbid(outward, effects, parsers),
      'no-restricted-globals': ['error', 'process', 'fetch', 'console', 'performance', 'setTimeout'],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now' },
        { object: 'Math', property: 'random' },
      ],
    },
  },
  { files: ['src/markdown/**'], rules: forbid(outward, effects) },
  { files: ['src/core/**'], rules: forbid({ regex: '^\\.\\./', message: 'Core imports nothing.' }, effects, parsers) },
  { files: edges.map((folder) => `src/${folder}/**`), rules: forbid(folders(['workflows', ...frontEnds]), parsers) },
  { files: ['src/workflows/**'], rules: forbid(folders(frontEnds), parsers) },
  frontEnds.map((name) => ({
    files: [`src/${name}/**`],
    rules: forbid(folders(frontEnds.filter((other) => other !== name)), parsers),
  })),
);
