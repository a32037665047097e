import path from 'node:path';
import fc from 'fast-check';
import { readCommand, readScript } from '../../src/guard/input/shell/script.ts';
import { resultsOf } from '../../src/guard/read-results.ts';
import { Repo } from '../support/repo.js';

const FILES = { 'a.md': 'one\n', 'b.md': 'two\n', 'docs/c.md': 'three\n', 'docs/[id].md': 'four\n' };
const repo = Repo.with(FILES);
const written = (command) => [
  ...new Set(readScript(command, repo.dir).writes.map(({ file }) => path.relative(repo.dir, file))),
];

test.each([
  ['echo x > a.md', ['a.md']],
  ['make &> a.md; make 2>> b.md', ['a.md', 'b.md']],
  ['{ date; date; } >| a.md', ['a.md']],
  ['date | sudo -u root tee -a a.md b.md', ['a.md', 'b.md']],
  ["sed -i.bak -e 's/a/b/' a.md", ['a.md']],
  ["sed -i '' 's/a/b/' a.md", ['a.md']],
  ["sed -Ei 's/a/b/' a.md", ['a.md']],
  ['sed --in-place s/a/b/ docs/*.md', ['docs/[id].md', 'docs/c.md']],
  ["perl -pi -e 's/a/b/' a.md", ['a.md']],
  ['cd docs && rm -f -- c.md ../a.md', ['docs/c.md', 'a.md']],
  ['(cd docs; ls); rm a.md', ['a.md']],
  ['pushd docs; popd; rm a.md', ['a.md']],
  ['pushd docs; pushd ../.git; popd; popd; rm a.md', ['a.md']],
  ['[ -d pkg ] && cd pkg; rm a.md', ['a.md']],
  ['mkdir pkg; cd pkg; touch a.md', ['pkg/a.md']],
  ['cd docs & rm a.md', ['a.md']],
  ['F=a.md; rm "${F:-b.md}"', ['a.md']],
  ["rm 'docs/[id].md' {a,b}.md", ['docs/[id].md', 'a.md', 'b.md']],
  ['cp a.md docs', ['docs/a.md']],
  ['cp -t docs a.md b.md', ['docs/a.md', 'docs/b.md']],
  ['cp "$(mktemp)" a.md', ['a.md']],
  ['git -C docs mv c.md d.md', ['docs/d.md', 'docs/c.md']],
  ['git rm a.md', ['a.md']],
  ['env -i A=b nohup timeout 5 /bin/rm a.md', ['a.md']],
  [`bash -lc "cd docs; sh -c 'rm c.md'"`, ['docs/c.md']],
  ['bash <<END\nrm a.md\nEND', ['a.md']],
  ['F=a; rm "${F}.md" $PWD/b.md', ['a.md', 'b.md']],
  ['export F=a.md; for f in $F b.md; do truncate -s 0 "$f"; done', ['a.md', 'b.md']],
  ['cd docs; rm "$(git rev-parse --show-toplevel)/a.md"', ['a.md']],
  ['if true; then echo "$(rm a.md)"; fi', ['a.md']],
  ['dd if=b.md of=a.md; ln -sf a.md b.md', ['a.md', 'b.md']],
  ["apply_patch <<'END'\n*** Begin Patch\n*** Delete File: a.md\n*** End Patch\nEND", ['a.md']],
])('%s writes %j', (command, files) => {
  expect(written(command)).toEqual(files);
});

test.each([
  'cat a.md 2>&1 < b.md | grep x >&2',
  'sed -n 1p a.md',
  'git commit -m "rm a.md > b.md"',
  'cat <<END\nrm a.md\nEND',
  '[[ a > b.md ]] # rm a.md',
  'git rm -n a.md; npm rm a.md; command -v rm a.md',
  'git rm -r --cached . && git add .',
  'rm docs *.txt',
  'cd "$(mktemp -d)" && rm a.md',
  'cp -n a.md b.md',
])('%s writes nothing that can be told', (command) => {
  expect(written(command)).toEqual([]);
});

test.each([
  'echo new > a.md; echo "more  text" >> a.md',
  "cat > a.md <<'END'\n$kept\nEND",
  'N=x; cat <<-END | tee -a a.md\n\t$N y\n\tEND',
  'tee a.md <<< word',
  '{ cat > a.md; } <<END\nGrouped\nEND',
  'mv a.md t && mv b.md a.md && mv t b.md',
  'rm -r docs; mkdir docs; echo x >> docs/c.md',
  'mv docs manual; touch a.md new.md; : > b.md',
])('%s leaves what bash leaves', (command) => {
  const real = new Repo().write(FILES);
  const names = [...Object.keys(FILES), 'manual/c.md', 'new.md'];
  const resultAt = resultsOf(readScript(command, real.dir).writes);
  const foreseen = names.map((name) => resultAt(real.path(name)));
  real.spawn('bash', ['-c', command]);
  expect(foreseen).toEqual(
    names.map((name) => (real.spawn('test', ['-f', name]).status === 0 ? real.read(name) : null)),
  );
});

