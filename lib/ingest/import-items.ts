import { findErasedEntries } from '@/lib/archive/erased-entries';
import { keysOf } from '@/lib/articles/identity';
import { findKnownArticles } from '@/lib/articles/known-articles';
import type { ParserContext } from '@/lib/articles/parser';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import type { Source, Visibility } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import { importSourceOf } from '@/lib/sources/manage-sources';
import type { Item } from '@/lib/sources/parse/item';
import { publisherNameOf } from '@/lib/sources/publishers';
import { type Arrival, ERASED, type Outcome } from './arrival';
import { ingest } from './ingest';
import { asWriterOf } from './as-writer-of';
import { placeImport } from './place-import';

export interface ImportItem {
  item: Item;
  publisher: string | null;
  /** Without it, a new article is for members, and one that is already here keeps its own. */
  visibility?: Visibility;
  /** For a saved link: how many links to its site came before it. */
  place?: number;
}

function moveArticle({ transaction, events, queue }: Context, id: string, to: Source): Promise<void> {
  return transaction(async (tx) => {
    await lock(tx, 'index');
    await tx.article.updateMany({ where: { id }, data: { sourceId: to.id } });
    await queue.send(tx, 'visibility', [{}], { once: true });
    events.record(tx, [{ kind: 'source_changed', subjectId: to.id }]);
  });
}

/** The imported articles at these addresses, newest first, each with the source that owns it. */
async function findImported(db: Db, urlKeys: string[]) {
  const articles = await findKnownArticles(db, { urlKey: { in: urlKeys }, source: { format: 'import' } });
  const owners = await db.source.findMany({
    where: { id: { in: articles.map(({ sourceId }) => sourceId) } },
    include: { publisher: true },
  });
  return owners
    .flatMap((owner) =>
      articles
        .filter(({ sourceId }) => sourceId === owner.id)
        .map((known) => ({ known, owner, visibility: owner.visibility, origin: known.current.origin })),
    )
    .sort((a, b) => (a.known.id < b.known.id ? 1 : -1));
}

/** An imported article is its address and its visibility: importing that again revises it. No two of `entries` may share an address. */
export function importItems(
  context: ParserContext,
  entries: readonly ImportItem[],
  origin: 'import' | 'page' = 'import',
): Promise<Outcome[]> {
  const { db } = context;
  return asWriterOf(context, [{ id: '', format: 'import' }], async (held) => {
    const keyed = entries.map((entry) => ({ ...entry, keys: keysOf(entry.item) }));
    const urls = keyed.map(({ keys }) => keys.url);
    const stored = await findImported(db, urls);
    const erased = await findErasedEntries(db, 'import', { urls });
    const sources = new Map<string, Source>();
    async function sourceOf(publisher: string, visibility: Visibility): Promise<Source> {
      const key = `${visibility} ${publisher}`;
      const source = sources.get(key) ?? (await importSourceOf(db, publisher, visibility));
      sources.set(key, source);
      return source;
    }

    const wasErased = ({ keys }: Pick<Arrival, 'keys'>): boolean => erased.some(({ urlKey }) => urlKey === keys.url);
    const arrivals: Arrival[] = [];
    const alreadyHere = new Map<Item, Outcome>();
    for (const { item, keys, publisher, place, visibility: asked } of keyed) {
      const namesakes = stored.filter(({ known }) => known.keys.url === keys.url);
      const isLink = origin === 'import' && item.isTeaser;
      // A bare link has nothing to put in the place of a text.
      if (isLink && namesakes[0]) {
        alreadyHere.set(item, { status: 'existing', articleId: namesakes[0].known.id, archived: true });
        continue;
      }
      const { visibility, revises, closes } = placeImport({ visibility: asked, origin }, namesakes);
      // Before the new text is stored, so that it is never public for a moment.
      for (const { known, owner } of closes)
        await moveArticle(held, known.id, await sourceOf(owner.publisher.name, 'members'));
      // A refused record must not even bring back its publisher's name.
      if (wasErased({ keys })) continue;
      const name = revises?.owner.publisher.name ?? (publisher || publisherNameOf(item.url));
      const source = revises?.visibility === visibility ? revises.owner : await sourceOf(name, visibility);
      const known = revises?.known ?? null;
      // A link stands in for its page as a feed's teaser does.
      arrivals.push({ item, keys, source, origin: isLink ? 'entry' : origin, known, place, isByHand: true });
    }
    const outcomes = await ingest(held, arrivals);
    return keyed.map((entry) =>
      wasErased(entry) ? ERASED : (alreadyHere.get(entry.item) ?? (outcomes.shift() as Outcome)),
    );
  });
}
