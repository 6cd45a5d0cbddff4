import { RawArchive } from '@/lib/archive/raw-archive';
import { keysOf } from '@/lib/articles/identity';
import { findKnownArticles } from '@/lib/articles/known-articles';
import type { ParserContext } from '@/lib/articles/parser';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import type { Article, Source } from '@/lib/db/generated/client';
import type { Fetched } from '@/lib/fetch/create-fetcher';
import type { JobHandler } from '@/lib/queue/jobs';
import { originOf } from '@/lib/sources/address';
import { resolveLink } from '@/lib/sources/parse/resolve-link';
import { politeFetch } from '@/lib/sources/polite-fetch';
import { nextPageCheck } from '@/lib/sources/schedule';
import { cookieTrouble, secretHeaders } from '@/lib/sources/secrets';
import { decode } from '@/lib/text/decode';
import { isExternalTier } from '@/lib/trust/tiers';
import { ingest } from './ingest';
import { asWriterOf } from './as-writer-of';
import { itemOfPage } from './read-source';
import { unchangedSince } from './record-crawl';
import { refuseStub } from './refuse-stub';

const MOST_FORWARDS = 2;
const FORWARDING_BYTES = 20_000;

/** Where a small page sends a browser at once. */
function forwardsTo({ body, url }: Fetched): string | null {
  const html = body.length < FORWARDING_BYTES ? decode(body).replace(/<noscript>[^]*?<\/noscript>/gi, '') : '';
  const tag = html.match(/<meta\b[^<>]*>/gi)?.find((meta) => /http-equiv\s*=\s*["']?refresh/i.test(meta)) ?? '';
  const target = /content\s*=\s*["']\s*\d\s*[;,]\s*(?:url\s*=\s*)?['"]?([^"'>]+)/i.exec(tag)?.[1];
  const next = target ? resolveLink(target.trim().replaceAll('&amp;', '&'), url) : null;
  return next === url ? null : next;
}

async function fetchForwarded(
  context: ParserContext,
  source: Source,
  url: string,
  signal?: AbortSignal,
  forwards = 0,
): Promise<Fetched> {
  const reply = await politeFetch(context, url, {
    headers: secretHeaders(source, url),
    obeyRobots: true,
    signal,
    goesOn: forwards > 0,
  });
  const next = forwards < MOST_FORWARDS && forwardsTo(reply);
  return next ? fetchForwarded(context, source, next, signal, forwards + 1) : reply;
}

/** Its author may have been put on the roster since its page was queued. */
function holdsOwnPost({ source, tier, linkedDomain }: Article & { source: Source }): boolean {
  return source.kind === 'community' && !linkedDomain && !isExternalTier(tier);
}

async function readPage(
  context: ParserContext,
  article: Article & { source: Source },
  signal?: AbortSignal,
): Promise<void> {
  const url = article.fetchUrl ?? article.url;
  const reply = await fetchForwarded(context, article.source, url, signal);
  if (new URL(reply.url).pathname === '/' && new URL(url).pathname !== '/')
    throw new BroadsheetError('fetch_failed', "The address now leads to the site's home page.");
  const page = { ...itemOfPage(reply, url), shownUrl: article.url };
  const home = originOf(reply.url);
  await refuseStub(context, article, page, async () =>
    itemOfPage(await fetchForwarded(context, article.source, home, signal, MOST_FORWARDS), home),
  );
  await asWriterOf(context, [article.source], async (held) => {
    const [known] = await findKnownArticles(context.db, { id: article.id });
    const present = await context.db.article.findUnique({ where: { id: article.id }, include: { source: true } });
    if (!known || !present || holdsOwnPost(present)) return;
    const { title, author } = (await new RawArchive(context.db).latestSighting(article.id)) ?? article;
    const item = { ...page, title: title ?? '', author };
    const [outcome] = await ingest(held, [{ item, keys: keysOf(item), source: article.source, origin: 'page', known }]);
    if (outcome && 'reason' in outcome) throw new BroadsheetError('fetch_failed', outcome.reason);
  });
}

/** Reads an article's page: to replace a teaser, or to look for a silent edit. Gives the reason if it could not. */
export async function fetchPage(
  context: ParserContext,
  articleId: string,
  signal?: AbortSignal,
): Promise<string | null> {
  const article = await context.db.article.findUnique({ where: { id: articleId }, include: { source: true } });
  if (!article) return null;
  if (holdsOwnPost(article)) {
    await context.db.article.updateMany({ where: { id: articleId }, data: { nextCheckAt: null, pageError: null } });
    return null;
  }
  const pageError = await readPage(context, article, signal).then(
    () => null,
    (error: unknown) => {
      const nextCheck = nextPageCheck(article.firstSeenAt, new Date());
      const worthWaiting = isBroadsheetError(error) && error.retryAt && (nextCheck || error.code === 'rate_limited');
      if (!isBroadsheetError(error) || worthWaiting || signal?.aborted) throw error;
      return error.message;
    },
  );
  const now = new Date();
  await context.db.article.updateMany({
    where: { id: articleId },
    data: { pageError, pageCheckedAt: now, nextCheckAt: nextPageCheck(article.firstSeenAt, now) },
  });
  const { source } = article;
  if (secretHeaders(source, article.fetchUrl ?? article.url).cookie)
    await context.db.source.updateMany({
      where: { ...unchangedSince(source), failures: 0 },
      data: { lastError: await cookieTrouble(context.db, source) },
    });
  return pageError;
}

export const PAGE_JOB: JobHandler<'page', ParserContext> = {
  concurrency: 96,
  run: (context, [{ articleId }], signal) => fetchPage(context, articleId, signal),
};
