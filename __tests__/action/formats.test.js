import { Hub } from '../support/hub.js';

const spec = (name, task) => ({
  [`specs/${name}/spec.md`]: '# Feature\n',
  [`specs/${name}/tasks.md`]: `- [x] T001 Start\n- [ ] T002 ${task}\n`,
});

test('a Spec Kit spec gets its stage, and is compared with those of other pull requests', async () => {
  const hub = await Hub.with({ '.specify/memory/constitution.md': '# Rules\n' });
  const other = hub.pull('001-a', spec('001-a', 'Edit src/cart.ts'));
  const { status, summary } = await hub.check(hub.pull('002-b', spec('002-b', 'Extend src/cart.ts')));
  expect(status).toBe(0);
  expect(summary).toMatch(/new → \*\*in-flight\*\*/);
  expect(summary).toMatch(new RegExp(`shares src/cart.ts with 001-a .*${other.number}`));
});

test('an OpenSpec change that cannot be archived is told so on the line of its delta', async () => {
  const hub = await Hub.with({});
  const delta = 'openspec/changes/a/specs/cart/spec.md';
  const { stdout } = await hub.check(
    hub.pull('a', { [delta]: '## ADDED Requirements\n\n### Requirement: Tips\n\nTake tips.\n' }),
  );
  expect(stdout).toContain(`::warning title=cannot-archive,file=${delta},line=3::`);
  expect(hub.github.reviewComments).toMatchObject([{ path: delta, line: 3 }]);
});
