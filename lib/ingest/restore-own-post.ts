import { RawArchive } from '@/lib/archive/raw-archive';
import { findKnownArticles, type KnownArticle } from '@/lib/articles/known-articles';
import type { ParserContext } from '@/lib/articles/parser';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import type { Source } from '@/lib/db/generated/client';
import type { Item } from '@/lib/sources/parse/item';
import type { Arrival } from './arrival';
import { standingOf } from './decide-arrival';
import { ingest } from './ingest';
import { asWriterOf } from './as-writer-of';

/** The entry that last came for an article, from the archive: its feed may have dropped it long ago. */
async function lastEntryOf(db: Db, { id, keys }: KnownArticle): Promise<Item | null> {
  const sighting = await db.sighting.findFirst({
    where: { articleId: id, archiveUid: keys.content, erasedAt: null },
    orderBy: { seenAt: 'desc' },
  });
  if (!sighting?.url || !sighting.contentType) return null;
  const original = await new RawArchive(db).getByUid(keys.content);
  if (!original?.content) return null;
  const { url: shownUrl } = await db.article.findUniqueOrThrow({ where: { id }, select: { url: true } });
  return {
    url: sighting.url,
    shownUrl,
    guid: null,
    title: sighting.title ?? '',
    author: sighting.author,
    publishedAt: sighting.publishedAt,
    content: original.content,
    contentType: sighting.contentType,
    isTeaser: false,
  };
}

/** A short post gives way to its page while its author is an outsider. Once they are trusted, this brings the post back. */
export async function restoreOwnPost(context: ParserContext, source: Source, articleId: string): Promise<void> {
  if (source.kind !== 'community') return;
  await asWriterOf(context, [source], async (held) => {
    const [known] = await findKnownArticles(context.db, { id: articleId });
    if (known?.current.origin !== 'page') return;
    const item = await lastEntryOf(context.db, known);
    if (!item) return;
    const arrival: Arrival = { item, keys: known.keys, source, origin: 'entry', known };
    if (standingOf(arrival) !== 'replaces') return;
    const [outcome] = await ingest(held, [arrival]);
    if (outcome && 'retry' in outcome) throw new BroadsheetError('unavailable', outcome.reason);
  });
}
