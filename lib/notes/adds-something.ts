import type { RevisionText } from '@/lib/articles/revision-texts';
import { isStatement } from '@/lib/text/quotable';
import { splitSentences } from '@/lib/text/split-sentences';
import { termsOf } from '@/lib/text/terms';
import { OPENING } from './write-note';

/** A sentence with more than this share of new terms says something new. A mended slip or a copy's byline has less. */
const NEW_SHARE = 0.4;

const openingOf = ({ title, text }: RevisionText): string => `${title}\n${text.slice(0, OPENING)}`;

/** Whether the reports now have a figure or a sentence that those which were read did not. */
export function addsSomething(read: RevisionText[], now: RevisionText[]): boolean {
  const known = new Set(termsOf(read.map(openingOf).join('\n')));
  return now
    .flatMap((report) => splitSentences(openingOf(report)))
    .filter(({ text }) => isStatement(text))
    .some(({ text }) => {
      const terms = termsOf(text);
      const fresh = terms.filter((term) => !known.has(term));
      return fresh.some((term) => /\d/.test(term)) || fresh.length > NEW_SHARE * terms.length;
    });
}
