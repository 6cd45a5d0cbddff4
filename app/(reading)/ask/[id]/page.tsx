import { notFound } from 'next/navigation';
import { AnswerView } from '@/components/ask/answer-view';
import { Conversation } from '@/components/ask/conversation';
import { Sheet } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import { EARLIER_SHOWN } from '@/lib/ask/answer';
import { findAnswer } from '@/lib/ask/saved-answers';
import { storable } from '@/lib/text/strings';
import { page } from '@/lib/web/page';

export const metadata = { robots: 'noindex' };

export default page('anyone', async ({ runtime, params, query }) => {
  const ids = [...(query.after?.split(',') ?? []).slice(-EARLIER_SHOWN), params.id].map(storable);
  const answers = (await Promise.all(ids.map((id) => findAnswer(runtime.db, id)))).filter((answer) => answer !== null);
  const [first] = answers;
  const last = answers.at(-1);
  if (!first || last?.id !== params.id) notFound();
  return (
    <Sheet
      title={first.question}
      intro={
        first.follows && (
          <>
            A follow-up to “<bdi>{first.follows.question}</bdi>”
          </>
        )
      }
      kicker={
        <>
          Asked <LocalTime time={first.createdAt} />
        </>
      }
    >
      {answers.map((answer) => (
        <div key={answer.id} className="mb-8">
          {answer !== first && (
            <h2 dir="auto" className="headline mb-6 border-t border-ink pt-4 text-2xl">
              {answer.question}
            </h2>
          )}
          <AnswerView sentences={answer.sentences} answer={answer} />
        </div>
      ))}
      <Conversation
        after={answers.map(({ id }) => id)}
        storyId={last.context.storyId}
        entityId={last.context.entityId}
        articleId={last.context.articleId}
        sourceIds={last.context.sourceIds}
      />
    </Sheet>
  );
});
