import { setTimeout as sleep } from 'node:timers/promises';
import { CannotRun } from '../../core/errors.ts';
import type { EventPage } from '../replies.ts';
import { withStore } from '../store/store.ts';
import type { Identity } from './caller.ts';
import { withCoordinator, type Coordinator } from './coordinator.ts';
import { transact, type WithNotices } from './transaction.ts';

const POLL_INTERVAL = 250;
/** A follower sweeps too, so it must not go on judging by an old policy. */
const POLLS_PER_POLICY = 120;

export interface EventQuery {
  /** A cursor. Without one, the newest events are read. */
  after?: number;
  limit?: number;
}

export const readEvents = (
  coordinator: Coordinator,
  { after, limit = 100 }: EventQuery,
  heartbeat: 'if-joined' | 'none' = 'if-joined',
): Promise<WithNotices<EventPage>> =>
  transact(coordinator, { heartbeat, mayUseCopy: true }, async ({ store }) => {
    const { events, last } = await store.events(after, limit);
    if (after !== undefined && after > last) {
      throw new CannotRun(
        `The cursor ${after} is past the last event, ${last}. It is not from this store (${store.label}).`,
        'Start again from the cursor 0.',
      );
    }
    const cursor = events.at(-1)?.id ?? after ?? last;
    const missed = after === undefined ? 0 : (events[0]?.id ?? after + 1) - after - 1;
    return { events, cursor, more: cursor < last, missed };
  });

/** Hands over each page as it comes, until `signal` aborts. */
export async function followEvents(
  directory: string,
  identity: Identity,
  { signal, ...first }: EventQuery & { signal: AbortSignal },
  deliver: (page: EventPage) => void,
): Promise<void> {
  let query = first;
  const poll = (coordinator: Coordinator): Promise<void> =>
    withStore(coordinator.repository, { create: true }, async (store) => {
      for (let polls = 0; polls < POLLS_PER_POLICY && !signal.aborted; polls++) {
        const page = await readEvents({ ...coordinator, store }, query, 'none');
        deliver(page);
        query = { after: page.cursor, limit: 1000 };
        if (!page.more) await sleep(POLL_INTERVAL);
      }
    });
  while (!signal.aborted) await withCoordinator(directory, identity, poll);
}
