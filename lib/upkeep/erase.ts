// An erasure is first ordered, by its tombstone, and then carried out in one transaction. So nobody reads a part of
// what goes, and a tombstone whose subject still stands is all that a restart or a restore needs to finish it.
import { chunk } from 'es-toolkit';
import { z } from 'zod';
import { buryEntries } from '@/lib/archive/erased-entries';
import { queueLogging } from '@/lib/archive/log/backlog';
import {
  buryOriginal,
  burySightings,
  erasedAmong,
  type Erasure,
  type ErasureOrder,
  raiseTombstones,
  unfinishedErasures,
} from '@/lib/archive/tombstones';
import type { Forgotten } from '@/lib/articles/derivation';
import { groupBy, idsOf } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { DAY } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { lock } from '@/lib/db/locks';
import { select, sql } from '@/lib/db/sql';
import { forgetSource, getSource } from '@/lib/sources/manage-sources';
import { noteErasures } from './backup/erasure-notes';
import { DERIVATIONS } from './derivations';

export const erasureRequest = z.object({
  reason: z.string('Say why, in `reason`.').trim().min(1, 'Say why it is being erased.').max(500),
});

/** Keeps a statement's list of ids well within what Prisma can bind. */
const IDS_AT_ONCE = 500;

async function holdStill(tx: Db): Promise<void> {
  for (const name of ['ingest', 'index', 'proposals'] as const) await lock(tx, name);
}

/** Their own, and any at their address that never became an article, such as a first version that could not be read. */
async function sightingsOf(tx: Db, articleIds: string[]): Promise<string[]> {
  const named = sql`ANY(${articleIds}::text[])`;
  return idsOf(
    await select(
      tx,
      sql`SELECT id FROM (
            SELECT id FROM sightings WHERE article_id = ${named}
            UNION SELECT sighting_id FROM revisions WHERE article_id = ${named} AND sighting_id IS NOT NULL
            UNION SELECT s.id FROM articles a JOIN sightings s ON s.source_id = a.source_id AND s.url_key = a.url_key
              WHERE a.id = ${named} AND NOT EXISTS (SELECT FROM articles WHERE id = s.article_id)
                AND NOT EXISTS (SELECT FROM articles other WHERE other.source_id = a.source_id
                  AND other.url_key = a.url_key AND NOT other.id = ${named})
          ) own WHERE NOT EXISTS (SELECT FROM revisions WHERE sighting_id = own.id AND NOT article_id = ${named})`,
    ),
  );
}

async function forget(tx: Db, context: Context, gone: Forgotten): Promise<void> {
  for (const derivation of DERIVATIONS) await derivation.forget(tx, context, gone);
  await tx.revision.deleteMany({ where: { id: { in: gone.revisionIds } } });
  if (!gone.whole)
    context.events.record(
      tx,
      gone.articleIds.map((subjectId) => ({ kind: 'article_rederived', subjectId })),
    );
}

async function eraseWhole(tx: Db, context: Context, articleIds: string[], erasure: Erasure): Promise<void> {
  await buryEntries(tx, articleIds, erasure);
  await burySightings(tx, await sightingsOf(tx, articleIds), erasure);
  const revisions = await tx.revision.findMany({ where: { articleId: { in: articleIds } }, select: { id: true } });
  await forget(tx, context, { articleIds, revisionIds: idsOf(revisions), whole: true });
  await tx.article.deleteMany({ where: { id: { in: articleIds } } });
  context.events.record(
    tx,
    articleIds.map((subjectId) => ({ kind: 'article_erased', subjectId })),
  );
}

async function takeArticles(tx: Db, context: Context, ids: string[], erasure: Erasure): Promise<void> {
  for (const some of chunk(ids, IDS_AT_ONCE)) {
    const standing = await tx.article.findMany({ where: { id: { in: some } }, select: { id: true } });
    if (standing.length > 0) await eraseWhole(tx, context, idsOf(standing), erasure);
  }
}

async function takeOriginal(tx: Db, context: Context, archiveUid: string, erasure: Erasure): Promise<void> {
  const holders = await tx.article.findMany({
    where: { revisions: { some: { archiveUid } } },
    select: { id: true, revisionId: true, revisions: { where: { archiveUid }, select: { id: true } } },
  });
  for (const { id, revisionId, revisions } of holders)
    await (idsOf(revisions).includes(revisionId)
      ? eraseWhole(tx, context, [id], erasure)
      : forget(tx, context, { articleIds: [id], revisionIds: idsOf(revisions), whole: false }));
  await buryOriginal(tx, archiveUid, erasure);
}

