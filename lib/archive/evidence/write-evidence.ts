import { uniqBy } from 'es-toolkit';
import { Zip, ZipDeflate } from 'fflate';
import { z } from 'zod';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { select, sql, type Sql } from '@/lib/db/sql';
import { PART_BYTES } from '@/lib/db/stage-bytes';
import { PDF } from '@/lib/sources/parse/item';
import { addressSaltOf } from '../log/leaf';
import { getCheckpoint, inclusionPath, notLoggedYet, sizeWithinLog, treeSize } from '../log/proofs';
import { isMessage, WHY_MESSAGES_ARE_CLOSED } from '../view-original';
import { CHECKPOINT_FILE, EVIDENCE_FORMAT, INSTRUCTIONS, INSTRUCTIONS_FILE, type Proofs, PROOFS_FILE } from './format';

/** Of one original. The earliest are those that matter in a dispute. */
const MOST_SIGHTINGS = 20;
/** The quickest, since it runs on the thread that serves pages. */
const COMPRESSION = { level: 1 } as const;

export const evidenceQuery = z.object({ size: treeSize.optional() });

interface EvidenceOptions {
  forAdmin: boolean;
  /** That of the checkpoint which the checker holds. By default, today's. */
  size?: number;
}

interface Found {
  uid: string;
  isErased: boolean;
  isPdf: boolean | null;
  /** Null while it waits for its leaf. */
  index: number | null;
  leaf: string;
  salt: string;
  address: string;
}

type Parts = AsyncIterable<Uint8Array> | Uint8Array[];

function findSightings(db: Db, condition: Sql): Promise<Found[]> {
  return select(
    db,
    sql`SELECT archive_uid AS uid, erased_at IS NOT NULL AS "isErased", content_type = ${PDF} AS "isPdf",
          position AS index, leaf, salt, address
        FROM sightings s LEFT JOIN log_leaves l ON l.sighting_id = s.id AND kind = 'sighting'
          LEFT JOIN log_salts salted ON salted.sighting_id = s.id
        WHERE ${condition} ORDER BY erased_at IS NOT NULL, position LIMIT ${MOST_SIGHTINGS}`,
  );
}

const erased = (): BroadsheetError => new BroadsheetError('erased', 'That original was erased.');

async function* partsOfOriginal(db: Db, uid: string): AsyncGenerator<Uint8Array> {
  for (let offset = 0; ; offset += PART_BYTES) {
    const [row] = await select<{ hex: string | null }>(
      db,
      sql`SELECT encode(substring(content FROM ${offset + 1}::int FOR ${PART_BYTES}::int), 'hex') AS hex
          FROM raw_archive WHERE archive_uid = ${uid}`,
    );
    if (typeof row?.hex !== 'string') throw erased();
    const part = Buffer.from(row.hex, 'hex');
    yield part;
    if (part.length < PART_BYTES) return;
  }
}

async function* zipped(files: { name: string; parts: Parts }[]): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for (const { name, parts } of files) {
    const file = new ZipDeflate(name, COMPRESSION);
    zip.add(file);
    for await (const part of parts) {
      file.push(part);
      yield* ready.splice(0);
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

const fileOf = ({ uid, isPdf }: Found): string => `${uid}.${isPdf ? 'pdf' : 'txt'}`;

/** Whatever can be refused is refused here, before the first byte. The originals are read as the file is. */
async function writeEvidence(
  db: Db,
  sightings: Found[],
  { forAdmin, size: wantedSize }: EvidenceOptions,
): Promise<AsyncGenerator<Uint8Array>> {
  const size = await sizeWithinLog(db, wantedSize);
  const { note, key } = await getCheckpoint(db, size);
  const proofs: Proofs = { format: EVIDENCE_FORMAT, key, sightings: [] };
  for (const found of sightings) {
    const { uid, isErased, index, leaf, salt, address } = found;
    if (isErased) throw erased();
    if (!forAdmin && (await isMessage(db, uid))) throw new BroadsheetError('forbidden', WHY_MESSAGES_ARE_CLOSED);
    if (index === null) throw notLoggedYet();
    if (index >= size)
      throw new BroadsheetError(
        'invalid_input',
        `That checkpoint is older than this original. Give a size of ${index + 1} or more.`,
      );
    const path = await inclusionPath(db, index, size);
    proofs.sightings.push({ file: fileOf(found), address, salt: addressSaltOf(salt), leaf, index, path });
  }
  return zipped([
    { name: INSTRUCTIONS_FILE, parts: [Buffer.from(INSTRUCTIONS)] },
    { name: CHECKPOINT_FILE, parts: [Buffer.from(note)] },
    { name: PROOFS_FILE, parts: [Buffer.from(`${JSON.stringify(proofs, null, 2)}\n`)] },
    ...uniqBy(sightings, fileOf).map((found) => ({ name: fileOf(found), parts: partsOfOriginal(db, found.uid) })),
  ]);
}

export async function evidenceOfOriginal(
  db: Db,
  uid: string,
  options: EvidenceOptions,
): Promise<AsyncGenerator<Uint8Array>> {
  const [first, ...later] = await findSightings(db, sql`archive_uid = ${uid.toLowerCase()}`);
  if (!first) throw new BroadsheetError('not_found', 'The archive has no original with that hash.');
  const provable = later.filter(
    ({ isErased, index }) => !isErased && index !== null && index < (options.size ?? Infinity),
  );
  return writeEvidence(db, [first, ...provable], options);
}

/** Of a revision and the one before it. */
export async function evidenceOfEdit(
  db: Db,
  revisionId: string,
  options: EvidenceOptions,
): Promise<AsyncGenerator<Uint8Array>> {
  const pair = sql`SELECT r.sighting_id FROM revisions edit JOIN revisions r USING (article_id)
    WHERE edit.id = ${revisionId} AND r.number <= edit.number ORDER BY r.number DESC LIMIT 2`;
  const sightings = await findSightings(db, sql`s.id IN (${pair})`);
  if (sightings.length < 2)
    throw new BroadsheetError('not_found', 'The archive does not hold both that revision and one before it.');
  return writeEvidence(db, sightings, options);
}
