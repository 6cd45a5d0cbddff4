import { mapPage, newestFirst, pageOfRows, type Page, type PageQuery } from '@/lib/core/paging';
import { DAY, fromNow } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Prisma, Publisher, Source } from '@/lib/db/generated/client';
import { select, sql } from '@/lib/db/sql';
import { originOf } from './address';

export const CRAWLED = {
  format: { notIn: ['import', 'sample'] },
  removedAt: null,
} satisfies Prisma.SourceWhereInput;

/** A working feed or listing with nothing new for this long has probably moved. */
export const SILENT_DAYS = 30;
export const VOLUME_WEEKS = 8;

export type SourceView = Pick<
  Source,
  | 'id'
  | 'url'
  | 'format'
  | 'topic'
  | 'weight'
  | 'kind'
  | 'tier'
  | 'visibility'
  | 'fullText'
  | 'paused'
  | 'lastError'
  | 'lastCrawledAt'
  | 'nextCrawlAt'
> & { title: string; publisher: string };

export type Health = 'failing' | 'silent' | 'paused' | 'waiting' | 'healthy' | 'stored';

export type SourceHealth = SourceView & { health: Health; weekly: number[] };

/** Any part of an address may be a secret, so only admins see more than its origin. */
export function viewSource(source: Source & { publisher: Publisher }, forAdmin: boolean): SourceView {
  const { id, format, topic, weight, kind, tier, fullText, paused, lastError, lastCrawledAt, nextCrawlAt, publisher } =
    source;
  const url = forAdmin ? source.url : originOf(source.url);
  return {
    id,
    url,
    title: source.title || publisher.name,
    publisher: publisher.name,
    format,
    topic,
    weight,
    kind,
    tier,
    visibility: source.visibility,
    fullText,
    paused,
    lastError,
    lastCrawledAt,
    nextCrawlAt,
  };
}

export async function describeSource(db: Db, id: string): Promise<SourceView> {
  return viewSource(await db.source.findUniqueOrThrow({ where: { id }, include: { publisher: true } }), true);
}

export async function listSources(db: Db, query: PageQuery, forAdmin: boolean): Promise<Page<SourceView>> {
  const { id, order } = newestFirst(query);
  const sources = await db.source.findMany({ where: { id, ...CRAWLED }, include: { publisher: true }, ...order });
  return mapPage(pageOfRows(sources, query), (source) => viewSource(source, forAdmin));
}

const silent = () => {
  const since = fromNow(-SILENT_DAYS * DAY);
  return {
    format: { in: ['feed', 'listing'] },
    removedAt: null,
    paused: false,
    lastError: null,
    lastCrawledAt: { not: null },
    articles: { none: { rankedAt: { gt: since } } },
  } satisfies Prisma.SourceWhereInput;
};

export async function countTroubledSources(db: Db): Promise<{ failing: number; silent: number }> {
  return {
    failing: await db.source.count({ where: { ...CRAWLED, paused: false, lastError: { not: null } } }),
    silent: await db.source.count({ where: silent() }),
  };
}

function healthOf(source: Source, isSilent: boolean): Health {
  if (source.format === 'import' || source.format === 'sample') return 'stored';
  if (source.paused) return 'paused';
  if (source.lastError) return 'failing';
  return isSilent ? 'silent' : source.lastCrawledAt ? 'healthy' : 'waiting';
}

/** Every source that has not been removed, those that need a look first. `weekly` counts articles, oldest week first. */
export async function sourcesWithHealth(db: Db, forAdmin: boolean): Promise<SourceHealth[]> {
  const sources = await db.source.findMany({ where: { removedAt: null }, include: { publisher: true } });
  const quiet = new Set((await db.source.findMany({ where: silent(), select: { id: true } })).map(({ id }) => id));
  const volumes = await select<{ key: string; count: number }>(
    db,
    sql`SELECT source_id || ' ' || floor(extract(epoch FROM now() - ranked_at) / 604800)::int AS key, count(*)::int
        FROM articles WHERE ranked_at > ${fromNow(-VOLUME_WEEKS * 7 * DAY)} GROUP BY 1`,
  );
  const volume = new Map(volumes.map(({ key, count }) => [key, count]));
  const urgency = ({ health }: SourceHealth): number =>
    ['stored', 'silent', 'failing'].indexOf(health === 'stored' ? '' : health);
  return sources
    .map((source) => ({
      ...viewSource(source, forAdmin),
      health: healthOf(source, quiet.has(source.id)),
      weekly: Array.from(
        { length: VOLUME_WEEKS },
        (_, week) => volume.get(`${source.id} ${VOLUME_WEEKS - 1 - week}`) ?? 0,
      ),
    }))
    .sort((a, b) => urgency(b) - urgency(a) || a.title.localeCompare(b.title));
}

/** For filters: the sources that have articles, by name. */
export async function sourceChoices(db: Db): Promise<{ id: string; name: string }[]> {
  const sources = await db.source.findMany({
    where: { articles: { some: {} } },
    select: { id: true, title: true, publisher: { select: { name: true } } },
  });
  return sources
    .map(({ id, title, publisher }) => ({ id, name: title || publisher.name }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

export async function nameOfSource(db: Db, id: string): Promise<string> {
  const source = await db.source.findUnique({
    where: { id },
    select: { title: true, publisher: { select: { name: true } } },
  });
  return source ? source.title || source.publisher.name : 'a source that is gone';
}
