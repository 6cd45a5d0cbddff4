import { omit } from 'es-toolkit';
import { modelsWithMembersValues } from '@/lib/capabilities/present-values';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { correctSpelling } from '@/lib/search/correct-spelling';
import { asOutsider } from '@/lib/trust/sanitize-content';
import { blocksOf, type Statement, type DocumentTable } from '@/lib/writing/document';
import { loadStatements, storeStatements, withRole } from '@/lib/writing/stored-statements';
import type { Answer, AnswerContext } from './answer';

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
  return Boolean(approved || modelsLookedAt) && (await modelsWithMembersValues(tx)).length > 0;
}

/** Keeps an answer for its permalink. */
export function saveAnswer(
  { transaction }: Context,
  answer: Answer,
  { userId, unconfirmed }: { userId: string | null; unconfirmed: Statement[] },
): Promise<void> {
  const { id, question, status, mode, withheld, expiresAt } = answer;
  const context = omit(answer.context, ['span']);
  return transaction(async (tx) => {
    const isVisitors = expiresAt !== null;
    const isPublic = isVisitors || !(await tellsOfMembersTable(tx, context));
    await tx.answer.createMany({
      data: { id, userId, question, status, mode, withheld, context, isPublic, expiresAt },
    });
    await storeStatements(tx, id, {
      statement: answer.sentences,
      nearest: answer.nearest.map((citation) => ({ text: citation.quote, citations: [citation] })),
      not_found: answer.notFound.map((part) => ({ text: asOutsider(part), citations: [] })),
      unconfirmed,
    });
  });
}

export async function findAnswer(db: Db, id: string): Promise<Answer | null> {
  const saved = await db.answer.findUnique({ where: { id } });
  if (!saved || (saved.expiresAt && saved.expiresAt <= new Date())) return null;
  const { question, status, mode, withheld, createdAt } = saved;
  const context = saved.context as AnswerContext;
  const stored = await loadStatements(db, [id]);
  const follows = await db.answer.findUnique({
    where: { id: context.after ?? '' },
    select: { id: true, question: true },
  });
  const answer: Answer = {
    id,
    question,
    status: status as Answer['status'],
    mode: mode as Answer['mode'],
    withheld,
    hasUnconfirmed: withRole(stored, 'unconfirmed').length > 0,
    sentences: withRole(stored, 'statement'),
    notFound: withRole(stored, 'not_found').map(({ text }) => text),
    nearest: withRole(stored, 'nearest').flatMap(({ citations }) => citations),
    follows: follows ?? undefined,
    about: await select(
      db,
      sql`SELECT id, kind, name FROM entities WHERE id = ANY(${context.entityIds ?? []}::text[]) AND name <> ''`,
    ),
    context,
    createdAt: createdAt.toISOString(),
    saved: true,
    expiresAt: saved.expiresAt?.toISOString() ?? null,
  };
  return status === 'not_covered' ? { ...answer, ...(await explainRefusal(db, answer)) } : answer;
}

/** Only for a page that a member has opened. A visitor's `db` has none. */
export async function unconfirmedOf(db: Db, id: string): Promise<Statement[]> {
  return withRole(await loadStatements(db, [id]), 'unconfirmed');
}

export async function tableOfAnswer(db: Db, id: string, number: number): Promise<DocumentTable> {
  const blocks = blocksOf((await findAnswer(db, id))?.sentences ?? []);
  const table = blocks.filter((block) => block.kind === 'table')[number - 1];
  if (!table) throw new BroadsheetError('not_found', 'There is no such answer, or it has no such table.');
  return table;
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
