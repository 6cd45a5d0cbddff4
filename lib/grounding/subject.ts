import { type Name, readNames } from '@/lib/text/names/read-names';
import { termsOf } from '@/lib/text/terms';
import type { Sources } from './evidence';
import type { KnownNames } from './parse-sentence';

const PRONOUN = /^(?:(It|They|He|She)|Its|Their|His|Her)\b/;

export const opensWithPronoun = (sentence: string): boolean => PRONOUN.test(sentence);

/** Whether a sentence may leave its subject to those before it. */
export const refersBack = (sentence: string, known: KnownNames): boolean =>
  opensWithPronoun(sentence) || readNames(sentence, { known }).length === 0;

/** The name that a sentence opens with, if it has no other. Among several names, no rule tells which is meant later. */
export function soleSubjectOf(sentence: string, known: KnownNames): string | undefined {
  const [first, ...others] = readNames(sentence, { known });
  return first?.start === 0 && others.length === 0 ? first.name : undefined;
}

/** "It costs $3" as "Heron 2 costs $3". */
export function withSubject(sentence: string, subject: string): string {
  if (opensWithPronoun(sentence))
    return sentence.replace(PRONOUN, (_, personal?: string) => (personal ? subject : `${subject}'s`));
  return `For ${subject}, ${sentence.charAt(0).toLowerCase()}${sentence.slice(1)}`;
}

/** The first word has its capital whatever it is, so it is a name only if something else shows that. */
function isSurelyName({ known, name, key }: Name, { lines }: Sources): boolean {
  const isWithinSentence = (other: Name): boolean => other.start > 0 && other.key === key;
  return (
    known !== undefined ||
    /.[\p{Lu}\d]/u.test(name) ||
    lines.some(({ reading }) => reading.names.some(isWithinSentence))
  );
}

/** Whether a quote opens with a name that the draft's words lack, as another item of a roundup does. */
export function isAboutAnother(quote: string, draftWords: string, sources: Sources): boolean {
  const [first] = readNames(quote, { known: sources.known });
  if (first?.start !== 0 || !isSurelyName(first, sources)) return false;
  const said = new Set(termsOf(draftWords));
  const terms = termsOf(first.name);
  // "Heron 2" and "Heron 3" share a word, and so do "Ines Okoro" and "Okoro". Only the last two are the same.
  const versioned = terms.filter((term) => /^\p{L}.*\d/u.test(term));
  return !(versioned.length > 0 ? versioned : terms).some((term) => said.has(term));
}
