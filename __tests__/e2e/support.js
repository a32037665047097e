export const WORKFLOW = {
  '.github/workflows/governance.yml':
    'on: pull_request\njobs:\n  review:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: acme/governance-reviewer@v1\n',
};

/** Runs a command that must succeed, and gives what it printed. */
export function ok(repo, ...args) {
  const result = repo.run(args);
  expect(result).toMatchObject({ status: 0, stderr: '' });
  return result.stdout;
}

/** The arguments of the `propose` command that a message prints. */
export const commandIn = (text) => /governance (propose [\w -]+)/.exec(text)[1].split(' ');

/** The command ends with `status`, says why, and leaves the working tree as it was. */
export function expectRefusal(repo, args, status, pattern, options) {
  const state = () => [repo.git('status', '--porcelain', '--ignored'), repo.git('diff')];
  const before = state();
  expect(repo.run(args, options)).toMatchObject({
    status,
    stderr: expect.stringMatching(new RegExp(`${pattern.source}[^]*\nfix: .`)),
  });
  expect(state()).toEqual(before);
}
