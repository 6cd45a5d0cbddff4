import { BroadsheetError } from '@/lib/core/errors';
import { decode } from '@/lib/text/decode';
import { publicAddress } from '../address';
import { type FeedDocument, plainTitle, toItem } from './entry';
import type { Item } from './item';
import { readJsonFeed } from './read-json-feed';
import { readXmlFeed } from './read-xml-feed';
import { resolveLink } from './resolve-link';

export interface Download {
  body: Uint8Array;
  contentType?: string;
  url: string;
}

export interface ParsedFeed {
  /** Empty if the feed gives none. */
  title: string;
  siteUrl: string | null;
  items: Item[];
}

function readDocument(text: string, host: string): FeedDocument {
  const notAFeed = (what: string, cause?: unknown): BroadsheetError =>
    new BroadsheetError(
      'not_a_feed',
      `${host} sent ${what}. Check that the address is that of an RSS, Atom or JSON feed.`,
      { cause },
    );

  if (!text.trim()) throw notAFeed('an empty reply');
  const isJson = /^\s*[{[]/.test(text);
  let document: FeedDocument | null;
  try {
    document = isJson ? readJsonFeed(text) : readXmlFeed(text);
  } catch (cause) {
    throw notAFeed(
      isJson
        ? 'JSON that is damaged or is not a feed (a catalogue of models has a format of its own)'
        : 'a feed that is cut short or damaged',
      cause,
    );
  }
  if (document) return document;
  if (/<opml[\s>]/i.test(text)) throw notAFeed('an OPML list of feeds, which can be imported but not followed');
  throw notAFeed(
    /<(!doctype html|html|body)[\s>]/i.test(text) ? 'a web page, not a feed' : 'something other than a feed',
  );
}

/** Reads RSS, RDF, Atom or JSON Feed, going by the content and not by its declared type. */
export function parseFeed({ body, contentType, url }: Download): ParsedFeed {
  const document = readDocument(decode(body, contentType), URL.parse(url)?.host ?? 'The source');
  const base = resolveLink(document.base, url) ?? url;
  const link = resolveLink(document.link, base);
  // A private feed may name itself, secret and all, as its site.
  const siteUrl = link && publicAddress(link);
  const home = siteUrl ?? publicAddress(url);
  const items = document.entries.flatMap((entry) => toItem(entry, base, home) ?? []);
  return { title: plainTitle(document.title), siteUrl, items };
}
