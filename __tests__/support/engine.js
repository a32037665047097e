// The workflows called from source, for tests that need no process of their own.
// Jest cannot link two dynamic imports at once, so what the workflows load on demand is loaded here first.
import '../../src/document/parse.ts';
import '../../src/proposals/formats/native/activity.ts';
import '../../src/proposals/header.ts';
import '../../src/proposals/read-other-branches.ts';
import '../../src/markdown/outline.ts';
import '../../src/proposals/formats/openspec/archive.ts';
import '../../src/proposals/formats/openspec/delta.ts';
import '../../src/proposals/formats/openspec/settings.ts';
import '../../src/proposals/formats/openspec/spec.ts';
import '../../src/proposals/formats/task-paths.ts';
import '../../src/policy/parse.ts';
import '../../src/check/commands/collisions.ts';
import '../../src/check/read-begun.ts';
import '../../src/check/team-rules/read-diffs.ts';
import { withRepository } from '../../src/git/repository.ts';
import { check as checkWorkflow } from '../../src/check/commands/check.ts';
import { lintText } from '../../src/check/commands/lint.ts';
import { review as reviewWorkflow, status as statusWorkflow } from '../../src/check/commands/views.ts';

const inRepo = (workflow) => (repo, options) => withRepository(repo.dir, (repository) => workflow(repository, options));

export const check = (repo, options, env = {}) =>
  withRepository(repo.dir, (repository) => checkWorkflow(repository, options, { env }));
export const review = inRepo(reviewWorkflow);
export const status = inRepo(statusWorkflow);
export const lint = (text) => lintText({ value: text }, { name: 'GOVERNANCE.md' });

export const findingsOf = ({ findings }, rule) => findings.filter((finding) => finding.rule === rule);

/** The ids of the rules that gave an error or a warning. */
export const complaints = ({ findings }) =>
  [...new Set(findings.filter(({ severity }) => severity !== 'notice').map(({ rule }) => rule))].sort();

/** Every property test takes this, so that a failure repeats. */
export const SEEDED = { seed: 20_261, numRuns: 200 };
