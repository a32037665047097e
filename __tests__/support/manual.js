// The pages of the manual, and the examples on them.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './repo.js';

export const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

export const FENCED = /^( *`{3,})(\w*)\n([^]*?)^\1$/gm;

export const blocksOf = (text, language) =>
  [...text.matchAll(FENCED)].filter((match) => match[2] === language).map((match) => match[3]);

export const pagesIn = (folder) =>
  fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name.replaceAll(path.sep, '/')}`);
