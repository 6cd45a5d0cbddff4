import { DiffView } from '@/components/articles/diff-view';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Empty, Sheet } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import { bylineOf } from '@/lib/articles/byline';
import { listEdits } from '@/lib/articles/list-edits';
import { getArticleSummary } from '@/lib/articles/read-article';
import { requireAccess } from '@/lib/auth/viewer';
import { page } from '@/lib/web/page';

export default page('anyone', async ({ runtime: { db, settings }, person, params: { id }, query }) => {
  const article = await getArticleSummary(db, id);
  // Over several edits, a diff would give away the full text.
  if (!article.sample) requireAccess(person, 'reader', settings);
  const edits = await listEdits(db, id, pageWindow(query));
  return (
    <Sheet
      title={article.title}
      kicker={`What changed · ${bylineOf(article)}`}
      intro={
        <>
          Struck words were removed, and marked words added.{' '}
          <a className="link" href={`/articles/${id}`}>
            Read the current text
          </a>
          .
        </>
      }
    >
      {edits.length === 0 && <Empty>No edit has been seen.</Empty>}
      {edits.slice(0, PAGE_SIZE).map(({ revisionId, capturedAt, archiveUids: { before, after }, title, text }) => (
        <section key={revisionId} className="mt-8 space-y-3 border-t border-ink pt-3">
          <div className="meta row">
            <h2 className="font-semibold text-ink">
              Seen <LocalTime time={capturedAt} />
            </h2>
            {before && (
              <a className="link" href={`/archive/${before}`}>
                Original before
              </a>
            )}
            {after && (
              <a className="link" href={`/archive/${after}`}>
                Original after
              </a>
            )}
          </div>
          {title.length > 0 && (
            <p dir="auto" className="headline text-2xl">
              <DiffView pieces={title} />
            </p>
          )}
          {text.length > 0 && (
            <p dir="auto" className="copy whitespace-pre-line">
              <DiffView pieces={text} />
            </p>
          )}
          {title.length + text.length === 0 && (
            <p className="meta">Only a held-back link or name changed. The originals show it.</p>
          )}
        </section>
      ))}
      <Pager query={query} more={edits.length > PAGE_SIZE} />
    </Sheet>
  );
});
