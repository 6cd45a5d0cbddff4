import { isDeepStrictEqual } from 'node:util';
import { articleColumns, revisionColumns } from '@/lib/articles/content-columns';
import type { Content, Policy } from '@/lib/articles/derive-content';
import { PDF_LIMITS } from '@/lib/articles/extract/cut-to-length';
import { originalOf } from '@/lib/articles/original-of';
import type { ParserContext } from '@/lib/articles/parser';
import { isBroadsheetError } from '@/lib/core/errors';
import type { Article, Revision, Source } from '@/lib/db/generated/client';
import { withLease } from '@/lib/db/leases';
import { lock } from '@/lib/db/locks';
import { learnNamesFrom } from '@/lib/entities/record-mentions';
import { readAgain } from '@/lib/headlines/read-reports';
import { indexArticles, type IndexContext } from '@/lib/ingest/index-articles';
import { restoreOwnPost } from '@/lib/ingest/restore-own-post';
import type { JobHandler, Jobs } from '@/lib/queue/jobs';
import { PLAIN_TEXT } from '@/lib/sources/parse/item';
import { loadDenylist, tierOf } from '@/lib/sources/trust-policy';
import { sanitizeContent, type SanitizedText } from '@/lib/trust/sanitize-content';
import { DERIVATIONS } from './derivations';
import { followDenylist } from './follow-denylist';

export const ARTICLES_PER_JOB = 25;

interface Rederived {
  revision: Revision;
  content: Content;
  policy: Policy;
  originalFlags: string[];
}

function nullIfUnreadable(error: unknown): null {
  if (!isBroadsheetError(error)) throw error;
  return null;
}

/** From the archive. With no original to go back to, the stored text is sanitized again, which can only take away. */
async function rederive(
  { db, parser }: ParserContext,
  article: Article & { source: Source },
  revision: Revision,
  productNameDenylist: string[],
): Promise<Rederived> {
  const original = await originalOf(db, article.id, revision.id);
  const { origin } = revision;
  const author = original ? original.author : article.author;
  const policy = { tier: tierOf(article.source, author, origin), productNameDenylist };
  const stored = {
    content: Buffer.from(revision.text),
    contentType: PLAIN_TEXT,
    url: article.url,
    title: revision.title,
    author,
    origin,
    ...(revision.pageStarts.length > 0 && { limits: PDF_LIMITS }),
  };
  const reread = original && (await parser.run('deriveContent', original, policy).catch(nullIfUnreadable));
  // Only the original can tell these.
  const { isCut, pageStarts, textlessPages, textKey } = revision;
  const content = reread ?? {
    ...(await parser.run('deriveContent', stored, policy)),
    isCut,
    pageStarts,
    textlessPages,
    textKey,
  };
  return { revision, content, policy, originalFlags: original?.injectionFlags ?? [] };
}

async function rebuildArticle(context: ParserContext & IndexContext, id: string, denylist: string[]): Promise<void> {
  const article = await context.db.article.findUnique({ where: { id }, include: { source: true, revisions: true } });
  if (!article) return;
  const rederived: Rederived[] = [];
  for (const revision of article.revisions) rederived.push(await rederive(context, article, revision, denylist));

  await context.transaction(async (tx) => {
    await lock(tx, 'index');
    await lock(tx, 'proposals');
    for (const { revision, content, policy, originalFlags } of rederived) {
      // An article that was revised meanwhile already has the present trust.
      const columns = articleColumns(content, originalFlags);
      await tx.article.updateMany({ where: { id, revisionId: revision.id }, data: columns });
      if (revision.id === article.revisionId && !isDeepStrictEqual({ ...article, ...columns }, article))
        context.events.record(tx, [{ kind: 'article_changed', subjectId: id }]);
      const reading = revisionColumns(content);
      if (isDeepStrictEqual({ ...revision, ...reading }, revision)) continue;
      await tx.revision.updateMany({ where: { id: revision.id }, data: reading });
      const { title, text, blocks } = reading;
      if (isDeepStrictEqual([title, text, blocks], [revision.title, revision.text, revision.blocks])) continue;
      context.events.record(tx, [{ kind: 'article_rederived', subjectId: id }]);
      const clean = (words: string): SanitizedText => sanitizeContent(words, policy).sanitized;
      for (const derivation of DERIVATIONS)
        await derivation.rebuild(tx, context, { articleId: id, revisionId: revision.id, title, text, clean });
    }
  });
  await restoreOwnPost(context, article.source, id);
  await learnNamesFrom(context, [id]);
  await context.transaction(async (tx) => {
    await lock(tx, 'index');
    await readAgain(tx, [id]);
  });
  // This also mends an index that has fallen behind an unchanged text.
  await indexArticles(context, [id]);
}

/** Derives a few articles again under the present trust and denylist, and queues the next few. Ids and stories stay. */
export function rebuild(context: ParserContext & IndexContext, job: Jobs['rebuild']): Promise<void> {
  const { db, queue } = context;
  if ('namesAfter' in job) return followDenylist(context, job.namesAfter);
  // One at a time, so that a rebuild under an older denylist can never finish last.
  return withLease(context, ['rebuild'], async (held) => {
    const where =
      'articleIds' in job ? { id: { in: job.articleIds } } : { sourceId: job.sourceId, id: { gt: job.after ?? '' } };
    const take = 'articleIds' in job ? undefined : ARTICLES_PER_JOB;
    const articles = await db.article.findMany({ where, select: { id: true }, orderBy: { id: 'asc' }, take });
    const denylist = await loadDenylist(db);
    for (const { id } of articles) await rebuildArticle(held, id, denylist);
    if (articles.length === take) await queue.send(db, 'rebuild', [{ ...job, after: articles.at(-1)?.id }]);
  });
}

export const REBUILD_JOB: JobHandler<'rebuild', ParserContext & IndexContext> = {
  concurrency: 1,
  run: (context, [job]) => rebuild(context, job),
};
