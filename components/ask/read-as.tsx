import type { ReactNode } from 'react';
import type { Answer } from '@/lib/ask/answer';
import { readingOf } from '@/lib/ask/answer-text';
import { ANSWER_KINDS } from '@/lib/ask/kinds';
import { isoDay, shift } from '@/lib/core/time';
import { Field, Select } from '../forms/fields';

/** The parameters of the Ask page that give a question this answer's story, sources and earlier question. */
export function scopeOf({
  context: { storyId, entityId, sourceIds, articleId, after },
}: Answer): Record<string, string | undefined> {
  return { story: storyId, entity: entityId, article: articleId, source: sourceIds?.join(), after };
}

/** How the question was read, and a form to have it read otherwise. */
export function ReadAs({ answer }: { answer: Answer }): ReactNode {
  const { kind, period } = answer.context;
  return (
    <details className="meta">
      <summary className="tap gap-2">
        Read as: {readingOf(answer)} <span className="link">Change</span>
      </summary>
      <form action="/ask" className="row mt-2 items-end text-ink">
        {Object.entries(scopeOf(answer)).map(
          ([name, value]) => value && <input key={name} type="hidden" name={name} value={value} />,
        )}
        <Field label="Question" name="q" defaultValue={answer.question} className="basis-full" />
        <Select
          label="Kind of answer"
          name="kind"
          defaultValue={kind}
          choices={Object.fromEntries(ANSWER_KINDS.map((one) => [one, one]))}
        />
        <Field label="From" name="from" type="date" defaultValue={period?.from?.slice(0, 10)} />
        <Field label="To" name="to" type="date" defaultValue={period?.to && isoDay(shift(new Date(period.to), -1))} />
        <button className="button-quiet">Answer again</button>
      </form>
    </details>
  );
}
