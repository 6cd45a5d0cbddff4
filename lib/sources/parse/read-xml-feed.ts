import { type AtomFeed, parseAtomFeed, parseRdfFeed, parseRssFeed, type RssFeed } from 'feedsmith';
import { type Body, type ParsedEntry, type FeedDocument, MAX_ENTRIES } from './entry';
import { type Lifted, liftContent } from './lift-content';

type TextOf = Lifted['textOf'];
type Links = AtomFeed.Link<string>[] | undefined;
type RssItem = RssFeed.Item<string> & { rdf?: { about?: string } };

const ROOT = /<(?:[\w-]+:)?(rss|feed|rdf)(?=[\s>])[^<>]{0,10000}>/i;
const ROOT_END = /<\/(?:[\w-]+:)?(?:rss|feed|rdf)\s*>/i;
const ENTRY_START = /(?=<(?:[\w-]{1,30}:)?(?:item|entry)[\s>])/i;
const ENTRY_END = /<\/(?:[\w-]+:)?(?:item|entry)\s*>/i;
/** Entries are read singly only in a damaged feed, at about a millisecond each. */
const MAX_SALVAGED = 1000;
const LIMIT = { maxItems: MAX_ENTRIES };

const html = (text: string | undefined): Body => ({ text, isHtml: true });
const ifAddress = (id: string | undefined): string | undefined => (/^https?:\/\//i.test(id ?? '') ? id : undefined);

function linkOf(links: Links, relation: string): string | undefined {
  const related = links?.filter(({ rel = 'alternate', href }) => href && rel.toLowerCase() === relation) ?? [];
  return (related.find(({ type = 'html' }) => type.includes('html')) ?? related[0])?.href;
}

function extensionSummaries({ media, itunes, dc }: Pick<RssItem, 'media' | 'itunes' | 'dc'>, textOf: TextOf): Body[] {
  const described = [media, media?.groups?.[0], media?.contents?.[0]].map((part) => part?.description?.value);
  return [dc?.descriptions?.[0], itunes?.summary, ...described].map((token) => html(textOf(token)));
}

function fromRss(item: RssItem, textOf: TextOf): ParsedEntry {
  const { guid, dc, atom } = item;
  return {
    links: [
      ...(dc?.relations ?? []).map(textOf),
      item.link,
      linkOf(atom?.links, 'alternate'),
      guid?.isPermaLink === false ? undefined : ifAddress(guid?.value ?? item.rdf?.about),
      item.enclosures?.[0]?.url,
    ],
    base: item.xml?.base,
    guid: guid?.value ?? item.rdf?.about,
    source: item.source,
    title: html(item.title ?? dc?.titles?.[0] ?? item.media?.title?.value ?? item.itunes?.title),
    authors: [
      dc?.creators?.[0],
      item.authors?.[0]?.name,
      atom?.authors?.[0]?.name,
      item.itunes?.author,
      item.authors?.[0]?.email,
    ],
    dates: [item.pubDate, atom?.published, item.dcterms?.issued?.[0], dc?.dates?.[0], atom?.updated],
    contents: [item.content?.encoded, atom?.content?.value].map((token) => html(textOf(token))),
    summaries: [
      html(textOf(item.description)),
      html(textOf(atom?.summary?.value)),
      ...extensionSummaries(item, textOf),
    ],
    comments: item.comments,
  };
}

function atomTitle(title: AtomFeed.Text | undefined): Body {
  return { text: title?.value, isHtml: !/^text(\/plain)?$/.test(title?.type ?? '') };
}

function fromAtom(entry: AtomFeed.Entry<string>, feed: AtomFeed.Feed<string>, textOf: TextOf): ParsedEntry {
  const body = (part: AtomFeed.Content | undefined): Body => {
    const text = textOf(part?.value);
    // The default type is text, but feeds that name none often hold markup.
    return { text, isHtml: part?.type ? part.type.includes('html') : /<\/\w+>|<br\b/i.test(text ?? '') };
  };
  const { links, dc } = entry;
  return {
    links: [
      ...(dc?.relations ?? []).map(textOf),
      linkOf(links, 'alternate'),
      ifAddress(entry.id),
      linkOf(links, 'enclosure'),
      entry.content?.src,
    ],
    base: entry.xml?.base,
    guid: entry.id,
    source: { title: atomTitle(entry.source?.title).text, url: linkOf(entry.source?.links, 'alternate') },
    title: atomTitle(entry.title),
    authors: [entry.authors?.[0]?.name, dc?.creators?.[0], feed.authors?.[0]?.name],
    dates: [entry.published, entry.updated, dc?.dates?.[0]],
    contents: [body(entry.content)],
    summaries: [body(entry.summary), ...extensionSummaries(entry, textOf)],
    comments: linkOf(
      links?.filter(({ type }) => type === 'text/html'),
      'replies',
    ),
  };
}

function readWhole(xml: string, format: string, textOf: TextOf): FeedDocument {
  if (format === 'feed') {
    const feed = parseAtomFeed(xml, LIMIT);
    const entries = feed.entries?.map((entry) => fromAtom(entry, feed, textOf)) ?? [];
    return { title: atomTitle(feed.title), link: linkOf(feed.links, 'alternate'), base: feed.xml?.base, entries };
  }
  const feed = format === 'rss' ? parseRssFeed(xml, LIMIT) : parseRdfFeed(xml, LIMIT);
  const entries = feed.items?.map((item) => fromRss(item, textOf)) ?? [];
  return { title: html(feed.title), link: feed.link, base: feed.xml?.base, entries };
}

/** Null if the text is not RSS, RDF or Atom. Throws if it is, and nothing in it can be read. */
export function readXmlFeed(source: string): FeedDocument | null {
  const { xml: lifted, textOf } = liftContent(source);
  const root = ROOT.exec(lifted);
  if (!root) return null;
  // The publisher's software may print warnings first, or wrap the feed in a bare page. A page that quotes one is a page.
  const before = lifted.slice(0, root.index).trimEnd();
  if (/<html[\s>]/i.test(before) && !/<body>$/i.test(before)) return null;
  const format = (root[1] ?? '').toLowerCase();
  const xml = lifted.slice(root.index);
  let failure: unknown;
  const attempt = (text: string): FeedDocument | null => {
    try {
      return readWhole(text, format, textOf);
    } catch (error) {
      failure ??= error;
      return null;
    }
  };

  const whole = attempt(xml);
  const [head = '', ...parts] = xml.split(ENTRY_START);
  if (whole && whole.entries.length >= Math.min(parts.length, MAX_SALVAGED)) return whole;

  // An unclosed tag swallows the entries after it, so each complete entry is read alone.
  const envelope = root[0] + { rss: '<channel>', rdf: '<channel><title>-</title></channel>', feed: '' }[format];
  const entries = parts.slice(0, MAX_SALVAGED).flatMap((part) => {
    const end = ENTRY_END.exec(part);
    return (end && attempt(envelope + part.slice(0, end.index) + end[0])?.entries) ?? [];
  });
  if (whole && whole.entries.length >= entries.length) return whole;
  const isEmptyButComplete = parts.length === 0 && ROOT_END.test(xml);
  if (entries.length === 0 && !isEmptyButComplete) throw failure;
  return { title: html(undefined), ...(whole ?? attempt(head)), entries };
}
