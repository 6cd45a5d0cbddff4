import { decode } from '@/lib/text/decode';
import { siteOf } from '../address';
import type { Download } from './parse-feed';
import { baseOf, parseHtml } from './parse-html';
import { resolveLink } from './resolve-link';

const MAX_FEEDS = 10;
const FEED_TYPE = /^(application|text)\/((rss|atom|rdf)\+xml|feed\+json)\b/i;
// These types also serve sitemaps and APIs, so the link must look like a feed in some other way.
const VAGUE_TYPE = /^(application|text)\/(xml|json)\b/i;
const FEED_PATH = /\/(feed|rss|atom)(\.(xml|json|php))?\/?$|\.(rss|atom)$|\/(index|rss2|feeds?\/[\w-]+)\.xml$/i;

function isDeclaredFeed(link: Element): boolean {
  const [rel = '', type = '', title, href] = ['rel', 'type', 'title', 'href'].map((name) =>
    link.getAttribute(name)?.trim(),
  );
  if (!/\b(alternate|feed)\b/i.test(rel)) return false;
  return FEED_TYPE.test(type) || (VAGUE_TYPE.test(type) && /rss|atom|feed/i.test(`${title} ${href}`));
}

/** The feeds that a page names: those it declares, then those it links to on its own site, and comments last. */
export function findFeeds({ body, contentType, url }: Download): string[] {
  const document = parseHtml(decode(body, contentType));
  const base = baseOf(document, url);
  const located = (element: Element): { address: string; label: string }[] => {
    const address = resolveLink(element.getAttribute('href')?.replace(/^feed:(?=http|\/\/)/i, ''), base);
    return address ? [{ address, label: element.getAttribute('title') ?? '' }] : [];
  };
  const declared = [...document.querySelectorAll('link[href]')].filter(isDeclaredFeed).flatMap(located);
  const linked = [...document.querySelectorAll('a[href]')]
    .flatMap(located)
    .filter(({ address }) => FEED_PATH.test(new URL(address).pathname) && siteOf(address) === siteOf(url));
  const ranked = [...declared, ...linked]
    .map(({ address, label }) => ({ address, isComments: /\bcomments?\b/i.test(`${address} ${label}`) }))
    .sort((a, b) => Number(a.isComments) - Number(b.isComments));
  return [...new Set(ranked.map(({ address }) => address))].slice(0, MAX_FEEDS);
}
