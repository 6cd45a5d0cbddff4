import type { ParserContext } from '@/lib/articles/parser';
import { getArticleSummary, readArticle } from '@/lib/articles/read-article';
import { BroadsheetError } from '@/lib/core/errors';
import { crawlSource } from './crawl-source';
import { fetchPage } from './fetch-page';

/** Reads an article again from where its text came, and says whether that made a revision. */
export async function checkForEdit(context: ParserContext, articleId: string): Promise<boolean> {
  const before = await readArticle(context.db, articleId);
  const origin = before.revisions.at(-1)?.origin;
  if (origin === 'entry' || origin === 'watch') await crawlSource(context, before.sourceId);
  else if (origin === 'import')
    throw new BroadsheetError('conflict', 'This text was imported. Import it again to revise it.');
  else {
    const failure = await fetchPage(context, articleId);
    if (failure) throw new BroadsheetError('fetch_failed', failure);
  }
  return (await getArticleSummary(context.db, articleId)).revisionId !== before.revisionId;
}
