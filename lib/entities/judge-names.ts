// Whether the uses of a word make it a name.
import { escapeRegExp, maxBy, uniqBy } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { isEnglishWord } from '@/lib/text/english-words';
import { isAcronym, type NameUse } from './name-uses';

export interface PublishedUse extends NameUse {
  publisherId: string;
}

export const LEAST_PUBLISHERS = 3;
/** Of the articles that use it. An adjective, such as "Chinese", seldom ends a phrase. */
const LEAST_SHARE_ENDING = 0.15;
/** For each passage with its capital inside a sentence, how many may have it in lower case. */
const MOST_IN_LOWER_CASE = 0.34;
/** The same for what no dictionary has, since forums write names in lower case too. */
const MOST_COINED_IN_LOWER_CASE = 3;
/** Of the passages that hold an acronym. A name acts and owns, as in "IBM says" and "IBM's", which CEO and GPU seldom do. */
const LEAST_SHARE_ACTING = 0.15;

const NO_LETTER = String.raw`(?<![\p{L}\d])`;
const OPENING = String.raw`(?:^|\n|[.:] )`;
const AFTER_WORD = String.raw`(?<!\S)\p{Ll}+,? `;

/** Its usual spelling inside sentences, if several publishers use it as they would a name. */
export function spellingAsName(uses: readonly PublishedUse[]): string | undefined {
  if (uniqBy(uses, ({ publisherId }) => publisherId).length < LEAST_PUBLISHERS) return undefined;
  if (uses.filter((use) => use.endsPhrase).length < LEAST_SHARE_ENDING * uses.length) return undefined;
  const spellings = groupBy(
    uses.filter((use) => use.isInside),
    ({ written }) => written,
  );
  return maxBy([...spellings], ([, same]) => same.length)?.[0];
}

/** Whether passages that hold these words show them to be ordinary ones, which some writers capitalise. */
export async function isOrdinary(written: string, passages: readonly string[]): Promise<boolean> {
  const count = (before: string, words: string): number => {
    const whole = new RegExp(String.raw`${before}${escapeRegExp(words)}(?![\p{L}\d]|[./_-]\p{L})`, 'u');
    return passages.filter((passage) => whole.test(passage)).length;
  };
  if (isAcronym(written)) {
    const acting = count(OPENING, written) + count(NO_LETTER, `${written}'s`) + count(NO_LETTER, `${written}’s`);
    return acting <= LEAST_SHARE_ACTING * count(NO_LETTER, written);
  }
  const inLowerCase = count(' ', written.toLowerCase()) / Math.max(1, count(AFTER_WORD, written));
  if (inLowerCase <= MOST_IN_LOWER_CASE) return false;
  if (inLowerCase > MOST_COINED_IN_LOWER_CASE) return true;
  return (await Promise.all(written.split(' ').map(isEnglishWord))).every(Boolean);
}
