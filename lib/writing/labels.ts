// A heading or a label cannot be checked for truth, so it is never free text: each of its words must come from somewhere.
import { FIELDS } from '@/lib/capabilities/fields';
import { SECTION_TITLES } from '@/lib/headlines/sections';
import { termsOf } from '@/lib/text/terms';
import { plainWords } from '@/lib/text/word-runs';

/** They only join nouns. "Is" and "not" are missing on purpose: with them, a question's words could make a claim. */
const JOINERS = new Set('a an the and or of in on for to by with from per vs versus at its their s'.split(' '));

/** What an analyst would head a part or a column with. None says anything by itself. */
const OUR_LABELS = `summary overview background context details key points figures timeline status outlook reaction
  differences similarities comparison other latest news company lab name model product publisher source date when what
  amount total share size round stage raised funding valuation revenue investors lead backers price cost users
  customers staff headcount location country sector focus purpose deal partner buyer seller target value plaintiff
  defendant court claim outcome score result feature availability launch plan measure aspect item notes`;

const OUR_TERMS = new Set(
  termsOf([OUR_LABELS, ...Object.values(FIELDS).map(({ label }) => label), ...Object.values(SECTION_TITLES)].join(' ')),
);

const MOST_WORDS = 10;
const LONGEST = 80;
/** Letters, figures and the signs that names and amounts have. A dot stands only inside a number. */
const PLAIN = /^(?:[\p{L}\p{N}\p{M} '’&$€£%,()/+-]|(?<=\d)\.(?=\d))+$/u;

/**
 * Whether a label is made only of our own words, of those that join them, and of the terms of `allowed`. The words of
 * `quoted` count even if they are no terms.
 */
export function isMadeOf(label: string, allowed: string, quoted = ''): boolean {
  const words = plainWords(label);
  if (!PLAIN.test(label) || label.length > LONGEST || words.length > MOST_WORDS) return false;
  const given = new Set(termsOf(allowed));
  const asQuoted = new Set(plainWords(quoted));
  return words.every((word) => {
    if (asQuoted.has(word)) return true;
    const terms = termsOf(word);
    return JOINERS.has(word) || (terms.length > 0 && terms.every((term) => OUR_TERMS.has(term) || given.has(term)));
  });
}

export const isOurs = (label: string): boolean => isMadeOf(label, '');
