import { uniqueBy } from '@/lib/collections';
import type { Db } from '@/lib/db/client';
import type { Original, Sighting } from '@/lib/db/generated/client';
import { decode } from '@/lib/decode';
import { BroadsheetError } from '@/lib/errors';
import { sha256 } from '@/lib/ids';
import { scanForInjection } from '@/lib/trust/scan-for-injection';

export interface ArchiveEntry {
  /** The id of the source that carried it. */
  source: string;
  /** Its address. */
  sourceRef: string;
  /** The hash by which the address is known however it is spelled. Defaults to that of `sourceRef` itself. */
  urlKey?: string;
  content: Uint8Array | string;
  title?: string | null;
  author?: string | null;
  contentType?: string;
  sourceTimestamp?: Date | null;
  articleId?: string;
  /** The revision that it would make. A text that changes and then changes back is sighted anew. */
  occasion?: number;
}

export interface Archived {
  archiveUid: string;
  created: boolean;
  sightingId: string;
  injectionFlags: string[];
}

export type OriginalSummary = Omit<Original, 'content'>;

export interface ArchiveFilter {
  source?: string;
  flagged?: boolean;
  erased?: boolean;
}

/** For backups, which copy it without reading it. */
export const ARCHIVE_TABLE = 'raw_archive';

/** Postgres indexes no longer value. The sighting keeps the whole address. */
const MAX_INDEXED_BYTES = 2400;

function toRows({
  source,
  sourceRef,
  urlKey,
  title = null,
  author = null,
  contentType = 'text/plain; charset=utf-8',
  sourceTimestamp = null,
  ...entry
}: ArchiveEntry) {
  const content = Buffer.from(entry.content);
  const archiveUid = sha256(content);
  const injectionFlags = scanForInjection(`${title ?? ''}\n${decode(content, contentType)}`);
  const details = {
    archiveUid,
    sourceId: source,
    url: sourceRef,
    title,
    author,
    contentType,
    publishedAt: sourceTimestamp,
  };
  const id = sha256(JSON.stringify([details, entry.occasion ?? 1])).slice(0, 32);
  return {
    original: {
      archiveUid,
      source,
      sourceRef: Buffer.from(sourceRef).subarray(0, MAX_INDEXED_BYTES).toString(),
      title,
      content,
      contentSha256: archiveUid,
      injectionFlagged: injectionFlags.length > 0,
      injectionFlags,
      sourceTimestamp,
    },
    sighting: { id, ...details, urlKey: urlKey ?? sha256(sourceRef), articleId: entry.articleId },
  };
}

const whereOf = ({ source, flagged, erased }: ArchiveFilter) => ({
  ...(source && { sightings: { some: { sourceId: source } } }),
  ...(flagged && { injectionFlagged: true }),
  ...(erased !== undefined && { erasedAt: erased ? { not: null } : null }),
});

/** Guarantee 9: originals, kept whole whether hostile or not. The database refuses to change them. */
export class RawArchive {
  constructor(private readonly db: Db) {}

  /** Idempotent. Scans for injection and records what it finds, but stores the content regardless. */
  async append(entry: ArchiveEntry): Promise<{ archiveUid: string; created: boolean }> {
    const [{ archiveUid, created }] = (await this.appendAll([entry])) as [Archived];
    return { archiveUid, created };
  }

  async appendAll(entries: readonly ArchiveEntry[]): Promise<Archived[]> {
    const rows = entries.map(toRows);
    const originals = uniqueBy(
      rows.map(({ original }) => original),
      ({ archiveUid }) => archiveUid,
    );
    if (
      await this.db.tombstone.findFirst({
        where: { hash: { in: originals.map(({ archiveUid }) => archiveUid) }, kind: 'content' },
      })
    ) {
      throw new BroadsheetError('erased', 'That content was erased, and is not archived again.');
    }
    const inserted = await this.db.original.createManyAndReturn({
      data: originals,
      skipDuplicates: true,
      select: { archiveUid: true },
    });
    await this.db.sighting.createMany({ data: rows.map(({ sighting }) => sighting), skipDuplicates: true });
    const fresh = new Set(inserted.map(({ archiveUid }) => archiveUid));
    return rows.map(({ original: { archiveUid, injectionFlags }, sighting }) => ({
      archiveUid,
      injectionFlags,
      sightingId: sighting.id,
      created: fresh.delete(archiveUid),
    }));
  }

  /** An erased original comes back with no content. */
  async getByUid(archiveUid: string): Promise<Original | undefined> {
    return (await this.db.original.findUnique({ where: { archiveUid } })) ?? undefined;
  }

  /** The original that an article's text came from, or undefined if the link is missing or leads nowhere. */
  async reconstructSource(articleId: string): Promise<Original | undefined> {
    const article = await this.db.article.findUnique({ where: { id: articleId }, select: { archiveUid: true } });
    const original = article?.archiveUid ? await this.getByUid(article.archiveUid) : undefined;
    return original?.content ? original : undefined;
  }

  /** A sighting with its original: all that is needed to derive a revision again. */
  getSighting(id: string): Promise<(Sighting & { original: Original }) | null> {
    return this.db.sighting.findUnique({ where: { id }, include: { original: true } });
  }

  /** The details that last came with an article, as they were before sanitizing. */
  latestSighting(articleId: string): Promise<Sighting | null> {
    return this.db.sighting.findFirst({ where: { articleId, erasedAt: null }, orderBy: { seenAt: 'desc' } });
  }

  /** Newest first, without their content. */
  list({ limit = 50, offset = 0, ...filter }: ArchiveFilter & { limit?: number; offset?: number } = {}): Promise<
    OriginalSummary[]
  > {
    const orderBy = [{ createdAt: 'desc' as const }, { archiveUid: 'asc' as const }];
    return this.db.original.findMany({
      where: whereOf(filter),
      omit: { content: true },
      orderBy,
      take: limit,
      skip: offset,
    });
  }

  count(filter: ArchiveFilter = {}): Promise<number> {
    return this.db.original.count({ where: whereOf(filter) });
  }
}
