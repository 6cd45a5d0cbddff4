import { decodeHTMLStrict } from 'entities';
import { parseDate } from '@/lib/text/parse-date';
import { MAX_ADDRESS_LENGTH, withoutTracking } from '../address';
import { firstAppeared, pointsOf, redditLinkOf } from './feed-habits';
import { cleanLine, HTML, type Item, MAX_NAME_LENGTH, MAX_TITLE_LENGTH, PLAIN_TEXT } from './item';
import { resolveLink } from './resolve-link';

type Candidates = (string | undefined)[];

export interface Body {
  text: string | undefined;
  isHtml: boolean;
}

/** What an entry of any format offers. Each list is in order of preference. */
export interface ParsedEntry {
  links: Candidates;
  base?: string;
  guid?: string;
  title: Body;
  authors: Candidates;
  dates: Candidates;
  contents: Body[];
  summaries: Body[];
  comments?: string;
  source?: { title?: string; url?: string };
}

export interface FeedDocument {
  title: Body;
  link?: string;
  base?: string;
  entries: ParsedEntry[];
}

/** Entries after this many are not read. */
export const MAX_ENTRIES = 10_000;

// Many feeds put whole posts in the summary, and many put an excerpt in the content. Blog software cuts
// excerpts at 55 to 100 words and abstracts run to about 250, so these lengths in characters lie just above.
const WHOLE_SUMMARY_LENGTH = 2000;
const WHOLE_CONTENT_LENGTH = 400;
const CUT_SHORT = /(…|\.\.\.)\]?$|\b(read more|read the (full|rest)|continue reading|keep reading)\b|\[(…|\.\.\.)\]/i;

// Only tags that publishers really put in titles, since a title may well be about <think> or <T>.
const TITLE_TAG =
  /<\/?(a|abbr|b|br|cite|code|del|div|em|font|h\d|i|img|mark|p|s|small|span|strong|su[bp]|tt|u)(\s[^<>]*)?\/?>/gi;

export function plainTitle({ text = '', isHtml }: Body): string {
  const hasMarkup = isHtml && /<\/\w+>|<(br|img)\b/i.test(text);
  const bare = hasMarkup ? text.replace(TITLE_TAG, (_, name: string) => (/^(br|p|div)$/i.test(name) ? ' ' : '')) : text;
  // Publishers escape titles once too often, whatever type they declare.
  return cleanLine(decodeHTMLStrict(bare.replace(/^<!\[CDATA\[(.*)\]\]>$/s, '$1')), MAX_TITLE_LENGTH);
}

function isTeaser(text: string, wholeLength: number): boolean {
  const words = decodeHTMLStrict(text.replace(/<[^<>]*>/g, ' '))
    .replace(/\s+/g, ' ')
    .trim();
  return words.length < wholeLength || CUT_SHORT.test(words.slice(-150));
}

function firstOf<T>(candidates: Candidates, read: (candidate: string) => T | null): T | null {
  for (const candidate of candidates) {
    const value = candidate && read(candidate);
    if (value) return value;
  }
  return null;
}

export function linkOf(entry: ParsedEntry, feedBase: string): string | null {
  const base = resolveLink(entry.base, feedBase) ?? feedBase;
  return firstOf(entry.links, (candidate) => resolveLink(candidate, base));
}

/** Null for an entry with nothing in it. `home` stands in for a missing link. */
export function toItem(entry: ParsedEntry, feedBase: string, home: string): Item | null {
  const base = resolveLink(entry.base, feedBase) ?? feedBase;
  const link = linkOf(entry, feedBase);
  const title = plainTitle(entry.title);
  const hasText = ({ text }: Body): boolean => Boolean(text?.trim());
  const content = entry.contents.find(hasText);
  const { text = '', isHtml } = content ?? entry.summaries.find(hasText) ?? { text: title, isHtml: false };
  if (!link && !text) return null;
  const firstAppearedAt = firstAppeared(text);
  const linked = link && resolveLink(redditLinkOf(text, link) ?? undefined, base);
  const commentsUrl = linked ? link : resolveLink(entry.comments, base);
  const votes = pointsOf(text);
  const sourceName = cleanLine(plainTitle({ text: entry.source?.title, isHtml: false }), MAX_NAME_LENGTH);
  return {
    url: withoutTracking(linked ?? link ?? home),
    guid: cleanLine(entry.guid ?? '', MAX_ADDRESS_LENGTH) || null,
    title,
    author: firstOf(entry.authors, (name) => cleanLine(plainTitle({ text: name, isHtml: true }), MAX_NAME_LENGTH)),
    publishedAt: firstOf(entry.dates, parseDate),
    content: new TextEncoder().encode(text),
    contentType: isHtml ? HTML : PLAIN_TEXT,
    isTeaser:
      linked !== null || (link !== null && isTeaser(text, content ? WHOLE_CONTENT_LENGTH : WHOLE_SUMMARY_LENGTH)),
    ...(votes !== undefined && { votes }),
    ...(firstAppearedAt && { firstAppearedAt }),
    ...(sourceName && { via: { name: sourceName, url: resolveLink(entry.source?.url, base) } }),
    ...(commentsUrl && { commentsUrl }),
  };
}
