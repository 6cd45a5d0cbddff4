import { sum, uniqueBy } from '@/lib/collections';
import { splitSentences } from '@/lib/grounding/split-sentences';
import { termsOf } from '@/lib/grounding/terms';
import type { SearchContext } from '@/lib/search/embedder';
import { oneLine } from '@/lib/text';
import type { Evidence } from './gather-evidence';
import type { Supported } from './answer';

/** With their citation marks, the sentences stay within 800 characters. */
const MAX_CHARACTERS = 760;
const MAX_SENTENCES = 4;

/** The answer without a chat model: the few sentences that best answer the question, word for word. */
export async function bestSentences(_context: SearchContext, { passages, stats }: Evidence): Promise<Supported[]> {
  const total = sum(stats.terms.map(({ weight }) => weight)) || 1;
  const candidates = passages.flatMap((passage) =>
    splitSentences(passage.text).map(({ text }) => {
      const terms = new Set(termsOf(text));
      return {
        text,
        passage,
        score:
          passage.score + sum(stats.terms.filter(({ term }) => terms.has(term)).map(({ weight }) => weight)) / total,
      };
    }),
  );
  const chosen: Supported[] = [];
  let room = MAX_CHARACTERS;
  for (const { text, passage } of uniqueBy(
    candidates.sort((a, b) => b.score - a.score),
    (candidate) => candidate.text,
  )) {
    if (chosen.length === MAX_SENTENCES || (chosen.length > 0 && text.length > room)) continue;
    chosen.push({ text: oneLine(text), support: [{ passage, quote: text }] });
    room -= text.length;
  }
  return chosen;
}
