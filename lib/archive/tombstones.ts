import type { Db } from '@/lib/db/client';

/** Which of these hashes, of content or of addresses, must never be ingested again. */
export async function erasedAmong(db: Db, hashes: string[]): Promise<Set<string>> {
  const tombstones = await db.tombstone.findMany({ where: { hash: { in: hashes } }, select: { hash: true } });
  return new Set(tombstones.map(({ hash }) => hash));
}

export interface Erasure {
  /** Null when Broadsheet itself clears the sample edition. */
  userId: string | null;
  reason: string;
}

export async function buryAddresses(tx: Db, urlKeys: string[], erasure: Erasure): Promise<void> {
  await tx.tombstone.createMany({
    data: urlKeys.map((hash) => ({ kind: 'address', hash, ...erasure })),
    skipDuplicates: true,
  });
}

/** The one change that the archive's triggers permit, and only once the tombstone stands. */
export async function buryOriginals(tx: Db, archiveUids: string[], erasure: Erasure): Promise<void> {
  const where = { archiveUid: { in: archiveUids }, erasedAt: null };
  const erasedAt = new Date();
  const sightings = await tx.sighting.findMany({ where, select: { urlKey: true } });
  await buryAddresses(
    tx,
    sightings.map(({ urlKey }) => urlKey),
    erasure,
  );
  await tx.tombstone.createMany({
    data: archiveUids.map((hash) => ({ kind: 'content', hash, ...erasure })),
    skipDuplicates: true,
  });
  await tx.original.updateMany({
    where,
    data: { erasedAt, content: null, sourceRef: null, title: null, sourceTimestamp: null },
  });
  await tx.sighting.updateMany({
    where,
    data: { erasedAt, url: null, title: null, author: null, publishedAt: null, contentType: null },
  });
}
