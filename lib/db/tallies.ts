import type { Db } from './client';
import { execute, sql } from './sql';

/** What is counted, and how each can end. These become labels of metrics, so none is ever outside text. */
export const TALLIES = {
  crawls: ['ok', 'failed'],
  messages: ['taken', 'failed', 'bad_message', 'dead_address'],
  backups: ['ok', 'failed'],
} as const;

export type TallyName = keyof typeof TALLIES;

export async function addToTally<Name extends TallyName>(
  db: Db,
  name: Name,
  outcome: (typeof TALLIES)[Name][number],
  count = 1,
): Promise<void> {
  await execute(
    db,
    sql`INSERT INTO tallies (name, outcome, count, last_at) VALUES (${name}, ${outcome}, ${count}, ${new Date()})
        ON CONFLICT (name, outcome) DO UPDATE SET count = tallies.count + excluded.count, last_at = excluded.last_at`,
  );
}