async function takeSource(tx: Db, context: Context, sourceId: string, erasure: Erasure): Promise<void> {
  const articles = await tx.article.findMany({ where: { sourceId }, select: { id: true } });
  await takeArticles(tx, context, idsOf(articles), erasure);
  // An import that has moved to its publisher's other source keeps the sightings that it had here.
  const strays = await tx.sighting.findMany({
    where: { sourceId, erasedAt: null, revisions: { none: {} } },
    select: { id: true },
  });
  for (const some of chunk(idsOf(strays), IDS_AT_ONCE)) await burySightings(tx, some, erasure);
  await forgetSource(tx, sourceId);
}

async function carryOut(tx: Db, context: Context, orders: ErasureOrder[]): Promise<void> {
  for (const alike of groupBy(orders, ({ userId, reason }) => `${userId} ${reason}`).values()) {
    const [first] = alike;
    if (!first) continue;
    const erasure = { userId: first.userId, reason: first.reason };
    const named = (kind: ErasureOrder['kind']): string[] =>
      alike.filter((order) => order.kind === kind).map(({ hash }) => hash);
    for (const uid of named('content')) await takeOriginal(tx, context, uid, erasure);
    await takeArticles(tx, context, named('article'), erasure);
    for (const id of named('source')) await takeSource(tx, context, id, erasure);
  }
}

/** Carries out every erasure that was ordered and has not happened. */
export async function finishErasures(context: Context): Promise<void> {
  if ((await unfinishedErasures(context.db)).length === 0) return;
  await context.transaction(async (tx) => {
    await holdStill(tx);
    await carryOut(tx, context, await unfinishedErasures(tx));
  }, DAY);
  await queueLogging(context);
}

async function orderArticle(tx: Db, id: string, erasure: Erasure): Promise<void> {
  const isKnown = (await tx.article.count({ where: { id } })) + (await erasedAmong(tx, ['article'], [id])).size > 0;
  if (!isKnown) throw new BroadsheetError('not_found', 'There is no article with that id.');
  await buryEntries(tx, [id], erasure);
}

async function orderOriginal(tx: Db, archiveUid: string, erasure: Erasure): Promise<void> {
  if ((await tx.sighting.count({ where: { archiveUid } })) === 0)
    throw new BroadsheetError('not_found', 'The archive has no original with that hash.');
  await raiseTombstones(tx, 'content', [archiveUid], erasure);
  // A backup may know an article only by an earlier text, so one that goes with its current original is named too.
  await buryEntries(tx, idsOf(await tx.article.findMany({ where: { archiveUid }, select: { id: true } })), erasure);
}

async function orderSource(tx: Db, id: string, erasure: Erasure): Promise<void> {
  await getSource(tx, id);
  await raiseTombstones(tx, 'source', [id], erasure);
  await tx.source.updateMany({ where: { id, paused: false }, data: { paused: true } });
}

function eraser(order: (tx: Db, id: string, erasure: Erasure) => Promise<void>) {
  return async (context: Context, id: string, erasure: Erasure): Promise<void> => {
    await context.transaction(async (tx) => {
      await holdStill(tx);
      await order(tx, id, erasure);
    });
    // Noted before it happens, so that no crash leaves an erasure that a restore would undo.
    await noteErasures(context);
    await finishErasures(context);
    await noteErasures(context);
  };
}

/** The article, with every revision and every sighting of it. Bytes that another article holds stay with that one. */
export const eraseArticle = eraser(orderArticle);

/** These bytes, from every holder. An article whose current text they are goes whole; any other loses those revisions. */
export const eraseOriginal = eraser(orderOriginal);

/** Stops crawling the source, and erases its articles and its sightings. Other sources lose nothing. */
export const eraseSource = eraser(orderSource);

function withBackups(erase: typeof eraseArticle) {
  return async (context: Context, id: string, erasure: Erasure & { userId: string }): Promise<void> => {
    await erase(context, id, erasure);
    await context.queue.send(context.db, 'upkeep', [{ task: 'backup' }], { once: true });
  };
}

/** A person's erasure, which also sets off the rewriting of the daily backups. */
export const ERASERS = {
  original: withBackups(eraseOriginal),
  article: withBackups(eraseArticle),
  source: withBackups(eraseSource),
};

export type Erasable = keyof typeof ERASERS;
