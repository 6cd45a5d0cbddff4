import { setTimeout as sleep } from 'node:timers/promises';
import { RawArchive } from '@/lib/archive/raw-archive';
import { countErasedOriginals } from '@/lib/archive/tombstones';
import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { countCallsByOutcome } from '@/lib/guard/audit-log';

const PATIENCE_MS = 2 * SECOND;

export interface SecurityCounts {
  calls: Record<string, number>;
  flagged: number;
  decided: number;
  erased: number;
}

async function count(db: Db): Promise<SecurityCounts> {
  return {
    calls: await countCallsByOutcome(db),
    flagged: await new RawArchive(db).count({ flagged: true, erased: false }),
    decided: await db.proposal.count({ where: { decisions: { some: {} } } }),
    erased: await countErasedOriginals(db),
  };
}

/** Null if the database is down or slow: the page that shows these is served regardless. */
export function securityCounts(db: Db): Promise<SecurityCounts | null> {
  return Promise.race([count(db).catch(() => null), sleep(PATIENCE_MS, null, { ref: false })]);
}
