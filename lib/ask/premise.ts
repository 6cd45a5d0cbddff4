import type { SearchContext } from '@/lib/search/embedder';
import { splitSentences } from '@/lib/text/split-sentences';
import { termsOf } from '@/lib/text/terms';
import type { Evidence } from './gather-evidence';

/** "Why did A buy B?" takes it that A bought B. */
const TAKES_FOR_GRANTED = /^\W*why (?:did|does|is|was|has) (.{8,120}?)\W*$/i;
const PASSAGES_TRIED = 3;
const SURELY = 0.9;

/** Whether the sentences nearest to what the question takes for granted say otherwise, and none says so. */
export async function contradictsPremise(
  { models }: SearchContext,
  { topic, names, passages }: Evidence,
): Promise<boolean> {
  const premise = TAKES_FOR_GRANTED.exec(topic)?.[1];
  if (!premise || names.length < 2) return false;
  const namesAll = (text: string): boolean => names.every(({ term }) => termsOf(text).includes(term));
  if (
    passages.some(
      ({ text, article }) =>
        namesAll(article.title) || splitSentences(text).some((sentence) => namesAll(sentence.text)),
    )
  )
    return false;
  const verdicts = await Promise.all(
    passages
      .slice(0, PASSAGES_TRIED)
      .map(({ article }) => models.run('entailment', [article.title, premise], 'person')),
  );
  return verdicts.some((verdict) => (verdict?.contradicts ?? 0) > SURELY);
}
