import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { type Cursor, endOfLog } from './events';

/** What changes with the clock alone, such as the edge of the front page's window, is at most this stale. */
const KEPT_FOR = 30 * SECOND;

/** Keeps what `make` gives until any process writes an event. Erasure, the denylist and all else that changes a page write one as they commit. */
export function untilNextEvent<T>(make: (db: Db) => Promise<T>): (db: Db) => Promise<T> {
  const kept = new WeakMap<Db, { cursor: Cursor; until: number; value: Promise<T> }>();
  return async (db) => {
    const [cursor, last] = [await endOfLog(db), kept.get(db)];
    if (last?.cursor === cursor && last.until > Date.now()) return last.value;
    const value = make(db);
    kept.set(db, { cursor, until: Date.now() + KEPT_FOR, value });
    value.catch(() => kept.delete(db));
    return value;
  };
}
