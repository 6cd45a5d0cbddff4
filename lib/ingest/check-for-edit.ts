import type { ArticleSummary } from '@/lib/articles/article-summary';
import type { ParserContext } from '@/lib/articles/parser';
import { getArticleSummary, readArticle } from '@/lib/articles/read-article';
import { BroadsheetError } from '@/lib/core/errors';
import { getSource } from '@/lib/sources/manage-sources';
import { crawlItems } from './crawl-source';
import { fetchPage } from './fetch-page';

/** Reads an article again from where its text came, and says whether that made a revision. */
export async function checkForEdit(context: ParserContext, articleId: string): Promise<boolean> {
  const before = await readArticle(context.db, articleId);
  const origin = before.revisions.at(-1)?.origin;
  const isSavedLink = (await getSource(context.db, before.sourceId)).format === 'import';
  if ((origin === 'entry' && !isSavedLink) || origin === 'watch') await readAfresh(context, before);
  else if (origin === 'import')
    throw new BroadsheetError('conflict', 'This text was imported. Import it again to revise it.');
  else {
    const failure = await fetchPage(context, articleId);
    if (failure) throw new BroadsheetError('fetch_failed', failure);
  }
  return (await getArticleSummary(context.db, articleId)).revisionId !== before.revisionId;
}

/** Without the validators of the last reading, so that "unchanged" is what we saw and not what a cache said. */
async function readAfresh(context: ParserContext, { id, sourceId }: ArticleSummary): Promise<void> {
  // A mailbox keeps its place where a feed keeps its validators, and must not lose it.
  if ((await getSource(context.db, sourceId)).format === 'mailbox')
    throw new BroadsheetError('conflict', 'A message does not change once it is sent.');
  await context.db.source.updateMany({ where: { id: sourceId }, data: { etag: null, lastModified: null } });
  const outcomes = await crawlItems(context, sourceId);
  if (!outcomes.some((outcome) => 'articleId' in outcome && outcome.articleId === id))
    throw new BroadsheetError('conflict', 'Its feed no longer lists it, so there is nothing to compare it with.');
}
