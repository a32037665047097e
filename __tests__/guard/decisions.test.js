import {
  POLICY,
  adopted,
  edit,
  passes,
  proposal,
  proposalFile,
  proposalText,
  refuses,
  shell,
  write,
} from './support.js';

const file = proposalFile('a');

describe('a proposal', () => {
  test('is not approved by an edit, at birth or through the shell', async () => {
    const repo = adopted(proposal('a'));
    const approved = proposalText({ status: 'approved' });
    await Promise.all([
      refuses(edit(repo, file, 'pending', 'approved'), /governance approve a$/m),
      refuses(write(repo, proposalFile('b'), approved), /authorises b/),
      refuses(shell(repo, `cat > ${file} <<'END'\n${approved}END`), /authorises a/),
      refuses(shell(repo, `sed -i s/pending/approved/ ${file}`), /may approve/),
      refuses(shell(repo, `sed s/pending/approved/ ${file} > draft && mv draft ${file}`), /may approve/),
      passes(shell(repo, `sed -i s/Teh/The/ ${file}`)),
      passes(write(repo, proposalFile('b'), proposalText({}))),
    ]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test("keeps a person's uncommitted approval through a typo fix, and not through a new scope", async () => {
    const repo = adopted(proposal('a')).write(proposal('a', { status: 'approved' }));
    await passes(edit(repo, file, 'Teh', 'The'));
    await refuses(edit(repo, file, 'Rework it.', 'Drop it.'), /alters the Proposed Changes/);
  });

  test('can be edited after the base has approved it', async () => {
    const repo = adopted(proposal('a'));
    repo
      .switch('main')
      .commit(proposal('a', { status: 'approved' }))
      .switch('work');
    await passes(edit(repo, file, 'Teh', 'The'));
    await refuses(edit(repo, file, 'Rework it.', 'Delete it.'), /the approved proposal a/);
  });

  test('that is approved may be started, and not withdrawn', async () => {
    const repo = adopted(proposal('a', { status: 'approved' }));
    await Promise.all([
      passes(edit(repo, file, 'approved', 'in-progress')),
      refuses(shell(repo, 'rm -r docs/initiatives/a'), /deletes the approved proposal a/),
      refuses(shell(repo, 'mv docs/initiatives/a docs/initiatives/.archive/'), /archives/),
      refuses(shell(repo, 'governance decline a --reason stale'), /declines the approved proposal/),
    ]);
  });

  test('is approved by an agent as far as the policy allows', async () => {
    const repo = adopted({
      [POLICY]: 'governance: { approval: { agents: additive-only } }\n',
      ...proposal('a', { risk: 'additive' }),
      ...proposal('b', { target: 'AGENTS.md' }),
    });
    await Promise.all([
      passes(edit(repo, file, 'pending', 'approved')),
      passes(shell(repo, 'governance approve a')),
      refuses(shell(repo, 'governance approve b'), /approval\.agents is additive-only/),
      refuses(shell(repo, 'governance approve $(cat slug)'), /cannot tell which/),
    ]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

test("a person's commands are refused", async () => {
  const repo = adopted({ [POLICY]: 'roles: { lead: [maintainer] }\nagents: [review-bot]\n', ...proposal('a') });
  await Promise.all([
    refuses(shell(repo, 'npx governance approve a'), /Ask a person/),
    refuses(shell(repo, 'governance resume'), /Only a person/),
    refuses(shell(repo, 'governance vote deploy --agent @Maintainer'), /person's name/),
    refuses(shell(repo, 'gh pr review 4 --approve'), /approves a pull request/),
    passes(shell(repo, 'gh pr review 4 --approve', { env: { GOVERNANCE_AGENT: 'review-bot' } })),
    passes(shell(repo, 'governance vote deploy --agent builder')),
  ]);
});

test('an agent votes under its own name where the policy names no approvers', async () => {
  const repo = adopted({ [POLICY]: 'agents: [review-bot]\ngovernance: { approval: { required_for: [deploy] } }\n' });
  await passes(shell(repo, 'governance vote deploy'));
  await passes(shell(repo, 'governance vote deploy --agent review-bot'));
});
