import { WARNING_LABELS } from '@/components/articles/article-warnings';
import { Empty, Sheet } from '@/components/frame/sheet';
import { Board } from '@/components/review/board';
import { loadBoard } from '@/lib/capabilities/board';
import { modelNames } from '@/lib/entities/entities';
import { plural } from '@/lib/text/strings';
import { hrefWith } from '@/lib/web/href';
import { page } from '@/lib/web/page';
import { decide } from './actions';

export default page('reviewer', async ({ runtime, query }) => {
  const { proposals, pending } = await loadBoard(runtime.db, query.model);
  const reader = runtime.guard.chatModel ? 'the chat model' : 'rules';
  return (
    <Sheet
      width="wide"
      title="Review"
      intro={
        <>
          {plural(pending, 'fact waits', 'facts wait')} for a decision, from catalogues, or read from articles by{' '}
          {reader}. Nothing reaches the{' '}
          <a className="link" href="/capabilities">
            table of models
          </a>{' '}
          until you approve it.{' '}
          <a className="link" href="/review/bulk">
            Approve in bulk
          </a>
          , or{' '}
          <a className="link" href="/review/stale">
            dismiss what today&apos;s rules would not propose
          </a>
          .{' '}
          {query.model && (
            <a className="link" href="/review">
              Show every model
            </a>
          )}
        </>
      }
    >
      {proposals.length === 0 ? (
        <Empty>Nothing is waiting. To propose a fact yourself, open an article and select its quote.</Empty>
      ) : (
        <Board
          models={await modelNames(runtime.db)}
          proposals={proposals}
          more={pending - proposals.length}
          moreHref={hrefWith('/review', { model: query.model })}
          action={decide}
          warnings={WARNING_LABELS}
        />
      )}
    </Sheet>
  );
});
