import { sum } from '@/lib/core/collections';
import type { FoundPassage } from '@/lib/search/retrieve';
import type { TermStats } from '@/lib/search/term-stats';
import { areAlike } from '@/lib/text/lexicon';
import { splitSentences } from '@/lib/text/split-sentences';
import { termsOf } from '@/lib/text/terms';
import { mentionsNames, wholeText } from './mentions-names';
import type { Name } from './question-names';

export interface Retrieved {
  /** The question without its words of time. */
  topic: string;
  names: Name[];
  /** Best first. */
  passages: FoundPassage[];
  stats: TermStats;
}

const LOOKED_AT = 8;
const YEAR = /(?<![\w.,$])(?:1[5-9]|20)\d\d(?![\w-]|[.,]\d)/g;
// Chosen on the tuning questions of docs/quality.md, in the gap between those with an answer and those off the topic.
/** The share of the question that a passage must hold: less if its meaning is near, or if it holds a name asked about. */
const LEAST_SHARE = { nearAndNamed: 0.35, near: 0.45, named: 0.5, unnamed: 0.65, farButNamed: 0.7, far: 0.9 };
/** The default model puts a passage that answers above `near`, unless the answer is an aside, and seldom below `far`. */
const SIMILARITY = { near: 0.4, far: 0.25 };
/** Every model has its own scale of similarity, and only this one's was measured. */
const MEASURED_MODEL = /all-MiniLM-L6-v2/i;
/** A question with more names than this spans several articles, and the best passages need not hold every one. */
const MOST_NAMES_IN_ONE_PLACE = 5;
/** Likewise a question with more terms than this has several parts, and a passage need only hold one. */
const TERMS_IN_ONE_PLACE = 16;

/** The share of the question's weight that a text holds, in its own words or others of the same meaning. */
function shareIn(text: string, { terms }: TermStats): number {
  const own = termsOf(text);
  const held = terms.filter(({ term }) => own.some((other) => areAlike(term, other)));
  return sum(held.map(({ weight }) => weight)) / (sum(terms.map(({ weight }) => weight)) || 1);
}

function speaksTo({ names, stats }: Retrieved, passage: FoundPassage, similarity: number | null): boolean {
  const isNamed = names.some(({ term }) => passage.matched.includes(term));
  const share = shareIn(wholeText(passage), stats);
  const parts = Math.max(1, stats.terms.length / TERMS_IN_ONE_PLACE);
  if (similarity !== null && similarity >= SIMILARITY.near)
    return share >= (isNamed ? LEAST_SHARE.nearAndNamed : LEAST_SHARE.near) / parts;
  if (similarity === null && isNamed) return share >= LEAST_SHARE.named / parts;
  // Common words meet by chance somewhere in a passage, but seldom in one sentence.
  const together = Math.max(
    ...splitSentences(passage.text).map(({ text }) => shareIn(wholeText({ ...passage, text }), stats)),
  );
  if (similarity === null) return together >= LEAST_SHARE.unnamed;
  if (isNamed && similarity >= SIMILARITY.far) return together >= LEAST_SHARE.farButNamed;
  return together >= LEAST_SHARE.far && (isNamed || similarity >= SIMILARITY.far);
}

function mentionsEveryName({ topic, names, passages, stats }: Retrieved): boolean {
  if (names.length > MOST_NAMES_IN_ONE_PLACE)
    return names.every((name) => !stats.terms.some(({ term, count }) => term === name.term && count === 0));
  return mentionsNames(topic, names, passages);
}

/** "The 1966 final" is not answered with another year's. An article may call a year near its own "last" or "next". */
function fitsYear({ topic }: Retrieved, { matched, article }: FoundPassage): boolean {
  const isNear = (year: string): boolean => Math.abs(article.rankedAt.getUTCFullYear() - Number(year)) <= 1;
  return topic.match(YEAR)?.some((year) => matched.includes(year) || isNear(year)) ?? true;
}

/** Decided before any chat model is called: does the archive speak to this question at all? */
export function isCovered(findings: Retrieved, embeddingModel: string): boolean {
  // A product that the archive never mentions is not to be answered with its neighbour.
  if (!mentionsEveryName(findings)) return false;
  const best = findings.passages.slice(0, LOOKED_AT);
  const similarities = best.flatMap(({ similarity }) => similarity ?? []);
  const nearest = MEASURED_MODEL.test(embeddingModel) ? Math.max(...similarities) : null;
  // A passage that has no vector yet goes by its words alone.
  return best.some(
    (passage) =>
      fitsYear(findings, passage) && speaksTo(findings, passage, passage.similarity === null ? null : nearest),
  );
}
