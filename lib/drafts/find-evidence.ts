import { sum } from 'es-toolkit';
import { summariesById } from '@/lib/articles/article-summary';
import { revisionTexts } from '@/lib/articles/revision-texts';
import type { Evidence } from '@/lib/writing/evidence';
import { approvedFacts } from '@/lib/capabilities/approved-facts';
import { stateFacts } from '@/lib/capabilities/stated-facts';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { findNamed } from '@/lib/entities/find-mentions';
import type { SearchContext } from '@/lib/search/embedder';
import { retrieve, withArticles } from '@/lib/search/retrieve';

/** Named articles are read whole up to this many characters. Longer ones are searched. */
const READ_WHOLE = 40_000;
const PASSAGES_TRIED = 4;

/** Null if they are too long to read whole. */
export async function wholeArticles(db: Db, articleIds: string[]): Promise<Evidence[] | null> {
  const articles = await summariesById(db, articleIds);
  const unknown = articleIds.find((id) => !articles.has(id));
  if (unknown !== undefined) throw new BroadsheetError('not_found', `There is no article with the id ${unknown}.`);
  const evidence: Evidence[] = [];
  for (const article of articles.values()) {
    for (const { id, text } of await revisionTexts(db, [article.revisionId]))
      evidence.push({ revisionId: id, article, text, date: article.publishedAt });
    if (sum(evidence.map(({ text }) => text.length)) > READ_WHOLE) return null;
  }
  return evidence;
}

export async function nearestPassages(
  context: SearchContext,
  claim: string,
  articleIds?: string[],
): Promise<Evidence[]> {
  const { passages } = await retrieve(context, { text: claim }, { articleIds });
  const found = await withArticles(context, passages.slice(0, PASSAGES_TRIED));
  return found.map((passage) => ({ ...passage, date: passage.article.publishedAt }));
}

/** The table's present values for the models that a claim names. */
export async function approvedValues(db: Db, claim: string): Promise<Evidence[]> {
  const [named = []] = await findNamed(db, [claim]);
  if (named.length === 0) return [];
  const facts = await approvedFacts(
    db,
    named.map(({ id }) => id),
    'present',
  );
  // The standard value comes first, and so wins where the claim names no tier or seller.
  const stated = await stateFacts(
    db,
    facts.sort((a, b) => a.qualifier.length - b.qualifier.length),
  );
  return stated.map((one) => ({ ...one, date: one.fact.asOf }));
}
