import { sum, uniq } from 'es-toolkit';
import { type ArticleSummary, isFlagged } from '@/lib/articles/article-summary';
import { groupBy } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { MONTH } from '@/lib/text/months';
import { standsAlone } from '@/lib/text/quotable';
import { splitSentences } from '@/lib/text/split-sentences';
import { termsOf } from '@/lib/text/terms';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import { firstReports, type Story } from './stories';

export interface QuotedSentence {
  /** Word for word. */
  text: SanitizedText;
  article: ArticleSummary;
}

const REPORTS_READ = 6;
const OPENING = 2500;
const SENTENCES_READ = 8;
const LONGEST = 420;
/** A sentence with this share of its terms already chosen adds nothing. */
const REPEATED_SHARE = 0.6;

/** A sentence that opens by dating itself earlier is a report's aside on another event. */
const LOOKS_BACK = new RegExp(
  String.raw`^(?:Last (?:week|month|year)|Earlier this|Previously|(?:Back )?[Ii]n (?:${MONTH}|20\d\d)\b|(?:\w+ ){1,3}ago)`,
);

/** The reports that may speak for a story. Posts do only if no publisher has, and flagged text never does. */
function voicesOf(story: Story): ArticleSummary[] {
  const sound = firstReports(story).filter((report) => !isFlagged(report));
  const published = sound.filter(({ community }) => !community);
  const voices = published.length > 0 ? published : sound;
  // A report that is only a headline has no opening to quote.
  return voices.toSorted((a, b) => Number(!a.excerpt) - Number(!b.excerpt)).slice(0, REPORTS_READ);
}

/** For each story, the openings of the reports that speak for it. */
export async function openingsOf(db: Db, stories: readonly Story[]): Promise<QuotedSentence[][]> {
  const voices = stories.map(voicesOf);
  const rows = await select<{ id: string; text: SanitizedText }>(
    db,
    sql`SELECT id, left(text, ${OPENING}::int) AS text FROM revisions
      WHERE id = ANY(${voices.flat().map(({ revisionId }) => revisionId)}::text[])`,
  );
  const texts = new Map(rows.map(({ id, text }) => [id, text]));
  return voices.map((articles) =>
    articles.map((article) => ({ article, text: texts.get(article.revisionId) ?? article.excerpt })),
  );
}

/** What happened: the early sentences that hold most of what the headlines say, each adding to the headline and to those before it. */
export function tellStory(openings: readonly QuotedSentence[], count: number): QuotedSentence[] {
  const headlines = openings.map(({ article }) => new Set(termsOf(article.title)));
  const weightOf = (term: string): number => headlines.filter((terms) => terms.has(term)).length;
  const whole = sum(headlines.map(({ size }) => size)) || 1;
  const candidates = openings.flatMap(({ article, text: opening }, report) =>
    splitSentences(opening)
      .slice(0, SENTENCES_READ)
      .flatMap(({ text }, place) => {
        const terms = uniq(termsOf(text));
        const score =
          sum(terms.map(weightOf)) / whole +
          0.45 / (1 + place) +
          (report === 0 ? 0.15 : 0) -
          (/\b(?:I|[Ww]e|[Yy]ou|[Oo]ur)\b/.test(text) ? 0.15 : 0);
        return standsAlone(text) &&
          text.length <= LONGEST &&
          text !== article.title &&
          !(place > 0 && LOOKS_BACK.test(text))
          ? [{ text, article, terms, score, place }]
          : [];
      }),
  );
  const chosen: typeof candidates = [];
  while (chosen.length < count) {
    const known = new Set([...(headlines[0] ?? []), ...chosen.flatMap(({ terms }) => terms)]);
    const isFirstFigure = (term: string): boolean => chosen.length === 0 && /^\d/.test(term) && !known.has(term);
    const addsWords = (terms: string[]): boolean =>
      terms.filter((term) => known.has(term)).length < REPEATED_SHARE * terms.length;
    const [next] = candidates
      .filter(({ terms }) => addsWords(terms) || terms.some(isFirstFigure))
      .map((one) => ({
        ...one,
        score: one.score * 0.7 ** chosen.filter(({ article }) => article === one.article).length,
      }))
      .sort((a, b) => b.score - a.score);
    if (!next) break;
    chosen.push(next);
  }
  // The sentences of one report stay together, and in their order.
  return [...groupBy(chosen, ({ article }) => article).values()]
    .flatMap((own) => own.sort((a, b) => a.place - b.place))
    .map(({ text, article }) => ({ text, article }));
}
