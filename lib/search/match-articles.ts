import { difference, uniq } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { select, sql, type Sql } from '@/lib/db/sql';
import { termsOf } from '@/lib/text/terms';
import { phrasesHeld } from './holds-phrase';
import { toTsqueryOfAny } from './lexemes';
import { excludedBy, type ParsedQuery, type Truth, truthOf, UNKNOWN, wantedBy, type Wording } from './parse-query';

interface Text {
  articleId: string;
  text: string;
}

interface Options {
  /** Passages that the caller has already read. One of them often settles its article, which spares reading the rest. */
  atHand?: readonly Text[];
  /** It refuses to read more passages than this. */
  mostRead?: number;
  signal?: AbortSignal;
}

/** The OFFSET keeps Postgres from the keyword index, where a common word would cost a read of the whole archive's list. */
const passagesOf = (articleIds: string[]): Sql =>
  sql`(SELECT article_id, text, terms FROM passages WHERE article_id = ANY(${articleIds}::text[]) OFFSET 0)`;

/** Words count in any form, anywhere in an article. A phrase, or words that the index leaves out, must stand as written. */
export const isLiteral = ({ kind, text }: Wording): boolean => kind === 'phrase' || termsOf(text).length === 0;

/** By article, which of the terms it has. */
async function termsHeld(db: Db, terms: string[], articleIds: string[]): Promise<Map<string, Set<string>>> {
  if (terms.length === 0) return new Map();
  const rows = await select<{ id: string; held: string }>(
    db,
    sql`SELECT article_id AS id, string_agg(array_to_string(
          tsvector_to_array(ts_filter(setweight(terms, 'A', ${terms}::text[]), '{a}')), ' '), ' ') AS held
      FROM ${passagesOf(articleIds)} p GROUP BY article_id`,
  );
  return new Map(rows.map(({ id, held }) => [id, new Set(held.split(' '))]));
}

function titlesOf(db: Db, articleIds: string[]): Promise<Text[]> {
  return select(db, sql`SELECT id AS "articleId", title AS text FROM articles WHERE id = ANY(${articleIds}::text[])`);
}

/** The passages that have the terms of any of the phrases. */
async function mayHold(db: Db, phrases: string[], articleIds: string[], mostRead?: number): Promise<Text[]> {
  if (articleIds.length === 0) return [];
  const terms = phrases.map((phrase) => termsOf(phrase));
  const hasTerms = terms.every(({ length }) => length > 0)
    ? sql`terms @@ ${toTsqueryOfAny(terms)}::tsquery`
    : sql`true`;
  const passages = await select<Text>(
    db,
    sql`SELECT article_id AS "articleId", text FROM ${passagesOf(articleIds)} p WHERE ${hasTerms}
      LIMIT ${mostRead ?? null}::int + 1`,
  );
  if (passages.length <= (mostRead ?? Infinity)) return passages;
  throw new BroadsheetError(
    'too_costly',
    'Checking those phrases would mean reading too much of the archive. Use fewer or rarer phrases, or narrow the dates.',
  );
}

/** Those of the articles that match. A near match obeys the phrases and exclusions, but may lack some words. */
export async function matchArticles(
  db: Db,
  query: ParsedQuery,
  articleIds: string[],
  { atHand = [], mostRead, signal }: Options = {},
): Promise<{ exact: Set<string>; near: Set<string> }> {
  const wordings = [...wantedBy(query), ...excludedBy(query)];
  const phrases = uniq(wordings.filter(isLiteral).map(({ text }) => text));
  const termsByWording = new Map(wordings.filter((one) => !isLiteral(one)).map((one) => [one, termsOf(one.text)]));
  const terms = await termsHeld(db, uniq([...termsByWording.values()].flat()), articleIds);

  const lacking = new Map(articleIds.map((id) => [id, phrases]));
  const heldIn = phrasesHeld(phrases);
  function read(texts: readonly Text[]): void {
    for (const [id, own] of groupBy(texts, ({ articleId }) => articleId))
      lacking.set(
        id,
        own.reduce((rest, { text }) => difference(rest, heldIn(text, rest)), lacking.get(id) ?? []),
      );
  }

  /** `ifUnseen` is what is made of a phrase that has not been met in the article. */
  function judge(id: string, ifUnseen: Truth, mayLackWords: boolean): Truth {
    function holds(wording: Wording): Truth {
      const wanted = termsByWording.get(wording);
      if (wanted) return Number(wanted.every((term) => terms.get(id)?.has(term)));
      return lacking.get(id)?.includes(wording.text) ? ifUnseen : 1;
    }
    return truthOf(query, holds, (wording) => (mayLackWords && wording.kind === 'words' ? 1 : holds(wording)));
  }

  if (phrases.length > 0) {
    read([...(await titlesOf(db, articleIds)), ...atHand]);
    signal?.throwIfAborted();
    const unsettled = articleIds.filter((id) => [false, true].some((near) => judge(id, UNKNOWN, near) === UNKNOWN));
    read(await mayHold(db, phrases, unsettled, mostRead));
  }
  return {
    exact: new Set(articleIds.filter((id) => judge(id, 0, false))),
    near: new Set(articleIds.filter((id) => judge(id, 0, true))),
  };
}
