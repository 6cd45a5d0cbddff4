import { ActionForm } from '@/components/forms/action-form';
import { PAGE_SIZE, pageWindow, Pager } from '@/components/frame/pager';
import { Empty, Sheet } from '@/components/frame/sheet';
import { Age } from '@/components/text/age';
import { listOwnAnswers } from '@/lib/ask/saved-answers';
import { shorten } from '@/lib/text/strings';
import { page } from '@/lib/web/page';
import { forgetAnswer } from '../actions';

export default page('reader', async ({ runtime, person, query }) => {
  const answers = await listOwnAnswers(runtime.db, person.id, pageWindow(query));
  return (
    <Sheet title="Your questions" intro="Only you see this list. Deleting an answer also ends its permalink.">
      {answers.length === 0 && (
        <Empty>
          None yet.{' '}
          <a className="link" href="/ask">
            Ask one
          </a>
          .
        </Empty>
      )}
      <ul className="divide-y">
        {answers.slice(0, PAGE_SIZE).map(({ id, question, follows, status, createdAt }) => (
          <li key={id} className="py-3">
            <a dir="auto" className="copy hover:text-accent" href={`/ask/${id}`}>
              {shorten(question, 200)}
            </a>
            <div className="meta row">
              <Age time={createdAt} />
              {follows && <span dir="auto">After “{shorten(follows, 100)}”</span>}
              {status === 'not_covered' && <span>Not covered</span>}
              <ActionForm action={forgetAnswer} values={{ id }} submit="Delete" look="link" className="row" />
            </div>
          </li>
        ))}
      </ul>
      <Pager query={query} more={answers.length > PAGE_SIZE} />
    </Sheet>
  );
});
