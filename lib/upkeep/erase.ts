import { z } from 'zod';
import { RawArchive } from '@/lib/archive/raw-archive';
import { buryAddresses, buryOriginals, type Erasure } from '@/lib/archive/tombstones';
import { unique } from '@/lib/collections';
import type { Context } from '@/lib/context';
import type { Db } from '@/lib/db/client';
import { lock } from '@/lib/db/locks';
import { BroadsheetError } from '@/lib/errors';
import { removePassages } from '@/lib/search/index-passages';
import { forgetSource, getSource } from '@/lib/sources/manage-sources';
import { forgetRevisions } from './forget-revisions';

export const erasureRequest = z.object({
  reason: z.string('Say why, in `reason`.').trim().min(1, 'Say why it is being erased.').max(500),
});

async function withEverythingStill(tx: Db): Promise<void> {
  for (const name of ['ingest', 'index', 'proposals'] as const) await lock(tx, name);
}

/** Removes what an article derived from these originals: all of it, if its current text is among them. */
async function eraseDerived(tx: Db, articleId: string, archiveUids: string[] | 'all', erasure: Erasure): Promise<void> {
  const article = await tx.article.findUnique({
    where: { id: articleId },
    select: { urlKey: true, storyId: true, revisionId: true, revisions: { select: { id: true, archiveUid: true } } },
  });
  if (!article) return;
  const named = article.revisions.filter(
    ({ archiveUid }) => archiveUids === 'all' || archiveUids.includes(archiveUid ?? ''),
  );
  const whole = named.some(({ id }) => id === article.revisionId);
  await buryAddresses(tx, [article.urlKey], erasure);
  await forgetRevisions(
    tx,
    (whole ? article.revisions : named).map(({ id }) => id),
  );
  if (whole || (await tx.passage.count({ where: { articleId, revisionId: { in: named.map(({ id }) => id) } } })) > 0)
    await removePassages(tx, articleId);
  // The features were taken from its first text, and nothing needs them once its story is settled.
  await (whole
    ? tx.article.deleteMany({ where: { id: articleId } })
    : tx.$executeRaw`UPDATE articles SET story_features = NULL WHERE id = ${articleId}`);
}

const derivedFrom = async (db: Db, archiveUids: string[]): Promise<string[]> =>
  unique(
    (await db.revision.findMany({ where: { archiveUid: { in: archiveUids } }, select: { articleId: true } })).map(
      ({ articleId }) => articleId,
    ),
  );

/** An article to a transaction. The originals go in the last, so that a crash midway leaves the request to be made again. */
async function eraseOriginals(
  { transaction }: Context,
  archiveUids: string[],
  erasure: Erasure,
  articleId?: string,
): Promise<void> {
  for (let done = false; !done;) {
    done = await transaction(async (tx) => {
      await withEverythingStill(tx);
      const others = (await derivedFrom(tx, archiveUids)).filter((id) => id !== articleId);
      if (others[0]) await eraseDerived(tx, others[0], archiveUids, erasure);
      if (others.length > 1) return false;
      if (articleId) await eraseDerived(tx, articleId, 'all', erasure);
      await buryOriginals(tx, archiveUids, erasure);
      return true;
    });
  }
}

/** Repeating it changes nothing. */
export async function eraseOriginal(context: Context, archiveUid: string, erasure: Erasure): Promise<void> {
  if (!(await new RawArchive(context.db).getByUid(archiveUid)))
    throw new BroadsheetError('not_found', 'The archive has no original with that hash.');
  await eraseOriginals(context, [archiveUid], erasure);
}

async function originalsOf(db: Db, articleId: string): Promise<string[]> {
  const sighted = await db.sighting.findMany({
    where: { OR: [{ articleId }, { revisions: { some: { articleId } } }] },
    select: { archiveUid: true },
  });
  return unique(sighted.map(({ archiveUid }) => archiveUid));
}

/** How many other articles were made from the same originals, and so would be touched too. */
export async function countSharingArticles(db: Db, articleId: string): Promise<number> {
  return (await derivedFrom(db, await originalsOf(db, articleId))).filter((id) => id !== articleId).length;
}

/** The article, with every original that it ever had. */
export async function eraseArticle(context: Context, articleId: string, erasure: Erasure): Promise<void> {
  await eraseOriginals(context, await originalsOf(context.db, articleId), erasure, articleId);
}

/** Stops crawling the source, and erases all that it carried. If it is cut short, asking again finishes it. */
export async function eraseSource(context: Context, sourceId: string, erasure: Erasure): Promise<void> {
  const { db } = context;
  await db.source.update({ where: { id: (await getSource(db, sourceId)).id }, data: { paused: true } });
  for (;;) {
    const article = await db.article.findFirst({ where: { sourceId }, select: { id: true } });
    const stray = article
      ? null
      : await db.sighting.findFirst({ where: { sourceId, erasedAt: null }, select: { archiveUid: true } });
    if (article) await eraseArticle(context, article.id, erasure);
    else if (stray) await eraseOriginals(context, [stray.archiveUid], erasure);
    else return context.transaction((tx) => forgetSource(tx, sourceId));
  }
}
