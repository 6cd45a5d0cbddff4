import { partition, uniqBy } from 'es-toolkit';
import { BroadsheetError } from '@/lib/core/errors';
import { sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { Original, Revision, Sighting } from '@/lib/db/generated/client';
import { insertRows } from '@/lib/db/insert-rows';
import { select, sql, type Sql } from '@/lib/db/sql';
import { PART_BYTES, stageBytes } from '@/lib/db/stage-bytes';
import { originOf } from '@/lib/sources/address';
import type { InjectionFlag } from '@/lib/trust/scan-for-injection';
import { insertForLog } from './log/backlog';
import { erasedAmong, refillOriginal } from './tombstones';

export interface ArchiveEntry {
  /** The id of the source that carried it. */
  source: string;
  /** Its address. */
  sourceRef: string;
  /** The address as members see it, with no key in it, for the log. Defaults to the origin of `sourceRef`. */
  shownUrl?: string;
  /** The hash by which the address is known however it is spelled. Defaults to that of `sourceRef` itself. */
  urlKey?: string;
  content: Uint8Array | string;
  /** What `scanOriginals` found. They are recorded, and the content is stored regardless. */
  injectionFlags: InjectionFlag[];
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

/** How an original was read. */
type HowRead = Pick<Revision, 'origin' | 'selector'>;

export interface ArchiveFilter {
  source?: string;
  flagged?: boolean;
  erased?: boolean;
}

/** For backups, which copy it without reading it. */
export const ARCHIVE_TABLE = 'raw_archive';

/** Postgres indexes no longer value. The sighting keeps the whole address. */
const MAX_INDEXED_BYTES = 2400;

/** Bytes are not copied, since they may be a large upload's. */
const asBuffer = (content: Uint8Array | string): Buffer =>
  typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.buffer, content.byteOffset, content.length);

function toRows({
  source,
  sourceRef,
  urlKey,
  title = null,
  author = null,
  contentType = 'text/plain; charset=utf-8',
  sourceTimestamp = null,
  injectionFlags,
  ...entry
}: ArchiveEntry) {
  const content = asBuffer(entry.content);
  const archiveUid = sha256(content);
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
    address: (entry.shownUrl ?? originOf(sourceRef)).toWellFormed(),
  };
}

const whereOf = ({ source, flagged, erased }: ArchiveFilter) => ({
  ...(source && { sightings: { some: { sourceId: source, ...(erased === false && { erasedAt: null }) } } }),
  ...(flagged && { injectionFlagged: true }),
  ...(erased !== undefined && { erasedAt: erased ? { not: null } : null }),
});

/** Guarantee 9: originals, kept whole whether hostile or not. The database refuses to change them. */
export class RawArchive {
  constructor(private readonly db: Db) {}

  /** Idempotent. Refuses bytes that were erased by their hash, and whatever belongs to an erased article or source. A long original needs a transaction. */
  async append(...entries: ArchiveEntry[]): Promise<Archived[]> {
    const rows = entries.map(toRows);
    const originals = uniqBy(
      rows.map(({ original }) => original),
      ({ archiveUid }) => archiveUid,
    );
    const named = rows.flatMap(({ sighting }) => [sighting.archiveUid, sighting.sourceId, sighting.articleId ?? '']);
    if ((await erasedAmong(this.db, ['content', 'article', 'source'], named)).size > 0)
      throw new BroadsheetError('erased', 'That content was erased, and is not archived again.');
    if (rows.length === 0) return [];
    const fresh = new Set(await this.insertOriginals(originals));
    const sightings = rows.map(({ sighting }) => sighting);
    const addresses = Object.fromEntries(rows.map(({ sighting, address }) => [sighting.id, address]));
    await insertForLog(this.db, sql`${insertRows('sightings', sightings)} ON CONFLICT DO NOTHING`, addresses);
    const met = originals.filter(({ archiveUid }) => !fresh.has(archiveUid));
    for (const { archiveUid, content } of await this.emptiedAmong(met))
      await refillOriginal(this.db, archiveUid, content);
    return rows.map(({ original: { archiveUid, injectionFlags }, sighting }) => ({
      archiveUid,
      injectionFlags,
      sightingId: sighting.id,
      created: fresh.delete(archiveUid),
    }));
  }

  /** Gives the hashes of those that are new. */
  private async insertOriginals(originals: { content: Buffer }[]): Promise<string[]> {
    const insert = (rows: Sql): Promise<{ uid: string }[]> =>
      select(this.db, sql`${rows} ON CONFLICT DO NOTHING RETURNING archive_uid AS uid`);
    const [short, long] = partition(originals, ({ content }) => content.length <= PART_BYTES);
    const inserted = short.length > 0 ? await insert(insertRows(ARCHIVE_TABLE, short)) : [];
    for (const { content, ...details } of long) {
      const staged = await stageBytes(this.db, content);
      inserted.push(...(await insert(insertRows(ARCHIVE_TABLE, [details], { content: staged }))));
    }
    return inserted.map(({ uid }) => uid);
  }

  private async emptiedAmong<T extends { archiveUid: string }>(originals: T[]): Promise<T[]> {
    if (originals.length === 0) return [];
    const emptied = await select<{ uid: string }>(
      this.db,
      sql`SELECT archive_uid AS uid FROM raw_archive
        WHERE archive_uid = ANY(${originals.map(({ archiveUid }) => archiveUid)}::text[]) AND erased_at IS NOT NULL`,
    );
    return originals.filter(({ archiveUid }) => emptied.some(({ uid }) => uid === archiveUid));
  }

  /** An erased original comes back with no content. */
  async getByUid(archiveUid: string): Promise<Original | undefined> {
    return (await this.db.original.findUnique({ where: { archiveUid } })) ?? undefined;
  }

  /** The original of a revision, by default the current one, with its sighting. Undefined if the link is missing or leads nowhere. */
  async reconstructSource(
    articleId: string,
    revisionId?: string,
  ): Promise<(Original & { sighting: Sighting; revision: HowRead }) | undefined> {
    const id =
      revisionId ??
      (await this.db.article.findUnique({ where: { id: articleId }, select: { revisionId: true } }))?.revisionId;
    const {
      original,
      sighting,
      origin,
      selector = null,
    } = (await this.db.revision.findFirst({
      where: { id: id ?? '', articleId },
      select: { original: true, sighting: true, origin: true, selector: true },
    })) ?? {};
    return original?.content && sighting && origin
      ? { ...original, sighting, revision: { origin, selector } }
      : undefined;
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
