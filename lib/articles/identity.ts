import { groupBy } from '@/lib/core/collections';
import { sha256 } from '@/lib/core/ids';
import { urlKeyOf } from '@/lib/sources/keys';
import type { Item } from '@/lib/sources/parse/item';
import { oneLine } from '@/lib/text/strings';

/** Hashes of an item's parts. They hold none of its words. */
export interface ItemKeys {
  url: string;
  guid: string | null;
  title: string;
  /** The archive uid of its content. */
  content: string;
  author: string;
  date: number | null;
}

const brief = (text: string): string => sha256(text).slice(0, 20);

export function keysOf(item: Item): ItemKeys {
  return {
    url: urlKeyOf(item.url),
    guid: item.guid ? brief(item.guid) : null,
    title: brief(oneLine(item.title)),
    content: sha256(item.content),
    author: brief(item.author ?? ''),
    date: item.publishedAt?.getTime() ?? null,
  };
}

type Part = keyof ItemKeys;

/**
 * Which parts must agree, surest first. No part is enough alone: feeds change GUIDs, give every entry the same
 * GUID or the same link, and correct headlines. An `alone` rule holds only where those parts tell the item from
 * every other in the reading, and one unmatched article has them.
 */
const RULES: { parts: Part[]; alone?: true }[] = [
  { parts: ['url', 'guid', 'title', 'date', 'content'] },
  { parts: ['url', 'guid', 'title', 'date'] },
  { parts: ['url', 'title', 'content'] },
  { parts: ['url', 'guid', 'title'], alone: true },
  { parts: ['url', 'guid'], alone: true },
  { parts: ['url', 'title'], alone: true },
  { parts: ['guid', 'title'], alone: true },
  { parts: ['url', 'content'], alone: true },
  { parts: ['guid', 'content', 'date'], alone: true },
  { parts: ['url', 'date'], alone: true },
];

/** For each item of one reading of a source, the article that it already is. No article is given twice. */
export function matchItems<Known extends { keys: ItemKeys }>(
  items: readonly ItemKeys[],
  known: readonly Known[],
): (Known | null)[] {
  const matches: (Known | null)[] = items.map(() => null);
  const free = new Set(known);
  for (const { parts, alone } of RULES) {
    const signature = (keys: ItemKeys): string => parts.map((part) => keys[part]).join(' ');
    const candidates = groupBy(free, ({ keys }) => signature(keys));
    for (const [key, group] of groupBy(items.entries(), ([, keys]) => signature(keys))) {
      const articles: Known[] = candidates.get(key) ?? [];
      // Lacking a GUID is no likeness.
      const saysNothing = group[0][1].guid === null && !parts.includes('url');
      if (alone && (group.length > 1 || articles.length > 1 || saysNothing)) continue;
      for (const [place, [index]] of group
        .filter(([item]) => !matches[item])
        .slice(0, articles.length)
        .entries()) {
        matches[index] = articles[place] as Known;
        free.delete(articles[place] as Known);
      }
    }
  }
  return matches;
}
