// What ranking by terms cannot find.
import { uniq } from 'es-toolkit';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { oneLine } from '@/lib/text/strings';
import type { Passage } from './retrieve';
import { type Constraints, within } from './scope';

const SHORTEST_START = 3;
/** A longer query is a question, written in whole words. */
const MOST_COMPLETED = 4;
/** A phrase of common words has no index, so only this many of the newest passages are read for it. */
const PASSAGES_SCANNED = 20_000;
const WORDS_SCANNED_FOR = 6;
const MOST_FOUND = 100;
const UNSCORED = sql`p.id, p.article_id AS "articleId", p.revision_id AS "revisionId", p.text, 0 AS score,
    '{}'::text[] AS matched, NULL::float8 AS similarity`;

/** A term that no passage has stands for the commonest that begins with it: "anthro" for "anthropic". */
export async function completeTerms(db: Db, terms: string[]): Promise<string[]> {
  if (terms.length > MOST_COMPLETED) return terms;
  const rows = await select<{ typed: string; term: string }>(
    db,
    sql`SELECT DISTINCT ON (typed) typed, term FROM unnest(${uniq(terms).filter(
      (term) => /^\p{L}+$/u.test(term) && term.length >= SHORTEST_START,
    )}::text[]) typed,
      LATERAL (SELECT * FROM term_stats WHERE term >= typed ORDER BY term LIMIT 20) next
      WHERE starts_with(term, typed) ORDER BY typed, term = typed DESC, count DESC`,
  );
  return terms.map((typed) => rows.find((row) => row.typed === typed)?.term ?? typed);
}

/** One scan serves all the phrases. It goes by their first words, and the caller checks the rest. */
export async function holdingCommonWords(db: Db, phrases: string[], constraints: Constraints): Promise<Passage[]> {
  const patterns = phrases.flatMap(
    (phrase) =>
      phrase
        .match(/[\p{L}\p{N}]+/gu)
        ?.slice(0, WORDS_SCANNED_FOR)
        .join('\\W+') ?? [],
  );
  if (patterns.length === 0) return [];
  return select(
    db,
    sql`SELECT ${UNSCORED} FROM (SELECT * FROM passages p WHERE ${within(constraints)} ORDER BY id DESC
        LIMIT ${PASSAGES_SCANNED}) p
      WHERE p.text ~* ${`\\m(?:${patterns.join('|')})\\M`} LIMIT ${MOST_FOUND}`,
  );
}

/** The newest articles of a publisher whose name is, or begins with, these words. */
export async function publishedBy(db: Db, words: string, constraints: Constraints): Promise<Passage[]> {
  const name = oneLine(words).toLowerCase().replace(/^the /, '');
  if (name.length <= SHORTEST_START || name.length > 60) return [];
  return select(
    db,
    sql`SELECT found.* FROM publishers JOIN sources s ON s.publisher_id = publishers.id,
      LATERAL (SELECT id, ranked_at FROM articles WHERE source_id = s.id ORDER BY ranked_at DESC
        LIMIT ${MOST_FOUND}) own,
      LATERAL (SELECT ${UNSCORED} FROM passages p WHERE p.article_id = own.id AND ${within(constraints)} LIMIT 1) found
      WHERE starts_with(regexp_replace(lower(publishers.name), '^the ', ''), ${name}) ORDER BY own.ranked_at DESC
      LIMIT ${MOST_FOUND}`,
  );
}
