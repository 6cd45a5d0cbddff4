// The sentences that could be quoted, and what the local models make of them. Those give scores and spans, and never write.
import { sum, uniq, uniqBy } from 'es-toolkit';
import { byScore } from '@/lib/core/collections';
import { DAY, fromNow } from '@/lib/core/time';
import { scoreAll, type Scores } from '@/lib/models/score-all';
import type { LocalModels } from '@/lib/models/tasks';
import { isStatement, leansOnEarlier } from '@/lib/text/quotable';
import { withoutMarkdown } from '@/lib/text/read-markdown';
import { splitSentences } from '@/lib/text/split-sentences';
import { oneLine, partOf, shorten } from '@/lib/text/strings';
import { termsOf } from '@/lib/text/terms';
import { asOutsider, type SanitizedText } from '@/lib/trust/sanitize-content';
import type { Supported } from '@/lib/writing/cite';
import { type Evidence, isApproved } from '@/lib/writing/evidence';

export interface Candidate {
  evidence: Evidence;
  /** A headline or a sentence, with the one before if it leans on that. */
  text: SanitizedText;
  /** The share of the question's words that it holds, where those of its headline count half. */
  score: number;
}

export interface Quotes {
  /** The answer. There are none unless it is likely right. */
  lines: Supported[];
  /** The closest that the archive has, best first. There are none if no article is near. */
  nearest: Supported[];
  /** Why they were chosen by their words alone: the local models are `off`, or one that is on could not be had. */
  chosenBy?: 'off' | 'unread';
}

const LONGEST_QUOTE = 480;
/** "How much" and "how long" ask for a figure, which an answer has in their place. */
const MEASURE_ASKED = /\bhow \p{L}+/iu;
/** A date this recent needs no year. */
const YEARLESS = 180 * DAY;

function quotesIn(evidence: Evidence): SanitizedText[] {
  const { text, article } = evidence;
  if (isApproved(evidence)) return [text];
  const sentences = splitSentences(text).flatMap((sentence, place, all) => {
    const start = leansOnEarlier(sentence.text) ? (all[place - 1] ?? sentence).start : sentence.start;
    const whole = partOf(text, start, sentence.end);
    return isStatement(sentence.text)
      ? [whole.length <= LONGEST_QUOTE ? whole : partOf(text, sentence.start, sentence.end)]
      : [];
  });
  return [article.title, ...sentences.filter(({ length }) => length <= LONGEST_QUOTE)];
}

/** Best first, by words. A word counts for more the fewer of the sentences have it. */
export function candidatesIn(question: string, evidence: Evidence[]): Candidate[] {
  const all = evidence.flatMap((one) => quotesIn(one).map((text) => ({ evidence: one, text, terms: termsOf(text) })));
  const weighted = uniq(termsOf(question.replace(MEASURE_ASKED, ''))).map((term) => {
    const holders = all.filter(({ terms }) => terms.includes(term)).length;
    return { term, weight: Math.log(1 + all.length / Math.max(1, holders)) };
  });
  const total = sum(weighted.map(({ weight }) => weight)) || 1;
  const scored = uniqBy(all, ({ text }) => text).map(({ terms, ...candidate }) => {
    const around = termsOf(`${candidate.evidence.article.title} ${candidate.evidence.article.publisher}`);
    const held = weighted.map(({ term, weight }) =>
      terms.includes(term) ? weight : around.includes(term) ? weight / 2 : 0,
    );
    return { ...candidate, score: sum(held) / total };
  });
  return scored.sort(byScore);
}

/** A sentence often leaves its subject to the headline. */
export function inContext({ text, evidence }: Pick<Candidate, 'text' | 'evidence'>): string {
  const { title } = evidence.article;
  return text === title || isApproved(evidence) ? text : `${shorten(title, 160)}. ${text}`;
}

export function scoreCandidates<T extends 'reranking' | 'reading'>(
  models: LocalModels,
  task: T,
  question: string,
  candidates: Candidate[],
): Promise<Scores<T>> {
  return scoreAll(
    models,
    task,
    candidates.map((candidate): [string, string] => [question, inContext(candidate)]),
    'person',
  );
}

export function asQuote({ text, evidence }: Pick<Candidate, 'text' | 'evidence'>, { isDated = false } = {}): Supported {
  const isRecent = evidence.date > fromNow(-YEARLESS);
  const day = evidence.date.toLocaleDateString('en-GB', {
    day: 'numeric',
    month: 'short',
    year: isRecent ? undefined : 'numeric',
    timeZone: 'UTC',
  });
  const words = oneLine(withoutMarkdown(text));
  return {
    text: asOutsider(isDated ? `${day}: ${words}` : words),
    support: [{ passage: evidence, quote: evidence.quote ?? text }],
    isApproved: isApproved(evidence),
  };
}
