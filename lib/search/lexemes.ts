import { groupBy } from '@/lib/core/collections';

// Our terms go to Postgres as literals, never through its parser, which would split and stem them its own way.
const quote = (term: string): string => `'${term.replace(/['\\]/g, '$&$&')}'`;

export function toTsvector(terms: readonly string[]): string {
  const places = groupBy(terms.keys(), (index) => terms[index] as string);
  return [...places].map(([term, indexes]) => `${quote(term)}:${indexes.map((index) => index + 1).join()}`).join(' ');
}

export function toTsquery(terms: readonly string[], operator: '&' | '|'): string {
  return terms.map(quote).join(` ${operator} `);
}

/** Matches what has all the terms of any one list. */
export function toTsqueryOfAny(lists: readonly string[][]): string {
  return lists.map((terms) => `(${toTsquery(terms, '&')})`).join(' | ');
}
