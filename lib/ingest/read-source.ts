import type { ParserContext } from '@/lib/articles/parser';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import type { Source } from '@/lib/db/generated/client';
import type { Fetched } from '@/lib/fetch/create-fetcher';
import { originOf, publicAddress, withoutSecrets } from '@/lib/sources/address';
import { CATALOGUE } from '@/lib/sources/parse/catalogue/catalogue-text';
import { type Item, PDF } from '@/lib/sources/parse/item';
import { opensAsPdf } from '@/lib/sources/parse/opens-as-pdf';
import { politeFetch } from '@/lib/sources/polite-fetch';
import { secretHeaders } from '@/lib/sources/secrets';
import { isService, readService } from './read-service';

/** How many of the feeds that a page names are tried. */
const FEEDS_TRIED = 3;

type Target = Pick<Source, 'url' | 'format' | 'selector'> & Partial<Pick<Source, 'etag' | 'lastModified' | 'secret'>>;

export interface SourceReply {
  /** Where to read it next time. */
  url: string;
  etag: string | null;
  lastModified: string | null;
  /** Another batch waits after this one. */
  hasMore?: boolean;
  /** Null if it has not changed. */
  content: { title: string; items: Item[] } | null;
}

export function itemOfPage(reply: Fetched, url: string): Item {
  const isPdf = opensAsPdf(reply.body);
  const contentType = isPdf ? PDF : (reply.headers['content-type'] ?? 'text/html');
  if (!isPdf && !/html|^text\/(plain|markdown)/i.test(contentType))
    throw new BroadsheetError('invalid_input', 'That address gives a file, not a page.');
  return {
    url,
    guid: null,
    title: '',
    author: null,
    publishedAt: null,
    content: reply.body,
    contentType,
    isTeaser: false,
  };
}

const documentOf = ({ body, headers, url }: Fetched) => ({ body, contentType: headers['content-type'], url });

async function parse(
  { parser }: ParserContext,
  { url, format, selector }: Target,
  reply: Fetched,
): Promise<SourceReply['content']> {
  const shownUrl = originOf(url);
  if (format === 'page') return { title: '', items: [{ ...itemOfPage(reply, withoutSecrets(url)), shownUrl }] };
  if (format === 'catalogue') {
    const page = itemOfPage({ ...reply, headers: {} }, publicAddress(url));
    return { title: '', items: [{ ...page, shownUrl, title: 'A catalogue of AI models', contentType: CATALOGUE }] };
  }
  return format === 'listing'
    ? await parser.run('parseListing', { ...documentOf(reply), selector })
    : await parser.run('parseFeed', documentOf(reply));
}

async function followNamedFeed(
  context: ParserContext,
  target: Target,
  page: Fetched,
  failure: BroadsheetError,
  signal?: AbortSignal,
): Promise<SourceReply> {
  let last: unknown = failure;
  for (const url of (await context.parser.run('findFeeds', documentOf(page))).slice(0, FEEDS_TRIED)) {
    try {
      const secret = secretHeaders(target, url).cookie;
      return await readSource(context, { url, format: 'feed', selector: null, secret }, { signal, discover: false });
    } catch (error) {
      last = error;
    }
  }
  throw last;
}

/** Fetches and parses a source, and stores nothing. For a feed, a page that names one will do. */
export async function readSource(
  context: ParserContext,
  target: Target,
  { signal, discover = true }: { signal?: AbortSignal; discover?: boolean } = {},
): Promise<SourceReply> {
  if (isService(target.format)) {
    const { cursor = null, hasMore, ...content } = await readService(context, target, signal);
    return { url: target.url, etag: cursor, lastModified: null, hasMore, content };
  }
  const { etag = null, lastModified = null } = target;
  const headers = {
    ...secretHeaders(target, target.url),
    ...(etag && { 'if-none-match': etag }),
    ...(lastModified && { 'if-modified-since': lastModified }),
  };
  const reply = await politeFetch(context, target.url, {
    headers,
    signal,
    obeyRobots: target.format === 'listing' || target.format === 'page',
  });
  const url = reply.permanentUrl ?? target.url;
  // A 304 need not repeat the validators.
  if (reply.status === 304)
    return {
      url,
      etag: reply.headers.etag ?? etag,
      lastModified: reply.headers['last-modified'] ?? lastModified,
      content: null,
    };
  try {
    return {
      url,
      etag: reply.headers.etag ?? null,
      lastModified: reply.headers['last-modified'] ?? null,
      content: await parse(context, target, reply),
    };
  } catch (error) {
    if (discover && target.format === 'feed' && isBroadsheetError(error, 'not_a_feed'))
      return followNamedFeed(context, target, reply, error, signal);
    throw error;
  }
}
