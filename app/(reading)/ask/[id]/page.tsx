import { notFound } from 'next/navigation';
import { AnswerView } from '@/components/ask/answer-view';
import { Conversation } from '@/components/ask/conversation';
import { Sheet } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import { findAnswer } from '@/lib/ask/saved-answers';
import { page } from '@/lib/web/page';

export const metadata = { robots: 'noindex' };

export default page('anyone', async ({ runtime, params }) => {
  const answer = (await findAnswer(runtime.db, params.id)) ?? notFound();
  return (
    <Sheet
      title={answer.question}
      kicker={
        <>
          Asked <LocalTime time={answer.createdAt} />
        </>
      }
    >
      <AnswerView sentences={answer.sentences} answer={answer} />
      <div className="mt-8">
        <Conversation after={answer.id} />
      </div>
    </Sheet>
  );
});
