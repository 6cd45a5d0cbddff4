import { stripVTControlCharacters } from 'node:util';
import { withoutCredentials, withoutKeys } from '../address';
import { keysIn } from '../credentials';

/** One entry of a feed, listing or import, as it arrives. */
export interface Item {
  url: string;
  /** What to link to instead, where `url` was built from the source's own address. */
  shownUrl?: string;
  guid: string | null;
  /** Plain text, not yet sanitized. May be empty. */
  title: string;
  author: string | null;
  publishedAt: Date | null;
  /** The original: exactly the entry's content as UTF-8, or its title if it has no more. */
  content: Uint8Array;
  contentType: string;
  /** The entry carries only a summary, so its page is worth fetching. */
  isTeaser: boolean;
  commentsUrl?: string;
  votes?: number;
  /** The publisher that the entry claims to come from. Only an aggregator is believed. */
  via?: { name: string; url: string | null };
  /** For an aggregator's item whose author is its publisher: that one's site, or nothing. */
  publisherSite?: string;
  /** For a new version of something older, which is no news. */
  firstAppearedAt?: Date;
}

export function shownUrlOf({ url, shownUrl }: Item, sourceUrl: string): string {
  return withoutKeys(withoutCredentials(shownUrl ?? url), keysIn(sourceUrl));
}

export const PLAIN_TEXT = 'text/plain; charset=utf-8';
export const GITHUB_MARKDOWN = 'text/markdown; charset=utf-8; variant=GFM';
export const PDF = 'application/pdf';
export const MAIL = 'message/rfc822';
/** All that is fetched of a message that is too large. */
export const MAIL_HEADERS = 'text/rfc822-headers';
export const HTML = 'text/html; charset=utf-8';

/** Of a PDF or a message. */
export const MAX_DOCUMENT_BYTES = 50 * 2 ** 20;
export const MAX_TITLE_LENGTH = 500;
export const MAX_NAME_LENGTH = 200;

/** One line that Postgres will store: no control characters, no lone surrogates. */
export function cleanLine(text: string, maxLength: number): string {
  return stripVTControlCharacters(text.slice(0, 100 * maxLength))
    .replace(/[^\P{Cc}\s]|\ufeff/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, maxLength)
    .replace(/\p{Cs}/gu, '')
    .trim();
}
