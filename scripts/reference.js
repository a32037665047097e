// Writes the reference tables in docs/ from the code, between their "generated" marks.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { load } from 'js-yaml';

// It runs outside this repository, whose own rules are no part of the manual.
const cli = (...args) =>
  execFileSync(process.execPath, [path.resolve('dist/governance.cjs'), ...args], {
    cwd: os.tmpdir(),
    encoding: 'utf8',
  });
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head, rows) => [head, head.map(() => '---'), ...rows].map(row).join('\n');
const code = (value) => (value === undefined ? '' : `\`${value}\``);

function* keysOf({ properties }, prefix = '') {
  for (const [key, schema] of Object.entries(properties)) {
    if (schema.properties) yield* keysOf(schema, `${prefix}${key}.`);
    else {
      const values = (schema.enum ?? schema.additionalProperties?.enum)?.map(code).join(', ');
      yield [code(prefix + key), code(schema.default), schema.description + (values ? ` One of ${values}.` : '')];
    }
  }
}

const TABLES = {
  commands() {
    const listing = /Start here:\n[^]*/.exec(cli('--help'))[0].replace(/\n {3,}/g, ' ');
    const groups = [...listing.matchAll(/^(\S.*):\n((?: {2}.*\n)+)/gm)].flatMap(([, title, lines]) => {
      const rows = [...lines.matchAll(/^ {2}((?!help ).+?) {2,}(.)(.+)/gm)].map(([, usage, first, rest]) => [
        code(usage.replace(' [options]', '')),
        first.toUpperCase() + rest,
      ]);
      return rows.length > 0 ? table([title, 'Does'], rows) : [];
    });
    return groups.join('\n\n');
  },
  rules() {
    const { rules } = JSON.parse(cli('explain', '--format', 'json'));
    return table(
      ['Rule', 'Severity', 'Fires when'],
      rules.map(({ id, severity, summary }) => [`[${code(id)}](../rules/${id}/README.md)`, severity, summary]),
    );
  },
  policy: () =>
    table(
      ['Key', 'Default', 'Meaning'],
      [...keysOf(JSON.parse(fs.readFileSync('schemas/policy.schema.json', 'utf8')))],
    ),
  action() {
    const { inputs, outputs } = load(fs.readFileSync('action.yml', 'utf8'));
    return [
      table(
        ['Input', 'Default', 'Meaning'],
        Object.entries(inputs).map(([name, input]) => [code(name), code(input.default), input.description]),
      ),
      table(
        ['Output', 'Meaning'],
        Object.entries(outputs).map(([name, output]) => [code(name), output.description]),
      ),
    ].join('\n\n');
  },
};

export function writeReference() {
  for (const [name, make] of Object.entries(TABLES)) {
    const file = `docs/${name}.md`;
    const marked = /(<!-- generated: \w+ -->\n)[^]*?(<!-- end -->)/;
    fs.writeFileSync(
      file,
      fs.readFileSync(file, 'utf8').replace(marked, (_, start, end) => `${start}${make()}\n${end}`),
    );
  }
}
