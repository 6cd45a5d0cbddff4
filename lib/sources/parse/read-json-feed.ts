import { parseJsonFeed } from 'feedsmith';
import { type ParsedEntry, type FeedDocument, MAX_ENTRIES } from './entry';

// feedsmith trims strings, and the archive needs content exactly, so it passes through as marked base64.
const GUARD = '\ufdd0';
const CONTENT_KEY = /^(content_html|content_text|summary)$/i;

function guard(key: string, value: unknown): unknown {
  return typeof value === 'string' && CONTENT_KEY.test(key) ? GUARD + Buffer.from(value).toString('base64') : value;
}

function unguard(value: string | undefined): string | undefined {
  return value?.startsWith(GUARD) ? Buffer.from(value.slice(1), 'base64').toString() : value;
}

/** Throws if the text is not a JSON Feed. */
export function readJsonFeed(source: string): FeedDocument {
  const feed = parseJsonFeed(JSON.parse(source, guard), { maxItems: MAX_ENTRIES });
  const entries = (feed.items ?? []).map((item): ParsedEntry => ({
    links: [
      item.url,
      item.external_url,
      /^https?:\/\//i.test(item.id ?? '') ? item.id : undefined,
      item.attachments?.[0]?.url,
    ],
    guid: item.id,
    title: { text: item.title, isHtml: false },
    authors: [item.authors?.[0]?.name, feed.authors?.[0]?.name],
    dates: [item.date_published, item.date_modified],
    contents: [
      { text: unguard(item.content_html), isHtml: true },
      { text: unguard(item.content_text), isHtml: false },
    ],
    summaries: [{ text: unguard(item.summary), isHtml: false }],
  }));
  return { title: { text: feed.title, isHtml: false }, link: feed.home_page_url, entries };
}
