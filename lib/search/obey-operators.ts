import { unique } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { termsOf } from '@/lib/text/terms';
import { holdsPhrase, type ParsedQuery } from './parse-query';
import { within } from './scope';

/** Keeps the passages that hold each phrase, and whose whole article holds nothing that is excluded. */
export async function obeyOperators<T extends { articleId: string; title: string; text: string }>(
  db: Db,
  { phrases, excluded }: ParsedQuery,
  passages: T[],
): Promise<T[]> {
  const holds = ({ title, text }: { title: string; text: string }, phrase: string): boolean =>
    holdsPhrase(title, phrase) || holdsPhrase(text, phrase);
  const kept = passages.filter((passage) => phrases.every((phrase) => holds(passage, phrase)));
  const barred = new Set<string>();
  for (const words of kept.length > 0 ? excluded : []) {
    // A single word counts in any form. A phrase, or a word that the index leaves out or cuts short, must stand as it is.
    const isExact = /\s|[+#]/.test(words.trim()) || termsOf(words).length === 0;
    const rows = await select<{ articleId: string; title: string; text: string }>(
      db,
      sql`SELECT a.id AS "articleId", a.title, ${isExact ? sql`p.text` : sql`''`} AS text FROM passages p JOIN articles a ON a.id = p.article_id
        WHERE p.article_id = ANY(${unique(kept.map(({ articleId }) => articleId))}::text[]) AND ${within({ required: termsOf(words) })}`,
    );
    for (const row of rows) if (!isExact || holds(row, words)) barred.add(row.articleId);
  }
  return kept.filter(({ articleId }) => !barred.has(articleId));
}
