import { isDeepStrictEqual } from 'node:util';
import { uniq } from 'es-toolkit';
import { articleColumns, revisionColumns } from '@/lib/articles/content-columns';
import type { KnownArticle } from '@/lib/articles/known-articles';
import { mayStateFacts } from '@/lib/capabilities/may-state-facts';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import { HOUR, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Prisma } from '@/lib/db/generated/client';
import { insertRows } from '@/lib/db/insert-rows';
import { lockShared } from '@/lib/db/locks';
import { execute } from '@/lib/db/sql';
import { FRONT_PAGE_HOURS } from '@/lib/headlines/rank';
import { PDF, shownUrlOf } from '@/lib/sources/parse/item';
import { loadDenylist, tierOf } from '@/lib/sources/trust-policy';
import { type Change, linkedDomainOf, type Outcome, selectorOf } from './arrival';
import { queuePages } from './queue-pages';
import { namedInErasures } from './refuse-erased';

const link = ({ archived }: Change) => ({
  archiveUid: archived?.archiveUid ?? null,
  sightingId: archived?.sightingId ?? null,
});

const itemColumns = ({ keys, content, archived }: Change) => ({
  urlKey: keys.url,
  guidKey: keys.guid,
  itemKeys: { ...keys, body: content.bodyKey, archived: archived !== null },
});

function addressColumns({ item, source }: Change): { url: string; fetchUrl: string | null } {
  const url = shownUrlOf(item, source.url);
  return { url, fetchUrl: url === item.url ? null : item.url };
}

const shown = (change: Change) => ({
  ...articleColumns(change.content, change.archived?.injectionFlags),
  archiveUid: link(change).archiveUid,
});

const earlier = (a: Date, b: Date): Date => (a < b ? a : b);

function newRevision(change: Change, id: string, isEdit: boolean): Prisma.RevisionCreateManyInput {
  const { articleId, origin, known, content } = change;
  return {
    id,
    articleId,
    origin,
    isEdit,
    number: (known?.current.number ?? 0) + 1,
    selector: selectorOf(change),
    ...link(change),
    ...revisionColumns(content),
  };
}

async function createArticles(tx: Db, changes: Change[]): Promise<void> {
  if (changes.length === 0) return;
  const now = new Date();
  const rows = changes.map((change) => {
    const { articleId: id, source, item, origin, content } = change;
    const revisionId = newId();
    const ownDate = origin === 'page' || item.contentType === PDF ? content.page.publishedAt : null;
    const publishedAt = item.publishedAt ?? ownDate ?? now;
    const rankedAt = item.firstAppearedAt
      ? earlier(item.firstAppearedAt, shift(publishedAt, -FRONT_PAGE_HOURS * HOUR))
      : publishedAt;
    const times = { publishedAt, firstSeenAt: now, rankedAt: earlier(rankedAt, now) };
    return {
      article: {
        id,
        sourceId: source.id,
        ...addressColumns(change),
        linkedDomain: linkedDomainOf(change),
        revisionId,
        ...itemColumns(change),
        ...shown(change),
        ...times,
      } satisfies Prisma.ArticleCreateManyInput,
      revision: newRevision(change, revisionId, false),
    };
  });
  const articles = rows.map(({ article }) => article);
  const revisions = rows.map(({ revision }) => revision);
  await execute(tx, insertRows('articles', articles));
  await execute(tx, insertRows('revisions', revisions));
}

/** A feed's date may creep forward with each reading, so only a person's import, or a first date, moves an article. */
async function redate(tx: Db, { articleId: id, item, origin, content }: Change, known: KnownArticle): Promise<void> {
  const firstDate =
    known.keys.date === null && known.current.origin === 'entry'
      ? (item.publishedAt ?? content.page.publishedAt)
      : null;
  const publishedAt = origin === 'import' ? item.publishedAt : firstDate;
  if (!publishedAt) return;
  const { firstSeenAt } = await tx.article.findUniqueOrThrow({ where: { id }, select: { firstSeenAt: true } });
  await tx.article.update({
    where: { id },
    data: { publishedAt, rankedAt: earlier(publishedAt, firstSeenAt) },
    select: { id: true },
  });
}

