// What one article's capitals say about names. A capital inside a sentence is evidence of a name. One that opens a
// sentence, or stands in a Headline Written Like This, shows only that the publisher uses the word.
import { groupBy } from '@/lib/core/collections';
import { isEnglish } from '@/lib/text/is-english';
import { nameKey } from '@/lib/text/names/name-key';
import { VARIANT } from '@/lib/text/names/name-words';
import { isPlain } from '@/lib/text/names/written-names';
import { splitSentences } from '@/lib/text/split-sentences';
import { STOP_WORDS } from '@/lib/text/stop-words';

export interface NameUse {
  /** By `nameKey`. */
  key: string;
  written: string;
  /** It has its capital inside a sentence. */
  isInside: boolean;
  /** It is not only put before a noun, as "Chinese" is. */
  endsPhrase: boolean;
}

/** News names its subjects early. With the next, it bounds what one article costs. */
export const TEXT_READ_FOR_NAMES = 4000;
const MOST_USES = 60;
const MOST_WORDS = 4;
const LONGEST_WORD = 30;
/** A shorter text has too few words to tell its language by. */
const TELLS_LANGUAGE = 300;

const WORD = String.raw`(?:\p{Lu}|\p{Ll}\p{Lu})[\p{L}\d]*(?:[.&][\p{L}\d]+|-[\p{Lu}\d][\p{L}\d]*)*`;
const CAPITALISED = new RegExp(String.raw`(?<![\p{L}\d'’./@#_-])${WORD}(?: ${WORD})*`, 'gu');
/** What the sanitizer leaves in place of an address or a denied name. */
const MARKER = /\[\p{Lu}[\p{Lu}_]+(?::[^\]\n]*)?\]/gu;
const SIGNATURE = /(?: \([^()]+\)| [-–—|] (?:\S+ ){0,3}\S+)$/u;
const EDITION = new RegExp(`^(?:${VARIANT})$`);
const INSIDE_SENTENCE = /[\p{L}\d%],? $/u;

export const isAcronym = (word: string): boolean => /^[\p{Lu}.&]{2,4}s?$/u.test(word);

/** Every place in the text stays where it was. */
export const blankMarkers = (text: string): string => text.replace(MARKER, (marker) => '…'.repeat(marker.length));

/** A headline without the credit at its end: "(Ada Byrne/Gazette)" or "- The Gazette". */
export function withoutSignature(title: string): string {
  return title.replace(SIGNATURE, (credit) => (/(?<![\p{L}.'’])\p{Ll}{3}/u.test(credit) ? credit : ''));
}

/** Title case leaves only short function words in lower case. */
function isSentenceCase(sentence: string): boolean {
  const lower = sentence.match(/(?<!\S)\p{Ll}{3,}(?![\p{L}\d])/gu) ?? [];
  return lower.some((word) => !isPlain(word));
}

/** An acronym stands apart from the words around it: "Larkspur CEO Ada Byrne" holds three runs. */
function runsOf(words: string[]): string[][] {
  const runs: string[][] = [];
  for (const word of words) {
    const last = runs.at(-1);
    if (last && !isAcronym(word) && !last.some(isAcronym)) last.push(word);
    else runs.push([word]);
  }
  return runs;
}

/** A name with a number is a version of something, and models have rules of their own. */
function mayBeName(words: string[]): boolean {
  const written = words.join(' ');
  return (
    words.length > 0 &&
    words.length <= MOST_WORDS &&
    words.every((word) => word.length > 1 && word.length <= LONGEST_WORD) &&
    !words.every((word) => isPlain(word) || EDITION.test(word)) &&
    !/\d|^\p{Lu}{2,}s$/u.test(written)
  );
}

function endsPhrase(after: string): boolean {
  const next = /^[ -]([\p{L}\d]+)/u.exec(after)?.[1];
  return next === undefined || STOP_WORDS.has(next);
}

function usesInSentence(sentence: string): NameUse[] {
  const capitalsCount = isSentenceCase(sentence);
  const uses: NameUse[] = [];
  for (const { 0: found, index } of sentence.matchAll(CAPITALISED)) {
    const words = found.split(' ');
    let start = index;
    for (const run of capitalsCount ? runsOf(words) : words.map((word) => [word])) {
      const end = start + run.join(' ').length;
      const isInside = capitalsCount && INSIDE_SENTENCE.test(sentence.slice(Math.max(0, start - 3), start));
      const name = STOP_WORDS.has(run[0]?.toLowerCase() ?? '') ? run.slice(1) : run;
      const written = name.join(' ');
      if (mayBeName(name))
        uses.push({
          key: nameKey(written),
          written,
          isInside,
          endsPhrase: capitalsCount && endsPhrase(sentence.slice(end, end + LONGEST_WORD)),
        });
      start = end + 1;
    }
  }
  return uses;
}

/** One use for each name that an article may hold. A publisher's own name is left out, since it signs its articles. */
export function nameUsesIn({ title, text, publisher }: { title: string; text: string; publisher: string }): NameUse[] {
  const read = blankMarkers(`${withoutSignature(title)}\n${text.slice(0, TEXT_READ_FOR_NAMES)}`);
  // Other languages have other rules: German capitalises every noun.
  if (text.length > TELLS_LANGUAGE && !isEnglish(read)) return [];
  const all = splitSentences(read).flatMap((sentence) => usesInSentence(sentence.text));
  const own = new Set([publisher, publisher.replace(/^The |\.\w+$/g, '')].map(nameKey));
  // "Byrne" after "Ada Byrne" is no second name.
  const surnames = new Set(
    all.flatMap(({ written, isInside }) => (isInside && /^\S+ (\S+)$/.exec(written)?.[1]) || []),
  );
  return [...groupBy(all, ({ key }) => key).values()]
    .map((same) => ({
      ...(same.find((use) => use.isInside) ?? same[0]),
      endsPhrase: same.some((use) => use.endsPhrase),
    }))
    .filter(({ key, written }) => key && !own.has(key) && !surnames.has(written))
    .slice(0, MOST_USES);
}
