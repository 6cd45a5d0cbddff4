// Every kept document has its statements here, so erasure, the denylist and the visitors' views reach them in one place.
import { uniq } from 'es-toolkit';
import { summariesById } from '@/lib/articles/article-summary';
import { withPages } from '@/lib/articles/page-numbers';
import { storedRevisions } from '@/lib/articles/revision-texts';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { lockShared } from '@/lib/db/locks';
import { asSanitized } from '@/lib/trust/sanitize-content';
import { citedArticle } from './cite';
import type { Place, Statement } from './document';

/** A `statement` has passed. One that is `unconfirmed` is for members who ask for it, beside its nearest evidence. */
export type StatementRole = 'statement' | 'nearest' | 'not_found' | 'unconfirmed';

export type StatementsByRole = Partial<Record<StatementRole, Statement[]>>;

/** Leaves out any whose source was erased while it was being written. Call it in the transaction that stores the document. */
export async function storeStatements(tx: Db, answerId: string, byRole: StatementsByRole): Promise<void> {
  await lockShared(tx, 'ingest');
  const given = Object.entries(byRole).flatMap(([role, own]) => own.map((statement) => ({ ...statement, role })));
  const cited = given.flatMap(({ citations }) => citations.map(({ revisionId }) => revisionId));
  const stillStored = await storedRevisions(tx, cited);
  const kept = given
    .filter(({ citations }) => citations.every(({ revisionId }) => stillStored.has(revisionId)))
    .map((statement) => ({ ...statement, id: newId() }));
  await tx.answerSentence.createMany({
    data: kept.map(({ id, text, role, place, working }) => ({
      id,
      answerId,
      text,
      role,
      place: place && { ...place },
      working,
    })),
  });
  await tx.citation.createMany({
    data: kept.flatMap(({ id, citations }) =>
      citations.map(({ n, revisionId, quote }) => ({ sentenceId: id, n, revisionId, quote })),
    ),
  });
}

/** They keep the revisions that they cited, whatever has been edited since. */
export async function loadStatements(
  db: Db,
  answerIds: string[],
): Promise<(Statement & { answerId: string; role: StatementRole })[]> {
  const revision = { select: { articleId: true, archiveUid: true, title: true } };
  const rows = await db.answerSentence.findMany({
    where: { answerId: { in: answerIds } },
    include: { citations: { orderBy: { n: 'asc' }, include: { revision } } },
    orderBy: { id: 'asc' },
  });
  const cited = await withPages(
    db,
    rows.flatMap(({ citations }) => citations),
  );
  const articles = await summariesById(db, uniq(cited.map((citation) => citation.revision.articleId)));
  const citations = cited.flatMap(
    ({ sentenceId, n, revisionId, quote, page, revision: { articleId, archiveUid, title } }) => {
      const article = articles.get(articleId);
      if (!article) return [];
      const asCited = {
        archiveUid,
        title: asSanitized(title),
        revisionId,
        quote: asSanitized(quote),
        ...(page && { page }),
      };
      return {
        sentenceId,
        citation: { n, ...citedArticle(article), ...asCited, superseded: article.revisionId !== revisionId },
      };
    },
  );
  return rows.map(({ id, answerId, role, text, place, working }) => ({
    answerId,
    role: role as StatementRole,
    text: asSanitized(text),
    citations: citations.filter(({ sentenceId }) => sentenceId === id).map(({ citation }) => citation),
    ...(place !== null && { place: place as unknown as Place }),
    ...(working && { working }),
  }));
}

export function withRole(stored: Awaited<ReturnType<typeof loadStatements>>, wanted: StatementRole): Statement[] {
  return stored.flatMap(({ answerId: _, role, ...statement }) => (role === wanted ? [statement] : []));
}
