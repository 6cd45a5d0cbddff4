// A sentence must be true as its reader will take it. "The company grew fast" is of whichever company came before.
import { readNames } from '@/lib/text/names/read-names';
import { isMaker } from '@/lib/text/names/written-names';
import { leansOnEarlier } from '@/lib/text/quotable';
import { STOP_WORDS } from '@/lib/text/stop-words';
import { termsOf } from '@/lib/text/terms';

/** The words of the names in a sentence. A first word counts, unless it is one that only opens sentences. */
export function namedTerms(sentence: string): string[] {
  const first = /^\p{Lu}[\p{L}\p{N}]*/u.exec(sentence)?.[0] ?? '';
  const names = readNames(sentence, { isHeadline: false }).map(({ name }) => name);
  const opener = STOP_WORDS.has(first.toLowerCase()) && !isMaker(first) ? '' : first;
  return termsOf([opener, ...names].join(' ')).filter((term) => /\p{L}/u.test(term));
}

/** Whether a sentence leaves its subject to an earlier text that names `earlier`. */
export function leansOn(sentence: string, earlier: string[]): boolean {
  if (leansOnEarlier(sentence)) return true;
  const own = namedTerms(sentence);
  const speaksOfIt = own.length === 0 || /^The \p{Ll}/u.test(sentence);
  return speaksOfIt && !own.some((term) => earlier.includes(term));
}
