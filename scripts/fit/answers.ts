// Fits whether a sentence answers a question: `npm run fit -- answers STORE QUESTIONS [STORE QUESTIONS…]`, where each
// store is the data folder of a stopped desk that holds the articles that those questions are about. Every third
// question is set aside, and the weights are judged on those.
import { chunk, mean, partition } from 'es-toolkit';
import { findingsFor } from '@/lib/ask/findings';
import { planOf } from '@/lib/ask/plan';
import { likelyCandidates, mayAnswer, readCandidates, SURE_CHANCE } from '@/lib/ask/read-candidates';
import { loadSettings } from '@/lib/core/settings';
import { chancesOf, type LinearModel } from '@/lib/fitted/linear-model';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { plainWords } from '@/lib/text/word-runs';
import { readJsonLines, writeWeights } from './files';
import { type Example, fitLinearModel } from './fit-linear-model';

interface Question {
  question: string;
  kind?: string;
  /** Each point that an answer must make, in its wordings. `answers` is one such point. */
  needs?: string[][];
  answers?: string[];
}

interface ReadQuestion {
  isAnswerable: boolean;
  sentences: Example[];
}

const KINDS_OF_FACT = ['fact', 'missing-fact', 'off-topic', 'unknown-entity'];

const holds = (text: string, wording: string): boolean =>
  plainWords(text).join('').includes(plainWords(wording).join(''));

async function readQuestions(store: string, questions: Question[]): Promise<ReadQuestion[]> {
  const desk = await createRuntime(loadSettings({ BROADSHEET_DATA_DIR: store }), 'command');
  await Promise.all([desk.embedder.load(), desk.models.prepare('reranking'), desk.models.prepare('reading')]);
  const all: ReadQuestion[] = [];
  for (const { question, needs = [], answers = [] } of questions) {
    const { plan, evidence, isLacking } = await findingsFor(
      desk,
      await planOf(desk.db, { question, kind: 'fact' }, null),
    );
    const read = isLacking ? [] : await readCandidates(desk.models, plan, likelyCandidates(plan, evidence));
    if (!Array.isArray(read)) throw new Error('The reranker and the reader must both be on.');
    const wordings = [...needs.flat(), ...answers];
    const sentences = read
      .filter((sentence) => mayAnswer(plan, sentence))
      .map(({ text, features }) => ({
        features,
        label: wordings.some((one) => holds(text, one)) ? 'answers' : 'other',
      }));
    all.push({ isAnswerable: wordings.length > 0, sentences });
  }
  await desk.close();
  return all;
}

/** By each question's likeliest sentence. */
function judge(model: LinearModel, questions: ReadQuestion[]): string {
  const outcomes = questions.map(({ isAnswerable, sentences }) => {
    const [best] = sentences
      .map(({ features, label }) => ({ label, chance: chancesOf(model, features)[0] ?? 0 }))
      .sort((a, b) => b.chance - a.chance);
    const isAnswered = best !== undefined && best.chance >= SURE_CHANCE;
    return { isAnswerable, isAnswered, isRight: isAnswered && best.label === 'answers' };
  });
  const [answerable, nearMisses] = partition(outcomes, ({ isAnswerable }) => isAnswerable);
  const share = (values: boolean[]): string => `${mean(values.map(Number)).toFixed(2)} of ${values.length}`;
  return [
    `answers that are right: ${share(outcomes.filter(({ isAnswered }) => isAnswered).map(({ isRight }) => isRight))}`,
    `near misses refused: ${share(nearMisses.map(({ isAnswered }) => !isAnswered))}`,
    `answerable ones answered rightly: ${share(answerable.map(({ isRight }) => isRight))}`,
  ].join('; ');
}

const questions: ReadQuestion[] = [];
for (const [store = '', file = ''] of chunk(process.argv.slice(2), 2)) {
  const facts = readJsonLines<Question>(file).filter(({ kind = 'fact' }) => KINDS_OF_FACT.includes(kind));
  questions.push(...(await readQuestions(store, facts)));
}
const setAside = questions.filter((_, place) => place % 3 === 2);
const fittedOn = questions.filter((question) => !setAside.includes(question));
const examples = fittedOn.flatMap(({ sentences }) => sentences);
const model = fitLinearModel(examples, { penalty: 1 });
console.log(`Fitted on: ${judge(model, fittedOn)}\nSet aside: ${judge(model, setAside)}`);
writeWeights('lib/ask/answer-weights.json', {
  made: `By npm run fit -- answers, from ${examples.length} sentences that were read for ${fittedOn.length} questions of fact.`,
  ...model,
});
