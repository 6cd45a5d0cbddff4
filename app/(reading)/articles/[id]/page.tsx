import { checkNow, erase, readPaper } from '@/app/(desk)/archive/actions';
import { propose } from '@/app/(desk)/review/actions';
import { EraseForm } from '@/components/archive/erase-form';
import { ArticleBody } from '@/components/articles/article-body';
import { Warnings } from '@/components/articles/article-warnings';
import { AskAboutArticle } from '@/components/articles/ask-about-article';
import { Thread } from '@/components/articles/thread';
import { VisitorView } from '@/components/articles/visitor-view';
import { ActionForm } from '@/components/forms/action-form';
import { Sheet } from '@/components/frame/sheet';
import { ProposeForm } from '@/components/review/propose-form';
import { LocalTime } from '@/components/text/local-time';
import { PublishersLink } from '@/components/text/outside-link';
import { RichText } from '@/components/text/rich-text';
import { rangesOfQuote } from '@/components/text/segments';
import { bylineOf } from '@/lib/articles/byline';
import { readArticle } from '@/lib/articles/read-article';
import { readThread } from '@/lib/articles/read-thread';
import { quoteForVisitor } from '@/lib/articles/visitors-share';
import { hasRole } from '@/lib/auth/roles';
import { unlessFull } from '@/lib/db/disk-room';
import { hurryPage } from '@/lib/queue/job-table';
import { markStories } from '@/lib/reading/marks';
import { arxivPaperOf } from '@/lib/sources/parse/feed-habits';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { previewErasure } from '@/lib/upkeep/preview-erasure';
import { page } from '@/lib/web/page';
import { callerAddress } from '@/lib/web/session';

export default page('anyone', async ({ runtime, person, params, query }) => {
  const { db } = runtime;
  const article = await readArticle(db, params.id, query.revision);
  const { id, shown } = article;
  if (person && article.revisions.at(-1)?.origin === 'entry') await unlessFull(runtime, () => hurryPage(db, id));
  const { storyId } = article;
  if (person && storyId) await unlessFull(runtime, () => markStories(db, person.id, [storyId], { read: true }));
  const thread = person && shown.id === article.revisionId && !query.quote ? await readThread(db, article) : [];
  const byline = (
    <p className="meta row">
      <span>
        {article.author && !article.inThread && `${withoutMarkers(article.author)} · `}
        <LocalTime time={article.publishedAt} />
      </span>
      <PublishersLink url={article.url} />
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
      heading={<RichText text={shown.title} marks={rangesOfQuote(shown.title, query.quote)} />}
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
        {article.notices.map((notice) => (
          <p key={notice} className="notice">
            {notice}
          </p>
        ))}
        {(person || article.sample) && <AskAboutArticle articleId={id} />}
        <Warnings codes={[...article.injectionFlags, ...article.signals]} />
        {thread.length > 1 ? (
          <Thread posts={thread} currentId={id} />
        ) : person || article.sample ? (
          <ArticleBody
            blocks={shown.blocks}
            quote={query.quote}
            linksHref={person ? `/api/v1/articles/${id}/links?revision=${shown.id}` : undefined}
          />
        ) : (
          <VisitorView
            article={article}
            quote={await quoteForVisitor(runtime, await callerAddress(), article, query.quote)}
          />
        )}
        {person && arxivPaperOf(article.url) && (
          <ActionForm action={readPaper} values={{ id }} submit="Fetch the whole paper" className="row" />
        )}
        {hasRole(person, 'reviewer') && <ProposeForm action={propose} revisionId={shown.id} />}
        {person && article.pageError && <p className="meta">Its page could not be read: {article.pageError}</p>}
        {hasRole(person, 'reviewer') && !article.sample && article.revisions.at(-1)?.origin !== 'import' && (
          <ActionForm
            action={checkNow}
            values={{ id }}
            submit="Check now for edits"
            look="button-quiet"
            className="row"
          />
        )}
      </div>
      {hasRole(person, 'admin') && (
        <EraseForm action={erase} what="article" id={id} losses={await previewErasure(db, 'article', id)} />
      )}
    </Sheet>
  );
});
