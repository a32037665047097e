// The copy of the Action that `init` writes, run from the repository as a runner would run it.
import { load } from 'js-yaml';
import { Hub } from '../support/hub.js';
import { init } from './support.js';

test('judges a pull request from a checkout of a project of ES modules', async () => {
  const hub = await Hub.with({ 'package.json': '{ "type": "module" }\n', 'ROADMAP.md': '- Search\n' });
  init(hub.dev);
  hub.dev.commit().git('push', '--quiet', '--no-verify', 'origin', 'main');
  hub.dev.write({ '.git/hooks': null });
  const entry = `.github/governance/${load(hub.dev.read('.github/governance/action.yml')).runs.main}`;
  const pull = hub.pull('edit', { 'ROADMAP.md': '- Export\n' });
  expect(await hub.check(pull, { entry })).toMatchObject({ errors: ['direct-edit'] });
  hub.github.review(pull, 'reviewer');
  expect(await hub.check(pull, { entry })).toMatchObject({ status: 0, errors: [] });
});
