// The archive's log on the embedded store, at 10,000 articles and at 100,000.
import { randomBytes } from 'node:crypto';
import { evidenceOfOriginal } from '@/lib/archive/evidence/write-evidence';
import { parseCheckpoint } from '@/lib/archive/log/checkpoint';
import { getCheckpoint, proveOriginal } from '@/lib/archive/log/proofs';
import { writeLog } from '@/lib/archive/log/write-log';
import { RawArchive } from '@/lib/archive/raw-archive';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { sha256 } from '@/lib/core/ids';
import { loadSettings } from '@/lib/core/settings';
import { execute, sql } from '@/lib/db/sql';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { importSourceOf } from '@/lib/sources/manage-sources';
import { MAX_DOCUMENT_BYTES } from '@/lib/sources/parse/item';
import { newStore } from '@/tests/support/desk';
import { percentile, report, seconds, timed, timesOf } from './support/measure';

const SIZES = [10_000, 100_000];
/** An original is its number's hash this many times, which makes 1 KB. */
const REPEATS = 16;

const store = await newStore({ postgres: false });
const runtime = await createRuntime(loadSettings(store.env, ''), 'command');
const { db } = runtime;
const { id: source } = await importSourceOf(db, 'Press');

/** An original and a sighting for each article, and nothing that is derived from them. */
async function seed(from: number, to: number): Promise<void> {
  await execute(
    db,
    sql`WITH made AS (
          SELECT n, content, encode(sha256(content), 'hex') AS uid, 'https://press.example/' || n AS url
          FROM generate_series(${from}::int, ${to - 1}::int) n,
            convert_to(repeat(encode(sha256(n::text::bytea), 'hex'), ${REPEATS}::int), 'UTF8') content),
        originals AS (
          INSERT INTO raw_archive (archive_uid, source, source_ref, title, content, content_sha256, injection_flagged)
          SELECT uid, ${source}, url, 'Report ' || n, content, uid, false FROM made),
        sighted AS (
          INSERT INTO sightings (id, archive_uid, source_id, url_key, url, title, seen_at)
          SELECT md5(uid), uid, ${source}, uid, url, 'Report ' || n, now() + n * interval '1 millisecond' FROM made
          RETURNING id, seen_at, url)
        INSERT INTO log_backlog SELECT id, 'sighting', seen_at, url FROM sighted`,
  );
  await execute(db, sql`ANALYZE`);
}

for (const [step, size] of SIZES.entries()) {
  const from = SIZES[step - 1] ?? 0;
  await seed(from, size);
  const writing = await timed(() => writeLog(runtime));
  report(`${size}: writing 1,000 leaves`, `${Math.round((1000 * writing) / (size - from))} ms`);
  const proofs = await timesOf((turn) =>
    proveOriginal(db, sha256(sha256(String((turn * 7919) % size)).repeat(REPEATS))),
  );
  report(
    `${size}: a proof`,
    `median ${percentile(proofs, 0.5).toFixed(1)} ms, p95 ${percentile(proofs, 0.95).toFixed(1)} ms`,
  );
  const checkpoint = parseCheckpoint((await getCheckpoint(db)).note);
  const verifying = await timed(async () => {
    const { faults } = await verifyArchive(db, { checkpoint });
    if (faults.length > 0) throw new Error(faults[0]);
  });
  report(`${size}: verify --checkpoint`, seconds(verifying));
}

const content = randomBytes(MAX_DOCUMENT_BYTES);
await runtime.transaction((tx) => new RawArchive(tx).append({ source, sourceRef: '', content, injectionFlags: [] }));
await writeLog(runtime);
const before = process.memoryUsage.rss();
let peak = before;
const sending = await timed(async () => {
  const parts = await evidenceOfOriginal(db, sha256(content), { forAdmin: true });
  while (!(await parts.next()).done) peak = Math.max(peak, process.memoryUsage.rss());
});
report(
  'the evidence of a 50 MB original',
  `${seconds(sending)}, ${Math.round((peak - before) / 2 ** 20)} MB more memory`,
);

await runtime.close();
await store.remove();
