import { admitCall } from '../../src/coordination/commands/sessions.ts';
import { Repository } from '../../src/git/repository.ts';
import { sqliteWorld } from '../coordination/world.js';
import { tempDir } from '../support/repo.js';
import { connect } from './client.js';

test('the server takes its caller from the guard of the client that started it', async () => {
  const { repo, repository, policy } = await sqliteWorld();
  const directory = `${tempDir()}/feature`;
  repo.git('worktree', 'add', '--quiet', '--detach', directory);
  const linked = await Repository.open(directory);
  const server = await connect(repo);
  const guard = (home, conversation, input, pid = process.pid) =>
    admitCall({ home, policy, session: 's', conversation, pid, input });
  const claim = async (input) => (await server.call('claim', input)).agent;
  const [first, second, third, fourth] = ['a', 'b', 'c', 'd'].map((name) => ({ resources: [name] }));

  await guard(linked, 'another client', first, process.ppid);
  expect(await claim(first)).toBe('main-worktree');

  await guard(linked, 'subagent', second);
  await guard(repository, 'parent', third);
  expect([await claim(second), await claim(third)]).toEqual(['worktrees/feature', 'main-worktree']);

  process.env.GOVERNANCE_AGENT = 'alice';
  await guard(repository, 'parent', fourth);
  delete process.env.GOVERNANCE_AGENT;
  expect(await claim(fourth)).toBe('alice');
});
