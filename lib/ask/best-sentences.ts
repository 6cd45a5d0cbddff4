import type { SearchContext } from '@/lib/search/embedder';
import { numbersIn } from '@/lib/text/numbers';
import { oneLine } from '@/lib/text/strings';
import type { Supported } from './answer';
import type { Evidence } from './gather-evidence';
import type { Name } from './question-names';
import { scoreSentences, type ScoredSentence } from './score-sentences';

/** About what fits a message that is forwarded. Only a first sentence may run over. */
const MAX_CHARACTERS = 800;
const CITATION_MARK = ' [1] '.length;
// Chosen on the tuning questions of docs/models.md: stricter values lost answers, and looser ones mostly added length.
const MAX_SENTENCES = 5;
/** A sentence that holds this share of the question, and the kind of thing asked for, is taken to answer it. */
const SURE_SHARE = 0.85;
/** How far behind the best sentence another may score. */
const MARGIN = { sure: 0.25, unsure: 0.8 };
/** A sentence with this share of its terms in an earlier one adds nothing. */
const REPEATED_SHARE = 0.7;

const figuresOf = ({ text }: ScoredSentence): number[] => numbersIn(text).map(({ value }) => value);

/** Mostly the same words, or another article's way of giving the same figure. */
function repeats(sentence: ScoredSentence, earlier: ScoredSentence, { topic }: Evidence): boolean {
  const asked = numbersIn(topic).map(({ value }) => value);
  const [figures, known] = [figuresOf(sentence).filter((value) => !asked.includes(value)), figuresOf(earlier)];
  if (figures.some((value) => !known.includes(value))) return false;
  if (figures.length > 0 && sentence.passage.articleId !== earlier.passage.articleId) return true;
  return sentence.terms.filter((term) => earlier.terms.includes(term)).length >= REPEATED_SHARE * sentence.terms.length;
}

const isAbout = ({ passage }: ScoredSentence, { term }: Name): boolean => passage.matched.includes(term);

/** The best sentence, and in a comparison the best on each name that its passage does not mention. */
function essentials(scored: ScoredSentence[], { names }: Evidence): ScoredSentence[] {
  const chosen = scored.slice(0, 1);
  for (const name of names) {
    if (name.after || chosen.some((one) => isAbout(one, name))) continue;
    chosen.push(...scored.filter((one) => isAbout(one, name)).slice(0, 1));
  }
  return chosen;
}

/** The less sure the best sentence is, the more of those that come close go with it. */
function runnersUp(scored: ScoredSentence[], { names }: Evidence): ScoredSentence[] {
  const [best] = scored;
  if (!best) return [];
  const margin = best.share >= SURE_SHARE && best.fits ? MARGIN.sure : MARGIN.unsure;
  return scored.filter(
    (one) =>
      one.score >= best.score - margin &&
      (one.fits !== false || !best.fits) &&
      (names.length === 0 || names.some((name) => isAbout(one, name))),
  );
}

/** The answer without a chat model: the few sentences that best answer the question, word for word. */
export async function bestSentences(context: SearchContext, evidence: Evidence): Promise<Supported[]> {
  const scored = await scoreSentences(context, evidence);
  const chosen: ScoredSentence[] = [];
  let room = MAX_CHARACTERS;
  for (const sentence of new Set([...essentials(scored, evidence), ...runnersUp(scored, evidence)])) {
    const size = sentence.text.length + CITATION_MARK;
    if (chosen.length === MAX_SENTENCES || (chosen.length > 0 && size > room)) continue;
    if (chosen.some((earlier) => repeats(sentence, earlier, evidence))) continue;
    chosen.push(sentence);
    room -= size;
  }
  return chosen.map(({ text, passage }) => ({ text: oneLine(text), support: [{ passage, quote: text }] }));
}
