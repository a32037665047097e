import { withRepository, type Repository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';
import { readBasePolicy } from '../../policy/read-policy.ts';
import { worktreeAgent } from '../store/identity.ts';
import { callerOf, type Identity } from './caller.ts';
import type { Access } from './transaction.ts';

/** A command's access to the store. */
export interface Coordinator extends Access {
  repository: Repository;
  /** Relative paths start here. */
  directory: string;
}

export const coordinatorOf = (
  repository: Repository,
  policy: Policy,
  identity: Identity = {},
  directory = repository.root,
): Coordinator => ({
  repository,
  policy,
  directory,
  caller: callerOf(worktreeAgent(repository), identity),
});

export const coordinatorFor = async (
  repository: Repository,
  directory: string,
  identity: Identity,
): Promise<Coordinator> => coordinatorOf(repository, await readBasePolicy(repository), identity, directory);

export const withCoordinator = <T>(
  directory: string,
  identity: Identity,
  work: (coordinator: Coordinator) => Promise<T>,
): Promise<T> =>
  withRepository(directory, async (repository) => work(await coordinatorFor(repository, directory, identity)));
