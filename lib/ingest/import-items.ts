import { findErasedEntries } from '@/lib/archive/erased-entries';
import { keysOf } from '@/lib/articles/identity';
import { findKnownArticles } from '@/lib/articles/known-articles';
import type { ParserContext } from '@/lib/articles/parser';
import type { Source } from '@/lib/db/generated/client';
import { importSourceOf } from '@/lib/sources/manage-sources';
import type { Item } from '@/lib/sources/parse/item';
import { publisherNameOf } from '@/lib/sources/publishers';
import { type Arrival, ERASED, type Outcome } from './arrival';
import { ingest } from './ingest';
import { asWriterOf } from './ingest-entries';

export interface ImportItem {
  item: Item;
  publisher: string | null;
}

/** An imported article is its address: importing that again revises it. No two of `entries` may share one. */
export function importItems(
  context: ParserContext,
  entries: readonly ImportItem[],
  origin: 'import' | 'page' = 'import',
): Promise<Outcome[]> {
  const { db } = context;
  return asWriterOf(context, { id: '', format: 'import' }, async (held) => {
    const keyed = entries.map((entry) => ({ ...entry, keys: keysOf(entry.item) }));
    const stored = await findKnownArticles(db, {
      urlKey: { in: keyed.map(({ keys }) => keys.url) },
      source: { format: 'import' },
    });
    const erased = await findErasedEntries(db, 'import', { urls: keyed.map(({ keys }) => keys.url) });
    const owners = await db.source.findMany({ where: { id: { in: stored.map(({ sourceId }) => sourceId) } } });
    const byPublisher = new Map<string, Source>();
    const wasErased = ({ keys }: Pick<Arrival, 'keys'>): boolean => erased.some(({ urlKey }) => urlKey === keys.url);
    const arrivals: Arrival[] = [];
    // A refused record must not even bring back its publisher's name.
    for (const { item, keys, publisher } of keyed.filter((entry) => !wasErased(entry))) {
      const known = stored.find((article) => article.keys.url === keys.url) ?? null;
      const name = publisher || publisherNameOf(item.url);
      const source =
        owners.find(({ id }) => id === known?.sourceId) ?? byPublisher.get(name) ?? (await importSourceOf(db, name));
      if (!known) byPublisher.set(name, source);
      arrivals.push({ item, keys, source, origin, known });
    }
    const outcomes = await ingest(held, arrivals);
    return keyed.map((entry) => (wasErased(entry) ? ERASED : (outcomes.shift() as Outcome)));
  });
}
