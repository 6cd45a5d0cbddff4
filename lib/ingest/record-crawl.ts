// What a crawl leaves on its source: where to read it next, when, and what went wrong.
import { listUnreadMessages } from '@/lib/archive/unread-messages';
import { idsOf } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import type { BroadsheetError } from '@/lib/core/errors';
import { DAY, fromNow } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Prisma, Source } from '@/lib/db/generated/client';
import { execute, sql } from '@/lib/db/sql';
import { addToTally } from '@/lib/db/tallies';
import { originOf } from '@/lib/sources/address';
import { urlKeyOf } from '@/lib/sources/keys';
import { waitAfterFailure, waitAfterSuccess } from '@/lib/sources/schedule';
import { cookieTrouble } from '@/lib/sources/secrets';
import { loadDenylist } from '@/lib/sources/trust-policy';
import { oneLine, shorten, storable } from '@/lib/text/strings';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { sanitizeContent } from '@/lib/trust/sanitize-content';
import type { Outcome } from './arrival';
import { isService } from './read-service';
import type { SourceReply } from './read-source';

const LONGEST_TITLE = 120;
/** Long enough for an admin who looks once a week. */
const UNREAD_MESSAGE_NOTICE = 7 * DAY;

export interface FinishedCrawl {
  source: Source;
  reply: SourceReply;
  outcomes: Outcome[];
}

/** Matches the source only while it is read as it was when its crawl began. What that found says nothing of another address. */
export function unchangedSince({ id, url, format, selector, secret }: Source): Prisma.SourceWhereInput {
  return { id, url, format, selector, secret };
}

/** Remembers a permanent redirect or a found feed, and gives the source's address. Null if another source has that. */
async function followMove(db: Db, source: Source, url: string): Promise<string | null> {
  // A cookie stays with the origin that it was given for.
  if (url === source.url || (source.secret && originOf(url) !== originOf(source.url))) return source.url;
  const urlKey = urlKeyOf(url);
  if (await db.source.findFirst({ where: { urlKey, id: { not: source.id } }, select: { id: true } })) return null;
  await db.source.updateMany({
    where: { ...unchangedSince(source), removedAt: null },
    data: { url, urlKey, formerUrlKey: source.formerUrlKey ?? source.urlKey },
  });
  return url;
}

async function mailTrouble(db: Db, { source, outcomes }: FinishedCrawl): Promise<string | null> {
  if (!outcomes.every(isKept))
    return 'A message could not be stored, and is tried again at the next reading. The log says why.';
  const [last] = await listUnreadMessages(db, source.id, { limit: 1 });
  if (!last || last.seenAt < fromNow(-UNREAD_MESSAGE_NOTICE)) return null;
  return "A recent message gave no article. An admin finds it on the source's page.";
}

function titleToShow(given: string, denylist: string[]): string {
  const title = shorten(oneLine(given), LONGEST_TITLE);
  return storable(
    withoutMarkers(sanitizeContent(title, { tier: 'external', productNameDenylist: denylist }).sanitized),
  );
}

const isKept = (outcome: Outcome): boolean => ('archived' in outcome ? outcome.archived : !outcome.retry);

/** Pages that were read while archiving failed are read again, so that they get their originals. */
async function mendPages({ db, queue }: Context, sourceIds: string[]): Promise<void> {
  const where = { sourceId: { in: sourceIds }, archiveUid: null, pageCheckedAt: { not: null }, pageError: null };
  const articles = await db.article.findMany({ where, select: { id: true } });
  const jobs = articles.map(({ id }) => ({ articleId: id }));
  await queue.send(db, 'page', jobs, { once: true });
}

export async function recordSuccesses(context: Context, crawls: FinishedCrawl[]): Promise<void> {
  const { db } = context;
  const sourceIds = idsOf(crawls.map(({ source }) => source));
  const denylist = await loadDenylist(db);
  const lastWeek = await db.article.groupBy({
    by: 'sourceId',
    where: { sourceId: { in: sourceIds }, rankedAt: { gt: fromNow(-7 * DAY) } },
    _count: true,
  });
  const rows = [];
  for (const crawl of crawls) {
    const { source, reply, outcomes } = crawl;
    const url = await followMove(db, source, reply.url);
    // Without validators the next crawl reads everything again, which mends what could not be archived or stored.
    const isWhole = url !== null && outcomes.every(isKept);
    const earlierCursor = isService(source.format) ? source.etag : null;
    const posts = lastWeek.find(({ sourceId }) => sourceId === source.id)?._count ?? 0;
    rows.push({
      ...unchangedSince(source),
      url: url ?? source.url,
      title: !source.title && reply.content?.title ? titleToShow(reply.content.title, denylist) : null,
      etag: isWhole ? reply.etag : earlierCursor,
      last_modified: isWhole ? reply.lastModified : null,
      last_error: source.format === 'mailbox' ? await mailTrouble(db, crawl) : await cookieTrouble(db, source),
      next_crawl_at: fromNow(waitAfterSuccess(posts)),
    });
  }
  await execute(
    db,
    sql`UPDATE sources s SET title = coalesce(nullif(s.title, ''), crawl.title, s.title), etag = crawl.etag,
          last_modified = crawl.last_modified, last_error = crawl.last_error, failures = 0, failing_since = NULL,
          last_crawled_at = ${new Date()}, next_crawl_at = crawl.next_crawl_at
        FROM json_populate_recordset(NULL::sources, ${JSON.stringify(rows)}::json) crawl
        WHERE s.id = crawl.id AND s.removed_at IS NULL
          AND (s.url, s.format, s.selector, s.secret) IS NOT DISTINCT FROM (crawl.url, crawl.format, crawl.selector, crawl.secret)`,
  );
  await mendPages(context, sourceIds);
  await addToTally(db, 'crawls', 'ok', crawls.length);
}

export async function recordFailure(db: Db, source: Source, error: BroadsheetError): Promise<void> {
  const now = new Date();
  const backOff = fromNow(waitAfterFailure(source.failures + 1));
  const nextCrawlAt = error.retryAt && error.retryAt > backOff ? error.retryAt : backOff;
  await db.source.updateMany({
    where: { ...unchangedSince(source), removedAt: null },
    data: {
      failures: { increment: 1 },
      lastError: error.message,
      failingSince: source.failingSince ?? now,
      lastCrawledAt: now,
      nextCrawlAt,
    },
  });
  await addToTally(db, 'crawls', 'failed');
}
