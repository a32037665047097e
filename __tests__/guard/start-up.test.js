import fs from 'node:fs';
import { Repo } from '../support/repo.js';
import { POLICY, ROADMAP, adopted, passes, refuses, shell, write } from './support.js';

const cacheIn = (home) => home.path('.cache/governance-reviewer');
const chunksIn = (home) => fs.readdirSync(cacheIn(home)).map((name) => /(\w+)\.cjs$/.exec(name)[1]);

test('an ordinary call loads neither the engine nor the database', async () => {
  const rules = 'rules: { secrets: { forbid: { paths: secrets/** } } }';
  const repo = adopted({ [POLICY]: `governance: { budget: { max_tokens: 9 } }\n${rules}\n` });
  repo.run(['claim', 'a.ts']);
  await passes(write(repo, 'a.ts'));
  const home = new Repo();
  await passes(write(repo, 'a.ts', 'x', { env: { HOME: home.dir } }));
  await passes(shell(repo, 'npm test', { env: { HOME: home.dir } }));
  expect(chunksIn(home).sort()).toEqual(['guard', 'runtime', 'script']);
});

test('compiled code that is damaged, or cannot be kept, changes no answer', async () => {
  const [repo, home] = [adopted(), new Repo()];
  const refused = (HOME) => refuses(write(repo, ROADMAP, 'x', { env: { HOME } }), /shared file/);
  await refused(home.dir);
  await refused(home.dir);
  for (const file of fs.readdirSync(cacheIn(home)).map((name) => `${cacheIn(home)}/${name}`))
    fs.writeFileSync(file, fs.readFileSync(file).fill(7, 100, 900));
  await refused(home.dir);
  await refused(repo.path(ROADMAP));
});
