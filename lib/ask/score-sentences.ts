import { byScore, sum, uniqueBy } from '@/lib/core/collections';
import { embedIfReady, type SearchContext, similarity } from '@/lib/search/embedder';
import type { FoundPassage } from '@/lib/search/retrieve';
import { isBoilerplate } from '@/lib/text/boilerplate';
import { areAlike } from '@/lib/text/lexicon';
import { splitSentences } from '@/lib/text/split-sentences';
import { termsOf } from '@/lib/text/terms';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import { answerKindOf } from './answer-kind';
import type { Evidence } from './gather-evidence';
import { rerankSentences } from './read-sentences';

interface Candidate {
  text: SanitizedText;
  passage: FoundPassage;
  terms: string[];
  before: string;
  /** The terms of its title and of the sentence before it, which it may call "it" or "the company". */
  context: string[];
}

export interface ScoredSentence extends Candidate {
  /** How much of the question it holds, from 0 to 1. */
  share: number;
  /** Whether it holds the kind of thing asked for. Undefined if the question does not say what that is. */
  fits?: boolean;
  /** Whether it, its headline or the sentence before has each thing that the question names. */
  isOnSubject: boolean;
  score: number;
  /** From the reranker, and from the reader. */
  fit?: number;
  margin?: number;
}

// Chosen on the tuning questions of docs/quality.md. A sentence's words and its meaning each count 1 at most.
/** For the score of its passage. At 1, the rest of the best passage crowded out answers in the next. */
const PASSAGE_WEIGHT = 0.7;
/** For holding the kind of thing asked for, such as a sum of money. */
const FIT_BONUS = 0.4;
const SCRAP_PENALTY = 0.3;
const OFF_SUBJECT_PENALTY = 0.15;
/** What a term of the question counts for when the sentence lacks it. A name is often left to the text around. */
const CREDIT = { synonym: 0.7, word: { context: 0.5, passage: 0.2 }, name: { context: 0.8, passage: 0.5 } };
/** Each costs a run of the embedding model while the reader waits, and 28 did no better. */
const SENTENCES_EMBEDDED = 16;

/** A heading, a caption or a question. */
const isScrap = ({ text, terms }: Candidate): boolean => terms.length < 2 || !/[.!。！]["”’')」]*$/.test(text);

function candidatesIn(passage: FoundPassage): Candidate[] {
  const title = termsOf(passage.article.title);
  const sentences = splitSentences(passage.text).map(({ text }) => ({ text, terms: termsOf(text) }));
  return sentences.map((one, index) => ({
    ...one,
    passage,
    before: sentences[index - 1]?.text ?? '',
    context: [...title, ...(sentences[index - 1]?.terms ?? [])],
  }));
}

function creditFor(term: string, isName: boolean, { terms, context, passage }: Candidate): number {
  if (terms.includes(term)) return 1;
  if (!isName && terms.some((other) => areAlike(term, other))) return CREDIT.synonym;
  const credit = isName ? CREDIT.name : CREDIT.word;
  if (context.includes(term)) return credit.context;
  return passage.matched.includes(term) ? credit.passage : 0;
}

function scoreByWords({ topic, names, stats, passages }: Evidence, wantsFigure: boolean): ScoredSentence[] {
  const asked = new Set(termsOf(topic));
  const named = new Set(names.flatMap(({ written }) => termsOf(written)));
  const isOfKind = answerKindOf(topic) ?? (wantsFigure ? answerKindOf('how much') : null);
  const total = sum(stats.terms.map(({ weight }) => weight)) || 1;
  const top = passages[0]?.score || 1;
  return passages
    .flatMap(candidatesIn)
    .filter(({ text }) => !isBoilerplate(text) && !text.endsWith('?'))
    .map((one) => {
      const share = sum(stats.terms.map(({ term, weight }) => weight * creditFor(term, named.has(term), one))) / total;
      const fits = isOfKind?.(one.text, asked);
      const near = [...one.terms, ...one.context];
      const isOnSubject = names.every(({ term, after }) => after || near.includes(term));
      const score =
        (isOnSubject ? 0 : -OFF_SUBJECT_PENALTY) +
        (PASSAGE_WEIGHT * one.passage.score) / top +
        share +
        (fits ? FIT_BONUS : 0) -
        (isScrap(one) ? SCRAP_PENALTY : 0);
      return { ...one, share, fits, isOnSubject, score };
    });
}

/** The sentences most likely to answer the question, best first. */
export async function scoreSentences(
  context: SearchContext,
  evidence: Evidence,
  { share = 1, wantsFigure = false } = {},
): Promise<ScoredSentence[]> {
  const { vector, topic } = evidence;
  const all = uniqueBy(scoreByWords(evidence, wantsFigure).sort(byScore), ({ text }) => text);
  const reranked = await rerankSentences(context, topic, all, share);
  if (reranked) return reranked;
  const likely = all.slice(0, SENTENCES_EMBEDDED);
  const [texts, articleIds] = [likely.map(({ text }) => text), likely.map(({ passage }) => passage.articleId)];
  const vectors = vector && likely.length > 1 && (await embedIfReady(context, texts, articleIds));
  if (!vectors) return likely;
  return likely
    .map((one, index) => ({ ...one, score: one.score + similarity(vector, vectors[index] ?? []) }))
    .sort(byScore);
}
