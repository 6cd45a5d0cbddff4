import { EvidenceForm } from '@/components/archive/evidence-form';
import { DiffView } from '@/components/articles/diff-view';
import { MarkupChanges } from '@/components/articles/markup-changes';
import { Pager, pageWindow } from '@/components/frame/pager';
import { Empty, Sheet } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import { bylineOf } from '@/lib/articles/byline';
import { EDITS_PER_PAGE, listEdits } from '@/lib/articles/list-edits';
import { getArticleSummary } from '@/lib/articles/read-article';
import { requireAccess } from '@/lib/auth/viewer';
import { unscopedRuntime } from '@/lib/runtime/runtime';
import { page } from '@/lib/web/page';

export default page('anyone', async ({ runtime, person, params: { id }, query }) => {
  const article = await getArticleSummary(runtime.db, id);
  // Over several edits, a diff would give away the full text.
  if (!article.sample) requireAccess(person, 'reader', runtime.settings);
  const { edits, more } = await listEdits(unscopedRuntime(), article, pageWindow(query, EDITS_PER_PAGE).offset);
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
      {edits.map(({ revisionId, capturedAt, archiveUids: { before, after }, title, text, markup }) => (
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
          <MarkupChanges changes={markup} />
          {title.length + text.length + markup.length === 0 && (
            <p className="meta">Only a held-back link or name changed. The originals show it.</p>
          )}
          {person && before && after && <EvidenceForm action={`/api/v1/revisions/${revisionId}/evidence`} />}
        </section>
      ))}
      <Pager query={query} more={more} />
    </Sheet>
  );
});
