import type { Db } from '@/lib/db/client';
import { readMigrations } from '@/lib/db/migrate';
import { raw, select, sql } from '@/lib/db/sql';
import type { Checkpoint } from './log/checkpoint';
import { verifyLog } from './log/verify-log';
import { TOMBSTONES_OF_ORIGINAL } from './tombstones';

export interface Verification {
  originals: number;
  erased: number;
  /** Articles stored while archiving failed. Each is also a fault, until a crawl or an import mends it. */
  unlinked: number;
  /** Of the log. */
  leaves: number;
  faults: string[];
}

const ORIGINALS_PER_READ = 200;
const APPEND_ONLY = [
  'raw_archive',
  'sightings',
  'tombstones',
  'erased_entries',
  'model_calls',
  'model_call_outcomes',
  'decisions',
  'events',
  'log_leaves',
  'log_key',
];
const ERASABLE = ['raw_archive', 'sightings'];
// The bits of pg_trigger.tgtype.
const DELETE = 8;
const UPDATE = 16;
const TRUNCATE = 32;

/** A trigger stands if it is enabled, unconditional, and runs a function that our migrations wrote. */
async function missingTriggers(db: Db): Promise<string[]> {
  const triggers = await select<{ table: string; name: string; events: number; body: string }>(
    db,
    sql`SELECT tgrelid::regclass::text AS table, tgname::text AS name, tgtype::int AS events, prosrc AS body
      FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid WHERE tgenabled IN ('O', 'A') AND tgqual IS NULL`,
  );
  const scripts = readMigrations()
    .map(({ script }) => script)
    .join();
  const wanted = [
    ...APPEND_ONLY.map(
      (table) => [table, 'append_only', DELETE | TRUNCATE | (ERASABLE.includes(table) ? 0 : UPDATE)] as const,
    ),
    ...ERASABLE.map((table) => [table, 'only_erasure', UPDATE] as const),
  ];
  return wanted.flatMap(([table, name, events]) => {
    const found = triggers.find((trigger) => trigger.table === table && trigger.name === name);
    const stands = found && (found.events & events) === events && scripts.includes(`$$${found.body}$$`);
    return stands ? [] : [`The trigger ${name} on ${table} is missing, disabled or altered.`];
  });
}

async function brokenLinks(db: Db): Promise<string[]> {
  const links = [
    ['articles', 'Article'],
    ['revisions', 'Revision'],
    ['sightings', 'Sighting'],
  ] as const;
  const faults: string[] = [];
  for (const [table, noun] of links) {
    const broken = await select<{ id: string; uid: string }>(
      db,
      sql`SELECT id, archive_uid AS uid FROM ${raw(table)} link WHERE archive_uid IS NOT NULL
        AND NOT EXISTS (SELECT FROM raw_archive kept WHERE kept.archive_uid = link.archive_uid)`,
    );
    for (const { id, uid } of broken) faults.push(`${noun} ${id} links to ${uid}, which is not in the archive.`);
  }
  return faults;
}

interface Rehashed {
  uid: string;
  recorded: string;
  actual: string | null;
  buried: boolean;
  /** Its source, address, title and date are those of a sighting, for which the log vouches. */
  isAsSighted: boolean;
}

function faultOf({ uid, recorded, actual, buried, isAsSighted }: Rehashed): string[] {
  if (actual === null) return buried ? [] : [`Original ${uid} has lost its content, and has no tombstone.`];
  if (actual !== uid) return [`Original ${uid} was altered: its content now hashes to ${actual}.`];
  if (!isAsSighted) return [`Original ${uid} has a source, address, title or date that none of its sightings has.`];
  return recorded === uid ? [] : [`Original ${uid} has the wrong hash on record.`];
}

/** Rehashes every original, a few at a time so that a running server is not held up, and names each fault, also of the log. */
export async function verifyArchive(
  db: Db,
  { checkpoint, onProgress }: { checkpoint?: Checkpoint; onProgress?: (originals: number) => void } = {},
): Promise<Verification> {
  const unlinked = await db.article.findMany({ where: { archiveUid: null }, select: { id: true } });
  const faults = [
    ...(await missingTriggers(db)),
    ...(await brokenLinks(db)),
    ...unlinked.map(({ id }) => `Article ${id} has no original. Crawl or import it again, or erase it.`),
  ];
  const result = { originals: 0, erased: 0, unlinked: unlinked.length, faults };
  for (let after: string | undefined = ''; after !== undefined;) {
    const rows: Rehashed[] = await select<Rehashed>(
      db,
      sql`SELECT archive_uid AS uid, content_sha256 AS recorded, encode(sha256(content), 'hex') AS actual,
          erased_at IS NOT NULL AND EXISTS (${TOMBSTONES_OF_ORIGINAL})
            AND NOT EXISTS (SELECT FROM sightings s WHERE s.archive_uid = o.archive_uid AND s.erased_at IS NULL) AS buried,
          (SELECT true FROM sightings s WHERE s.archive_uid = o.archive_uid AND (s.source_id, left(s.url, 600), s.title, s.published_at)
            IS NOT DISTINCT FROM (o.source, left(o.source_ref, 600), o.title, o.source_timestamp) LIMIT 1) IS NOT NULL AS "isAsSighted"
        FROM raw_archive o WHERE archive_uid > ${after} ORDER BY archive_uid LIMIT ${ORIGINALS_PER_READ}`,
    );
    faults.push(...rows.flatMap(faultOf));
    for (const { actual } of rows) result[actual === null ? 'erased' : 'originals'] += 1;
    onProgress?.(result.originals);
    after = rows.at(-1)?.uid;
  }
  const log = await verifyLog(db, checkpoint);
  return { ...result, leaves: log.leaves, faults: [...faults, ...log.faults] };
}
