import { CannotRun, Refusal } from '../../core/errors.ts';
import { listOf } from '../../core/text.ts';
import { resolveCommits } from '../../git/revisions.ts';
import { describeBallot, tally, type Tally } from '../gates.ts';
import { isPerson, parseName } from '../names.ts';
import { stopped } from '../refusals.ts';
import type { Ballot } from '../state.ts';
import { allWaits, dropVote, dropWaits, forgetBallots, putVote, putWaits, votesOn } from '../store/votes.ts';
import { DAY } from '../time.ts';
import type { Coordinator } from './coordinator.ts';
import { transact, type WithNotices, type Transaction } from './transaction.ts';

const BALLOTS_KEPT = 90 * DAY;

export interface BallotRequest {
  action: string;
  /** What is checked out, unless given. */
  commit?: string;
}

async function ballotOf({ repository }: Coordinator, { action, commit = 'HEAD' }: BallotRequest): Promise<Ballot> {
  const name = parseName('an action', action);
  const [id] = await resolveCommits(repository, [commit]);
  if (id) return { action: name, commit: id };
  throw new CannotRun(
    `"${commit}" is not a commit in this repository, and a vote is for one commit.`,
    'Commit or fetch the work first, or name another commit.',
  );
}

const count = async ({ store, policy }: Transaction, ballot: Ballot): Promise<Tally> =>
  tally(policy, ballot, await votesOn(store, ballot));

export async function vote(
  coordinator: Coordinator,
  { withdraw = false, ...request }: BallotRequest & { withdraw?: boolean },
): Promise<WithNotices<Tally & { agent: string }>> {
  const { name: agent, via } = coordinator.caller;
  const person = isPerson(coordinator.policy, agent);
  if (person && via === 'mcp') {
    throw new Refusal(
      `${agent} is a person's name in the policy, and a caller over MCP is always an agent.`,
      `Vote under your own name. For that role, a person must act: ask ${agent} to run "governance vote".`,
    );
  }
  const ballot = await ballotOf(coordinator, request);
  // A person sends no heartbeats, and would be taken for a dead agent a minute later.
  return transact(coordinator, { heartbeat: person ? 'if-joined' : 'join', create: true }, async (transaction) => {
    const { store } = transaction;
    await forgetBallots(store, store.now - BALLOTS_KEPT);
    const before = await count(transaction, ballot);
    await (withdraw ? dropVote(store, ballot, agent) : putVote(store, { ...ballot, agent, via, at: store.now }));
    const after = await count(transaction, ballot);
    const about = { agent, data: { ...ballot } };
    if (after.voters.length !== before.voters.length) {
      const message = `${agent} ${withdraw ? 'withdrew its vote' : 'voted'} for ${describeBallot(ballot)}.`;
      store.publish({ type: withdraw ? 'vote.withdrawn' : 'vote.cast', message, ...about });
    }
    if (after.open && !before.open) {
      await dropWaits(store, ballot);
      store.publish({ type: 'gate.opened', message: `The gate for ${describeBallot(ballot)} is open.`, ...about });
    }
    return { ...after, agent };
  });
}

/** Asking at a closed gate starts the wait that `timeout_ms` limits. */
export async function gate(coordinator: Coordinator, request: BallotRequest): Promise<WithNotices<Tally>> {
  const ballot = await ballotOf(coordinator, request);
  const agent = coordinator.caller.name;
  return transact(
    coordinator,
    { heartbeat: 'if-joined', create: tally(coordinator.policy, ballot, []).gated, mayUseCopy: true },
    async (transaction) => {
      const { store } = transaction;
      if (store.stop) throw stopped(store.stop);
      const result = await count(transaction, ballot);
      const { action, commit } = ballot;
      const waiting = (await allWaits(store)).find((wait) => wait.action === action && wait.agent === agent);
      if (result.open) await dropWaits(store, { action, agent });
      else if (waiting?.commit !== commit) {
        await forgetBallots(store, store.now - BALLOTS_KEPT);
        await putWaits(store, [{ ...ballot, agent, since: store.now, status: 'waiting' }]);
        const message = `${agent} waits for ${describeBallot(ballot)}, which needs ${listOf(result.missing)}.`;
        store.publish({ type: 'gate.waiting', agent, message, data: { ...ballot } });
      }
      return result;
    },
  );
}
