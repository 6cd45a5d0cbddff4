import { readNames } from '@/lib/text/names/read-names';
import { readPeriod } from '@/lib/text/periods';
import { termsOf } from '@/lib/text/terms';
import type { Answer } from './answer';
import { formOf } from './form-of-question';
import { typedNames } from './typed-names';

const PRONOUN = /\b(?:it|its|they|them|their|he|him|his|she|her)\b/i;
/** "The round" is one that has been spoken of. */
const DEFINITE = /\b(?:the|this|that|these|those)\b/i;

function pointsBack(question: string): boolean {
  if (PRONOUN.test(question) || termsOf(question).length <= 1) return true;
  return formOf(question) === 'fact' && DEFINITE.test(readPeriod(question, new Date()).topic);
}

/** If the question before was a follow-up too, its subject is in the one before that, or in the headline that it cited. */
async function subjectOf({ question, follows, sentences }: Answer): Promise<string | undefined> {
  const asked = (await typedNames(question))[0] ?? (await typedNames(follows?.question ?? ''))[0];
  const cited = readNames(sentences[0]?.citations[0]?.title ?? '');
  return (asked ?? cited.find(({ key }) => /\d/.test(key)) ?? cited[0])?.name;
}

/**
 * A follow-up as it would stand alone. One that is only a name ("What about Alder 3?") borrows the question before it.
 * One with no name that points back ("How much does it cost?", "Who led the round?") borrows the subject.
 */
export async function resolveFollowUp(question: string, earlier: Answer): Promise<string> {
  const [own] = await typedNames(question);
  if (!own) return pointsBack(question) ? `${(await subjectOf(earlier)) ?? earlier.question}: ${question}` : question;
  const [asked] = await typedNames(earlier.question);
  const isOnlyAName = termsOf(question).every((term) => termsOf(own.name).includes(term));
  return isOnlyAName && asked
    ? earlier.question.slice(0, asked.start) + own.name + earlier.question.slice(asked.end)
    : question;
}
