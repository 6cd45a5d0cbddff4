import type { ReactNode } from 'react';
import type { ArticleSummary } from '@/lib/articles/article-summary';
import { bylineOf } from '@/lib/articles/byline';
import { LocalTime } from '../text/local-time';
import { OutsideLink } from '../text/outside-link';
import { RichText } from '../text/rich-text';
import { ArticleMarks } from './article-marks';

export function ReportList({ articles }: { articles: readonly ArticleSummary[] }): ReactNode {
  return (
    <ol className="divide-y">
      {articles.map((article) => (
        <li key={article.id} data-entry tabIndex={-1} className="space-y-1.5 py-4 first:pt-0">
          <p className="meta">
            <bdi className="font-medium text-ink">{bylineOf(article)}</bdi> · <LocalTime time={article.publishedAt} />
          </p>
          <h3 dir="auto" className="headline text-[1.375rem]">
            <a data-open href={`/articles/${article.id}`}>
              <RichText text={article.title} />
            </a>
          </h3>
          <p dir="auto" className="copy text-muted">
            <RichText text={article.excerpt} />
          </p>
          <p className="meta row">
            <OutsideLink url={article.url}>At the publisher</OutsideLink>
            <ArticleMarks articles={[article]} />
          </p>
        </li>
      ))}
    </ol>
  );
}
