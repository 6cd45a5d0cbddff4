// What the local models make of the likeliest sentences. They give scores and spans, and never write.
import { byScore } from '@/lib/core/collections';
import type { SearchContext } from '@/lib/search/embedder';
import { leansOnEarlier } from '@/lib/text/quotable';
import { shorten } from '@/lib/text/strings';
import type { ScoredSentence } from './score-sentences';

const [RERANKED, READ] = [16, 4];

/** A sentence often leaves its subject to the headline or to the sentence before. */
const inContext = ({ text, before, passage }: ScoredSentence, whole: boolean): string =>
  [
    `${shorten(passage.article.title, 120)}.`,
    ...(whole || leansOnEarlier(text) ? [before.slice(-240)] : []),
    shorten(text, 480),
  ]
    .filter(Boolean)
    .join(' ');

/** Null if the reranker is off. `effort` is the share of the usual work to spend. */
export async function rerankSentences(
  { models }: SearchContext,
  question: string,
  likely: ScoredSentence[],
  effort = 1,
): Promise<ScoredSentence[] | null> {
  const some = likely.slice(0, Math.max(8, RERANKED * effort));
  const fits = await Promise.all(
    some.map((one) => models.run('reranking', [question, inContext(one, false)], 'person')),
  );
  return fits.includes(null)
    ? null
    : some
        .map((one, place) => ({ ...one, fit: fits[place] ?? 0, score: one.score + 0.12 * (fits[place] ?? 0) }))
        .sort(byScore);
}

/** The best few, each with how surely it holds an answer. Null if the reader is off. */
export async function readSentences(
  { models }: SearchContext,
  question: string,
  ranked: ScoredSentence[],
  effort = 1,
): Promise<ScoredSentence[] | null> {
  const some = ranked.slice(0, Math.max(3, READ * effort));
  const readings = await Promise.all(
    some.map((one) => models.run('reading', [question, inContext(one, true)], 'person')),
  );
  if (readings.includes(null)) return null;
  const read = some.map((one, place) => {
    const { span = '', margin = 0 } = readings[place] ?? {};
    // A span that lies in the context answers for that, and not for this sentence.
    const isOwn = one.text.includes(span);
    return {
      ...one,
      margin,
      score: one.score + 0.05 * Math.max(-6, Math.min(8, isOwn ? margin : Math.min(margin, 0))),
    };
  });
  return read.sort(byScore);
}

/** Chosen on half of the questions of docs/quality.md: it refused most whose answer no article states, and about 1 in 20 of the rest. */
const LEAST_SURENESS = 3.5;

/** The reader must find an answer in a sentence that the reranker finds to the point. Either alone is easily fooled. */
export const statesAnAnswer = ({ margin = 0, fit = 0, isOnSubject }: ScoredSentence): boolean =>
  margin + 2 * fit - (isOnSubject ? 0 : 5) >= LEAST_SURENESS;