async function reviseArticle(tx: Db, { events }: Context, change: Change, known: KnownArticle): Promise<void> {
  const { origin, content, item, effect } = change;
  const update = (data: Prisma.ArticleUpdateManyMutationInput): Promise<unknown> =>
    tx.article.updateMany({ where: { id: known.id }, data });
  if (origin !== 'page')
    await update({
      ...itemColumns(change),
      ...((change.keys.url !== known.keys.url || item.shownUrl) && addressColumns(change)),
    });
  if (effect.churn) await update({ churn: effect.churn });
  if (effect.action !== 'revise') events.record(tx, [{ kind: 'article_changed', subjectId: known.id }]);
  if (effect.action === 'record') return;
  await redate(tx, change, known);
  // Its page is no longer where its text comes from.
  if (known.current.origin === 'page' && origin !== 'page')
    await update({ nextCheckAt: null, pageCheckedAt: null, pageError: null });
  if (effect.action !== 'revise') {
    // A link that stands is not given up for none.
    const kept = change.archived ? link(change) : { archiveUid: known.current.archiveUid };
    await tx.revision.updateMany({
      where: { id: known.current.id },
      data: { ...revisionColumns(content), ...kept, origin, selector: selectorOf(change) },
    });
    await update({ ...shown(change), archiveUid: kept.archiveUid });
    return;
  }
  const revisionId = newId();
  const now = new Date();
  const isEdit = effect.as !== 'text';
  const isNews = effect.as === 'news';
  await tx.revision.createMany({ data: newRevision(change, revisionId, isEdit) });
  await update({
    ...shown(change),
    revisionId,
    ...(isEdit && { editedAt: now }),
    ...(isNews && { rankedAt: now }),
  });
  events.record(tx, [{ kind: 'article_revised', subjectId: known.id, otherId: revisionId, code: effect.as }]);
  if (!isNews) return;
  await tx.articleMark.updateMany({ where: { articleId: known.id }, data: { read: false } });
  await tx.storyMark.updateMany({
    where: { story: { articles: { some: { id: known.id } } } },
    data: { read: false },
  });
}

/** Whether an admin changed whom we trust while these were being read. */
async function trustHasMoved(tx: Db, changes: Change[], denylist: string[]): Promise<boolean> {
  const sources = await tx.source.findMany({ where: { id: { in: uniq(changes.map(({ source }) => source.id)) } } });
  const tierNow = ({ source, item, origin }: Change): string =>
    tierOf(sources.find(({ id }) => id === source.id) ?? source, item.author, origin);
  return (
    changes.some((change) => tierNow(change) !== change.content.tier) ||
    !isDeepStrictEqual(denylist, await loadDenylist(tx))
  );
}

async function queueExtraction(tx: Db, { queue }: Context, changes: Change[]): Promise<void> {
  const unread = changes.filter(
    (change) =>
      change.effect.action !== 'record' &&
      change.content.textKey !== change.known?.current.textKey &&
      (change.source.format === 'catalogue' || mayStateFacts(change.content)),
  );
  await queue.send(
    tx,
    'extract',
    unread.map(({ articleId }) => ({ articleId })),
    { once: true },
  );
}

/** Stores the changes and queues what follows from them, all or nothing. */
export function saveChanges(context: Context, changes: Change[], denylist: string[]): Promise<Outcome[]> {
  return context.transaction(async (tx) => {
    await lockShared(tx, 'ingest');
    if ((await namedInErasures(tx, changes)).length > 0)
      throw new BroadsheetError('erased', 'It was erased meanwhile.');
    await createArticles(
      tx,
      changes.filter(({ known }) => !known),
    );
    for (const change of changes) if (change.known) await reviseArticle(tx, context, change, change.known);

    const articleIds = changes.map(({ articleId }) => articleId);
    await context.queue.send(tx, 'stories', [{ articleIds }]);
    await queuePages(tx, context, changes);
    await queueExtraction(tx, context, changes);
    if (await trustHasMoved(tx, changes, denylist)) await context.queue.send(tx, 'rebuild', [{ articleIds }]);
    return changes.map(({ known, articleId, archived }) => ({
      status: known ? 'existing' : 'created',
      articleId,
      archived: archived !== null,
    }));
  });
}
