import { isLockFile } from '../../src/core/lock-files.ts';
import { generatedOf } from '../../src/git/generated.ts';
import { Repository } from '../../src/git/repository.ts';
import { Repo } from '../support/repo.js';

test('lock files are known by name, at any depth', () => {
  const locks = ['package-lock.json', 'web/pnpm-lock.yaml', 'yarn.lock', 'bun.lockb', 'Cargo.lock', 'api/go.sum'];
  const more = ['packages.lock.json', '.terraform.lock.hcl', 'gradle.lockfile', 'Package.resolved', 'pylock.toml'];
  const others = ['src/lock.ts', 'block.json', 'clock.yaml', 'go.mod', 'yarn.lock/notes.md', 'lock.json'];
  expect([...locks, ...more, ...others].filter(isLockFile)).toEqual([...locks, ...more]);
});

test("generated files are those that the base marks, whatever the change's own attributes say", async () => {
  const repo = Repo.with({
    '.gitattributes': 'dist/** linguist-generated\r\n*.pb.go linguist-generated=true\r\n',
    'dist/kept/.gitattributes': '*.js -linguist-generated\n',
  });
  const base = repo.git('rev-parse', 'HEAD');
  repo.commit({ '.gitattributes': '* linguist-generated\n', 'src/.gitattributes': '* linguist-generated\n' });
  const repository = await Repository.open(repo.dir);
  const paths = ['dist/a b.js', 'dist/kept/a.js', 'api/é.pb.go', 'src/a.ts'];
  const generated = await generatedOf(repository, await repository.snapshot(base), paths);
  expect([...generated]).toEqual(['dist/a b.js', 'api/é.pb.go']);
  expect(repo.git('status', '--porcelain')).toBe('');
});
