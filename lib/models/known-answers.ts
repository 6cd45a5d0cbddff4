import { sum } from 'es-toolkit';
import type { Task, Tasks } from './tasks';

type Model<T extends Task> = (input: string[]) => Promise<Tasks[T]['output']>;

const RELEASED = 'The lab released the model on Monday.';
const NOT_RELEASED = 'The lab did not release the model on Monday.';
const REWORDED = 'On Monday the lab published its model.';
const UNRELATED = 'Boil the potatoes in salted water.';
const QUESTION = 'When did the lab release the model?';

const dot = (a: number[], b: number[]): number => sum(a.map((value, index) => value * (b[index] ?? 0)));
const cosine = (a: number[], b: number[]): number => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

async function tellsAgreementFromDenial(judge: Model<'entailment'>): Promise<boolean> {
  const agreeing = await judge([RELEASED, 'The lab released the model.']);
  const opposed = await judge([NOT_RELEASED, RELEASED]);
  return agreeing.entails > 0.5 && opposed.entails < 0.1;
}

/** Any working model of its kind passes. Flat, reversed and NaN scores do not. */
const TRIALS: { [T in Task]: (model: Model<T>) => Promise<boolean> } = {
  async embedding(embed) {
    const released = await embed([RELEASED]);
    const near = cosine(released, await embed([REWORDED]));
    const far = cosine(released, await embed([UNRELATED]));
    // Vectors that differ only in length leave a difference of rounding.
    return near - far > 0.001;
  },
  async reranking(rank) {
    return (await rank([QUESTION, RELEASED])) > (await rank([QUESTION, UNRELATED]));
  },
  entailment: tellsAgreementFromDenial,
  'large-entailment': tellsAgreementFromDenial,
  async reading(read) {
    const answered = await read([QUESTION, RELEASED]);
    const unanswered = await read([QUESTION, UNRELATED]);
    return /monday/i.test(answered.span) && answered.margin > unanswered.margin;
  },
};

/** A model can load and run and still give nonsense: with the wrong labels, or on a processor that its kernels miscompute. */
export async function requireKnownAnswers<T extends Task>(task: T, model: Model<T>): Promise<void> {
  if (await TRIALS[task](model)) return;
  throw new Error(`It gave a wrong result for a pair of sentences that any ${task} model should get right.`);
}
