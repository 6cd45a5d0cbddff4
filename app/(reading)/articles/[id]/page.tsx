import { ArticleBody } from '@/components/articles/article-body';
import { Warnings } from '@/components/articles/article-warnings';
import { VisitorView } from '@/components/articles/visitor-view';
import { Sheet } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import { OutsideLink } from '@/components/text/outside-link';
import { bylineOf } from '@/lib/articles/byline';
import { readArticle } from '@/lib/articles/read-article';
import { page } from '@/lib/web/page';

export default page('anyone', async ({ runtime: { db }, person, params, query }) => {
  const article = await readArticle(db, params.id, query.revision);
  const { id, shown } = article;
  const byline = (
    <p className="meta row">
      <span>
        {article.author && `${article.author} · `}
        <LocalTime time={article.publishedAt} />
      </span>
      <OutsideLink url={article.url}>At the publisher</OutsideLink>
      {article.storyId && (
        <a className="link" href={`/stories/${article.storyId}`}>
          The whole story
        </a>
      )}
      {shown.archiveUid ? (
        <a className="link" href={`/archive/${shown.archiveUid}`}>
          View original
        </a>
      ) : (
        <span className="chip-warning">No original yet</span>
      )}
      {article.editedAt && (
        <a className="link text-accent" href={`/articles/${id}/changes`}>
          Edited <LocalTime time={article.editedAt} show="day" />: see what changed
        </a>
      )}
    </p>
  );
  return (
    <Sheet
      title={shown.title}
      kicker={`${bylineOf(article)}${article.sample ? ' · invented sample' : ''}`}
      intro={byline}
    >
      <div className="space-y-6 border-t pt-6">
        {shown.id !== article.revisionId && (
          <p className="notice">
            This is the text as it was when it was cited.{' '}
            <a className="link" href={`/articles/${id}`}>
              Read the current text
            </a>
            .
          </p>
        )}
        <Warnings codes={[...article.injectionFlags, ...article.signals]} />
        {person || article.sample ? (
          <ArticleBody
            blocks={shown.blocks}
            quote={query.quote}
            linksHref={person ? `/api/v1/articles/${id}/links?revision=${shown.id}` : undefined}
          />
        ) : (
          <VisitorView article={article} quote={query.quote} />
        )}
      </div>
    </Sheet>
  );
});
