import fs from 'node:fs';
import { codex } from '../../src/agents/codex.ts';
import { atPath, holds } from '../../src/agents/switches.ts';
import { moveOver, replaceJson } from '../../src/git/replace-file.ts';
import { Repo } from '../support/repo.js';

test("an agent's Windows path is git's, whatever its slashes and letter case", () => {
  for (const trusted of ['c:\\work', 'C:\\Work\\App\\', '\\\\?\\C:\\Work', 'C:\\']) {
    expect(holds(trusted, 'C:/Work/App')).toBe(true);
  }
  expect([holds('C:\\Work\\Ap', 'C:/Work/App'), holds('/work', '/Work/app')]).toEqual([false, false]);
  const states = { 'C:\\Work\\.codex\\hooks.json:stop:0:0': { enabled: true } };
  expect(atPath(states, 'C:/Work/.codex/hooks.json:stop:0:0')).toEqual({ enabled: true });
});

test('a folder that Codex trusts on Windows is no obstacle', () => {
  const obstaclesWith = (projects) => {
    const setting = (_file, key) => (key === 'projects' ? projects : undefined);
    return [...codex.obstacles({ root: 'C:/Work', firstRoot: 'C:/Work', home: 'C:/me', used: true, setting })];
  };
  expect(obstaclesWith({ 'c:\\work': { trust_level: 'trusted' } })).toEqual([]);
  expect(obstaclesWith({ 'c:\\other': { trust_level: 'trusted' } })).toHaveLength(1);
});

test('a file that cannot be replaced is tried again, and no draft is left behind', () => {
  const folder = new Repo().write({ 'held/inside': '', draft: '' });
  expect(moveOver(folder.path('draft'), folder.path('held'), [1, 1])).toBe(false);
  expect([replaceJson(folder.path('held'), 1), replaceJson(folder.path('free'), 2)]).toEqual([false, true]);
  expect([fs.readdirSync(folder.dir).sort(), folder.read('free')]).toEqual([['free', 'held'], '2']);
});