test.each([
  ['pnpm exec governance --format json approve a b', { kind: 'decide', slugs: ['a', 'b'] }],
  ['node node_modules/governance-reviewer/dist/governance.cjs resume', { kind: 'resume' }],
  ['GOVERNANCE_AGENT=lead yarn governance vote deploy', { kind: 'vote', action: 'deploy', voter: 'lead' }],
  ['governance vote deploy --agent "$(git config user.name)"', { kind: 'vote', voter: undefined }],
  ['sh .github/governance/run approve a', { kind: 'decide', slugs: ['a'] }],
  ['npx -c "governance resume"', { kind: 'resume' }],
  ['gh pr review -R a/b 4 -a', { kind: 'review' }],
  ['gh pr review --comment --body /approve', { kind: 'review' }],
  ['gh api repos/a/b/pulls/4/reviews -f event=APPROVE', { kind: 'review' }],
  ['gh pr review -c -b "I would not --approve this"', undefined],
  ['governance approve --help; governance status approve; echo governance resume', undefined],
])('%s is the act %j', (command, restrictedCommand) => {
  expect(readScript(command, repo.dir).restricted).toEqual(
    restrictedCommand ? [expect.objectContaining(restrictedCommand)] : [],
  );
});

test.each([
  [String.raw`Set-Content -Encoding utf8 -Path docs\c.md -Value 'x y'`, ['docs/c.md']],
  [String.raw`"x" | Out-File -Append .\a.md; add-content b.md more`, ['a.md', 'b.md']],
  ['Remove-Item -Force -Confirm:$false a.md,b.md', ['a.md', 'b.md']],
  ['Remove-Item docs -Recurse', ['docs']],
  ['Copy-Item a.md -Destination docs', ['docs/a.md']],
  [String.raw`Rename-Item docs\c.md d.md`, ['docs/d.md', 'docs/c.md']],
  ["$env:F = 'a.md'; & git rm $env:F", ['a.md']],
  ['Remove-Item * -Include *.tmp; Remove-Item * -Exclude a.md; New-Item -Type Directory x', []],
  ['git commit -m "Refuse `rm a.md` now"', []],
  ["git commit -m @'\nIt's done.\nrm a.md\n'@", []],
  ['cp a.md -Dest x.md', ['x.md']],
  ['del -fo a.md, x.md', ['a.md', 'x.md']],
  ['Copy-Item a.md, docs/c.md `\n  docs', ['docs/a.md', 'docs/c.md']],
  ['New-Item -Path docs -Name x.md', ['docs/x.md']],
  ['Remove-Item a.md -WhatIf; New-Item -ItemType Directory x; Get-Content a.md; Set-Content $file x', []],
])('in PowerShell, %s writes %j', async (command, files) => {
  const { writes } = await readCommand('PowerShell', command, repo.dir);
  expect(writes.map(({ file }) => path.relative(repo.dir, file))).toEqual(files);
});

test('a variable that switches the hooks off is seen in PowerShell too', async () => {
  const { restricted } = await readCommand('powershell', '$env:HUSKY = 0; git commit -m Work', repo.dir);
  expect(restricted).toMatchObject([{ kind: 'skip-hooks', how: 'HUSKY=0' }]);
});

test('any mix of shell syntax gives absolute paths, and no crash', () => {
  const pieces =
    'rm |mv |cp |cd |sh -c |eval |env |git |sed -i |tee |for f in |; do |; done|-r |-t |--|a.md|docs|$f|$(|${|)|}|(|{|,|[|]|*|?|"|\'|`|\\|>|<<|&&|\n| |=|~|/|\0'.split(
      '|',
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces, '|'), { maxLength: 25, size: 'max' }), (parts) => {
      for (const { file } of readScript(parts.join('').replaceAll('/', './'), repo.dir).writes)
        expect(path.isAbsolute(file)).toBe(true);
    }),
    { seed: 5, numRuns: 3000 },
  );
  expect(written(`X='eval "$X"; eval "$X"; rm a.md'; eval "$X"`)).toEqual(['a.md']);
});
