// Turns each kind of model's raw output into what its task promises.
import { sum } from 'es-toolkit';
import type { Task, Tasks } from '../tasks';
import type { Session } from './session';

type Head<T extends Task> = (session: Session) => (input: string[]) => Promise<Tasks[T]['output']>;

/** What the default embedding model was trained on. The others take more, but their time grows faster than the text. */
const MAX_TOKENS = { text: 256, pair: 384, premiseAndClaim: 512 };
const LONGEST_SPAN = 30;

const embedding: Head<'embedding'> = (session) => async (input) => {
  const { data, width } = await session.run(input, MAX_TOKENS.text);
  const total = new Float32Array(width);
  for (let index = 0; index < data.length; index += 1) total[index % width]! += data[index]!;
  return [...total];
};

const reranking: Head<'reranking'> = (session) => async (input) =>
  (await session.run(input, MAX_TOKENS.pair)).data[0] ?? 0;

const entailment = (session: Session): ((input: string[]) => Promise<Tasks['entailment']['output']>) => {
  const labels = Object.values(session.readJson<{ id2label?: Record<string, string> }>('config.json').id2label ?? {});
  const [yes, no] = [/^entail/i, /^contradict/i].map((name) => labels.findIndex((label) => name.test(label))) as [
    number,
    number,
  ];
  if (yes < 0) throw new Error('Its config.json has no label "entailment", so it is not an entailment model.');
  return async (input) => {
    const odds = Array.from((await session.run(input, MAX_TOKENS.premiseAndClaim)).data, Math.exp);
    return { entails: (odds[yes] ?? 0) / sum(odds), contradicts: (odds[no] ?? 0) / sum(odds) };
  };
};

const reading: Head<'reading'> = (session) => async (input) => {
  const { ids, data, width } = await session.run(input, MAX_TOKENS.pair);
  const scoreOf = (start: number, end: number): number => (data[start] ?? 0) + (data[width + end] ?? 0);
  let best = { start: 0, end: 0, score: -Infinity };
  // The passage follows the last separator but one.
  for (let start = ids.lastIndexOf(ids.at(-1) ?? 0, -2) + 1; start < width - 1; start += 1)
    for (let end = start; end < Math.min(start + LONGEST_SPAN, width - 1); end += 1)
      if (scoreOf(start, end) > best.score) best = { start, end, score: scoreOf(start, end) };
  return {
    span: session.tokenizer.decode(ids.slice(best.start, best.end + 1)).trim(),
    margin: best.score - scoreOf(0, 0),
  };
};

export const HEADS: { [T in Task]: Head<T> } = {
  embedding,
  reranking,
  entailment,
  reading,
  'large-entailment': entailment,
};
