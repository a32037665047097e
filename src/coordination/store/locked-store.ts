import type { LiveEvent } from '../../core/live.ts';
import { stopAfter } from '../escalation.ts';
import type { NewEvent, Effects, Stop } from '../state.ts';
import { RECORDS_KEPT, isoOf } from '../time.ts';
import { batches, type Scope } from './rows.ts';
import type { Database } from './tables.ts';

/** An event goes only when this many are newer, and it is older than `RECORDS_KEPT`. */
const EVENTS_KEPT = 10_000;
const PRUNE_EVERY = 100;
/** Only the oldest are looked at, or each pruning would read a whole busy week. */
const MOST_PRUNED = 1000;

/** A transaction's view of one repository: the time, whether work is stopped, and the event log. */
export class LockedStore implements Scope {
  readonly db: Database;
  readonly repository: string;
  /** Names the store in messages. */
  readonly label: string;
  /** The database's clock, read once. */
  readonly now: number;
  #lastEvent: number;
  #stop: Stop | null;
  #unwritten: NewEvent[] = [];

  constructor({ db, repository }: Scope, label: string, row: { now: number; lastEvent: number; stop: string | null }) {
    this.db = db;
    this.repository = repository;
    this.label = label;
    this.now = row.now;
    this.#lastEvent = row.lastEvent;
    this.#stop = JSON.parse(row.stop ?? 'null') as Stop | null;
  }

  get stop(): Stop | null {
    return this.#stop;
  }

  publish(...events: NewEvent[]): void {
    this.#unwritten.push(...events);
  }

  apply(effects: Effects): void {
    this.publish(...effects.events);
    this.#stop = stopAfter(this.#stop, effects, this.now);
  }

  resume(event: NewEvent): void {
    this.publish(event);
    this.#stop = null;
  }

  /** Writes what was published. The stop goes with it, since it never changes without an event. */
  async flush(): Promise<void> {
    const { db, repository, now } = this;
    const before = this.#lastEvent;
    const rows = this.#unwritten
      .splice(0)
      .map((event) => ({ ...event, repository, id: ++this.#lastEvent, at: now, data: JSON.stringify(event.data) }));
    if (rows.length === 0) return;
    for (const batch of batches(rows)) await db.insertInto('governance_events').values(batch).execute();
    await db
      .updateTable('governance_repositories')
      .set({ lastEvent: this.#lastEvent, stop: this.#stop && JSON.stringify(this.#stop) })
      .where('name', '=', repository)
      .execute();
    if (Math.floor(before / PRUNE_EVERY) === Math.floor(this.#lastEvent / PRUNE_EVERY)) return;
    const oldest = await this.#ids().orderBy('id').limit(1).executeTakeFirstOrThrow();
    await db
      .deleteFrom('governance_events')
      .where('repository', '=', repository)
      .where('id', '<=', Math.min(this.#lastEvent - EVENTS_KEPT, oldest.id + MOST_PRUNED))
      .where('at', '<', now - RECORDS_KEPT)
      .execute();
  }

  #ids() {
    return this.db.selectFrom('governance_events').select('id').where('repository', '=', this.repository);
  }

  /** The cursor from which the events of a time and later are read. */
  async lastEventBefore(time: number): Promise<number> {
    return (await this.#ids().where('at', '<', time).orderBy('id', 'desc').limit(1).executeTakeFirst())?.id ?? 0;
  }

  /** Up to `limit` events that follow the id `after`, or else the newest. `last` is the newest id that there is. */
  async events(after: number | undefined, limit: number): Promise<{ events: LiveEvent[]; last: number }> {
    await this.flush();
    const rows = await this.db
      .selectFrom('governance_events')
      .select(['id', 'at', 'type', 'agent', 'message', 'data'])
      .where('repository', '=', this.repository)
      .where('id', '>', after ?? this.#lastEvent - limit)
      .orderBy('id')
      .limit(limit)
      .execute();
    const events = rows.map((row) => ({ ...row, at: isoOf(row.at), data: JSON.parse(row.data) as LiveEvent['data'] }));
    return { events, last: this.#lastEvent };
  }
}
