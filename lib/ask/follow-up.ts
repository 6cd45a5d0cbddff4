import { unique } from '@/lib/collections';
import type { Answer } from './answer';

const POINTS_BACK = /\b(?:it|its|they|them|their|he|him|his|she|her|that one|the same)\b/i;
/** Runs of capitalised words after the first word, with their versions: "Dunlin 3", "GPT-4o". */
const NAME = /(?<=\S\s+)\p{Lu}[\p{L}\p{N}]*(?:[ .-](?:\p{Lu}[\p{L}\p{N}]*|\d\w*))*/gu;
const MAX_BORROWED = 3;

const namesIn = (text: string): string[] => (text.match(NAME) ?? []).filter((name) => name !== 'I');

/** What to search for. A follow-up that names nothing, or says "it", borrows its subject from the exchange before. */
export function resolveFollowUp(question: string, earlier: Pick<Answer, 'question' | 'sentences'> | null): string {
  if (!earlier || (namesIn(question).length > 0 && !POINTS_BACK.test(question))) return question;
  const asked = namesIn(earlier.question);
  const subject = asked.length > 0 ? asked : namesIn(`As ${earlier.sentences[0]?.citations[0]?.title ?? ''}`);
  return `${question} about ${unique(subject).slice(0, MAX_BORROWED).join(', ') || earlier.question}`;
}
