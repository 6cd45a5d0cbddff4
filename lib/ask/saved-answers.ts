import { omit, uniq } from 'es-toolkit';
import { summariesById } from '@/lib/articles/article-summary';
import { withPages } from '@/lib/articles/page-numbers';
import type { Context } from '@/lib/context/context';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { lockShared } from '@/lib/db/locks';
import { select, sql } from '@/lib/db/sql';
import { correctSpelling } from '@/lib/search/correct-spelling';
import { asSanitized } from '@/lib/trust/sanitize-content';
import { type Answer, type AnswerContext, citedArticle } from './answer';

/** Anyone can ask, so what visitors leave must not grow for ever. */
export const VISITOR_ANSWER_DAYS = 30;

/** The dates of the articles that this `db` had at a time. */
async function spanOfArchive(db: Db, at: Date): Promise<AnswerContext['span']> {
  const { _min, _max } = await db.article.aggregate({
    where: { firstSeenAt: { lte: at } },
    _min: { rankedAt: true },
    _max: { rankedAt: true },
  });
  if (!_min.rankedAt || !_max.rankedAt) return undefined;
  return { from: _min.rankedAt.toISOString(), to: _max.rankedAt.toISOString() };
}

/** What a refusal says of the archive. It is never stored, since members and visitors each have their own. */
export async function explainRefusal(db: Db, answer: Answer): Promise<Pick<Answer, 'context' | 'didYouMean'>> {
  const corrected = await correctSpelling(db, answer.question);
  return {
    context: { ...answer.context, span: await spanOfArchive(db, new Date(answer.createdAt)) },
    didYouMean: corrected === answer.question ? undefined : corrected,
  };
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
    const given = [
      ...answer.sentences.map((sentence) => ({ ...sentence, role: 'statement' })),
      ...answer.nearest.map((citation) => ({ text: citation.quote, citations: [citation], role: 'nearest' })),
    ];
    const cited = uniq(given.flatMap(({ citations }) => citations.map(({ revisionId }) => revisionId)));
    const stillStored = new Set(
      (await tx.revision.findMany({ where: { id: { in: cited } }, select: { id: true } })).map(
        (revision) => revision.id,
      ),
    );
    const sentences = given
      .filter(({ citations }) => citations.every(({ revisionId }) => stillStored.has(revisionId)))
      .map((sentence) => ({ ...sentence, id: newId() }));
    const isVisitors = expiresAt !== null;
    const isPublic = isVisitors || !(await tellsOfMembersTable(tx, context));
    await tx.answer.createMany({
      data: { id, userId, question, status, mode, withheld, context, isPublic, expiresAt },
    });
    await tx.answerSentence.createMany({
      data: sentences.map(({ text, role, id: own }) => ({ id: own, answerId: id, text, role })),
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
  const citedIds = saved.sentences.flatMap(({ citations }) => citations.map((citation) => citation.revision.articleId));
  const articles = await summariesById(db, uniq(citedIds));
  const sentences = saved.sentences.map(({ text, role, citations }) => ({
    role,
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
  const withRole = (wanted: string) =>
    sentences.flatMap(({ role, ...sentence }) => (role === wanted ? [sentence] : []));
  const follows =
    context.after &&
    (await db.answer.findUnique({ where: { id: context.after }, select: { id: true, question: true } }));
  const { question, status, mode, withheld, createdAt } = saved;
  const answer: Answer = {
    id,
    question,
    status: status as Answer['status'],
    mode: mode as Answer['mode'],
    withheld,
    sentences: withRole('statement'),
    nearest: withRole('nearest').flatMap(({ citations }) => citations),
    follows: follows || undefined,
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
  return status === 'not_covered' ? { ...answer, ...(await explainRefusal(db, answer)) } : answer;
}

export function listOwnAnswers(
  db: Db,
  userId: string,
  { limit, offset }: { limit: number; offset: number },
): Promise<{ id: string; question: string; follows: string | null; status: string; createdAt: Date }[]> {
  return select(
    db,
    sql`SELECT id, question, (SELECT question FROM answers WHERE id = own.context ->> 'after') AS follows, status,
        created_at AS "createdAt"
      FROM answers own WHERE user_id = ${userId} ORDER BY created_at DESC LIMIT ${limit} OFFSET ${offset}`,
  );
}

export async function forgetOwnAnswer(db: Db, userId: string, id: string): Promise<void> {
  await db.answer.deleteMany({ where: { id, userId } });
}
