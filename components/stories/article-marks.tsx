import type { ReactNode } from 'react';
import type { ArticleSummary } from '@/lib/articles/article-summary';

/** Short warnings about any of these articles. Their pages explain each. */
export function ArticleMarks({ articles }: { articles: readonly ArticleSummary[] }): ReactNode {
  const edited = articles.find(({ editedAt }) => editedAt);
  return (
    <>
      {edited && (
        <a href={`/articles/${edited.id}/changes`} className="chip hover:text-accent">
          {edited.watched ? 'Page changed' : 'Edited'}
        </a>
      )}
      {articles.some(({ injectionFlags }) => injectionFlags.length > 0) && (
        <span className="chip-warning">Tries to instruct AI</span>
      )}
      {articles.some(({ signals }) => signals.length > 0) && <span className="chip-warning">Looks like a pitch</span>}
    </>
  );
}
