import type { Context } from '@/lib/context/context';
import { addToTally } from '@/lib/db/tallies';
import { beginTroubles } from '@/lib/delivery/troubles';

/** A failure of `work` is a trouble, which lasts until a backup of the same sort succeeds. Being stopped by `signal` is none. */
export async function watchBackup<T>(
  { db, log }: Context,
  sort: 'daily' | 'command',
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  // The database may be what failed, and the caller must still hear how the backup itself went.
  const unrecorded = (err: unknown): void => log.debug({ err }, 'The outcome of a backup could not be recorded');
  try {
    const result = await work();
    await db.trouble.deleteMany({ where: { kind: 'backup', subject: sort } }).catch(unrecorded);
    return result;
  } catch (error) {
    if (!signal?.aborted)
      await Promise.all([beginTroubles(db, 'backup', [sort]), addToTally(db, 'backups', 'failed')]).catch(unrecorded);
    throw error;
  }
}
