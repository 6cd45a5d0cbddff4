import type { Db } from '@/lib/db/client';
import { loadTermStats } from '@/lib/search/term-stats';
import type { Name } from '@/lib/text/names/read-names';
import { namesOnlyOtherVersions } from '@/lib/text/names/siblings';
import { termsOf } from '@/lib/text/terms';
import { type Evidence, wordsOf } from '@/lib/writing/evidence';

/** Whether a text has a word of the name. A bare number is no word. */
export function holdsName(text: string, { name }: Name): boolean {
  const held = termsOf(text);
  return termsOf(name).some((term) => /\p{L}/u.test(term) && held.includes(term));
}

/** Whether a passage, its headline or its publisher does. */
export const mentions = (evidence: Evidence, name: Name): boolean =>
  holdsName(`${evidence.article.publisher}\n${wordsOf(evidence)}`, name);

export const hasVersion = ({ key }: Name): boolean => /\d/.test(key);

/** Whether the question gives a year that nothing here speaks of or dates from. */
export function lacksYear(question: string, evidence: Evidence[]): boolean {
  const hasYear = (year: string): boolean =>
    evidence.some((one) => `${one.date.getUTCFullYear()} ${wordsOf(one)}`.includes(year));
  return (question.match(/\b(?:19|20)\d\d\b/g) ?? []).some((year) => !hasYear(year));
}

/** The names of a question that the archive lacks. What it holds on their namesakes would answer another question. */
export async function unknownNames(db: Db, names: Name[], evidence: Evidence[]): Promise<Name[]> {
  const { terms } = await loadTermStats(
    db,
    names.flatMap(({ name }) => termsOf(name)),
  );
  const publishers = new Set(evidence.flatMap(({ article }) => termsOf(article.publisher)));
  const isHeld = (word: string): boolean =>
    publishers.has(word) || terms.some(({ term, count }) => term === word && count > 0);
  const text = evidence.map(wordsOf).join('\n');
  const isMissing = (name: Name): boolean =>
    hasVersion(name) ? !evidence.some((one) => mentions(one, name)) : !termsOf(name.name).some(isHeld);
  return names.filter((name) => isMissing(name) || namesOnlyOtherVersions(text, name));
}
