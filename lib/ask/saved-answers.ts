import { omit, uniq } from 'es-toolkit';
import { summariesById } from '@/lib/articles/article-summary';
import { withPages } from '@/lib/articles/page-numbers';
import type { Context } from '@/lib/context/context';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { lockShared } from '@/lib/db/locks';
import { select, sql } from '@/lib/db/sql';
import { asSanitized } from '@/lib/trust/sanitize-content';
import { type Answer, type AnswerContext, citedArticle } from './answer';

/** Anyone can ask, so what visitors leave must not grow for ever. */
export const VISITOR_ANSWER_DAYS = 30;

/** The dates of the articles that this `db` had at a time. It is never stored, since members and visitors have their own. */
export async function spanOfArchive(db: Db, at: Date): Promise<AnswerContext['span']> {
  const { _min, _max } = await db.article.aggregate({
    where: { firstSeenAt: { lte: at } },
    _min: { rankedAt: true },
    _max: { rankedAt: true },
  });
  if (!_min.rankedAt || !_max.rankedAt) return undefined;
  return { from: _min.rankedAt.toISOString(), to: _max.rankedAt.toISOString() };
}

/** A member's answer from the table may count or name models as only members know them. */
async function tellsOfMembersTable(tx: Db, { approved, modelsLookedAt }: AnswerContext): Promise<boolean> {
  if (!approved && !modelsLookedAt) return false;
  const differing = await select(
    tx,
    sql`SELECT 1 AS found FROM proposals p JOIN entities m ON m.id = p.model_id
      WHERE p.present AND (NOT p.public_present OR m.name IS DISTINCT FROM m.public_name) LIMIT 1`,
  );
  return differing.length > 0;
}

/** Keeps an answer for its permalink, less any sentence whose source was erased while it was being written. */
export function saveAnswer({ transaction }: Context, answer: Answer, userId: string | null): Promise<void> {
  const { id, question, status, mode, withheld, expiresAt } = answer;
  const context = omit(answer.context, ['span']);
  return transaction(async (tx) => {
    await lockShared(tx, 'ingest');
    const cited = uniq(answer.sentences.flatMap(({ citations }) => citations.map(({ revisionId }) => revisionId)));
    const stillStored = new Set(
      (await tx.revision.findMany({ where: { id: { in: cited } }, select: { id: true } })).map(
        (revision) => revision.id,
      ),
    );
    const sentences = answer.sentences
      .filter(({ citations }) => citations.every(({ revisionId }) => stillStored.has(revisionId)))
      .map((sentence) => ({ ...sentence, id: newId() }));
    const isVisitors = expiresAt !== null;
    const isPublic = isVisitors || !(await tellsOfMembersTable(tx, context));
    await tx.answer.createMany({
      data: { id, userId, question, status, mode, withheld, context, isPublic, expiresAt },
    });
    await tx.answerSentence.createMany({
      data: sentences.map((sentence) => ({ id: sentence.id, answerId: id, text: sentence.text })),
    });
    await tx.citation.createMany({
      data: sentences.flatMap((sentence) =>
        sentence.citations.map(({ n, revisionId, quote }) => ({ sentenceId: sentence.id, n, revisionId, quote })),
      ),
    });
  });
}

/** It keeps the revisions that it cited, whatever has been edited since. */
export async function findAnswer(db: Db, id: string): Promise<Answer | null> {
  const revision = { select: { articleId: true, archiveUid: true, title: true } };
  const saved = await db.answer.findUnique({
    where: { id },
    include: {
      sentences: { orderBy: { id: 'asc' }, include: { citations: { orderBy: { n: 'asc' }, include: { revision } } } },
    },
  });
  if (!saved || (saved.expiresAt && saved.expiresAt <= new Date())) return null;
  const context = saved.context as AnswerContext;
  if (saved.status === 'not_covered') context.span = await spanOfArchive(db, saved.createdAt);
  const citedIds = saved.sentences.flatMap(({ citations }) => citations.map((citation) => citation.revision.articleId));
  const articles = await summariesById(db, uniq([...citedIds, ...(context.nearestIds ?? [])]));
  const sentences = saved.sentences.map(({ text, citations }) => ({
    text: asSanitized(text),
    citations: citations.flatMap(({ n, revisionId, quote, revision: { articleId, archiveUid, title } }) => {
      const article = articles.get(articleId);
      return article
        ? [
            {
              n,
              ...citedArticle(article),
              archiveUid,
              title: asSanitized(title),
              revisionId,
              quote: asSanitized(quote),
              superseded: article.revisionId !== revisionId,
            },
          ]
        : [];
    }),
  }));
  for (const sentence of sentences) sentence.citations = await withPages(db, sentence.citations);
  const nearest = (context.nearestIds ?? []).flatMap((articleId) => articles.get(articleId) ?? []).map(citedArticle);
  const { question, status, mode, withheld, createdAt } = saved;
  return {
    id,
    question,
    status: status as Answer['status'],
    mode: mode as Answer['mode'],
    withheld,
    sentences,
    nearest,
    about: context.entityIds?.length
      ? await select(
          db,
          sql`SELECT id, kind, name FROM entities WHERE id = ANY(${context.entityIds}::text[]) AND name <> ''`,
        )
      : [],
    context,
    createdAt: createdAt.toISOString(),
    saved: true,
    expiresAt: saved.expiresAt?.toISOString() ?? null,
  };
}

export function listOwnAnswers(
  db: Db,
  userId: string,
  { limit, offset }: { limit: number; offset: number },
): Promise<{ id: string; question: string; status: string; createdAt: Date }[]> {
  return db.answer.findMany({
    where: { userId },
    select: { id: true, question: true, status: true, createdAt: true },
    orderBy: { createdAt: 'desc' },
    take: limit,
    skip: offset,
  });
}

export async function forgetOwnAnswer(db: Db, userId: string, id: string): Promise<void> {
  await db.answer.deleteMany({ where: { id, userId } });
}
