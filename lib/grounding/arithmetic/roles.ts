// Given the working, the model accepts a sum of any two figures: a round and a revenue too. So each is put to it alone.
import { uniq } from 'es-toolkit';
import { type Checker, entailmentOf } from '../by-meaning';
import { holdsAmount, type ParsedSentence } from '../parse-sentence';
import { withoutOperationWords } from './calculations';
import { ratiosInWords } from './figures';
import type { Operand } from './operands';
import type { Working } from './work-out';

/** A label is no sentence and scores lower than one, so it need only be more likely than not. */
const LEAST_FOR_LABEL = 0.5;

const LITTLE_WORDS =
  /(?<!\p{L})(?:['’]s|a|an|the|and|of|to|is|are|was|were|at|it|its|their|that|this|as|much|about|around|roughly|nearly|almost|over)(?!\p{L})|['’]s\b/giu;

/** What a part of the claim says that its figure is of: "Tramway and Smewline raised a combined" gives "raised". */
function labelIn({ text, names, amounts }: ParsedSentence, start: number, end: number): string {
  const exact = [...names, ...amounts, ...ratiosInWords(text)];
  const isPlain = (at: number): boolean => !exact.some((span) => span.start <= at && at < span.end);
  const plain = text.slice(start, end).replace(/./gs, (letter, at: number) => (isPlain(start + at) ? letter : ' '));
  return (
    withoutOperationWords(plain)
      .replace(LITTLE_WORDS, ' ')
      .match(/\p{L}+/gu) ?? []
  ).join(' ');
}

/** "From $1 billion to $9 billion" and "between $3 and $5" are two figures of one thing. */
function areEndsOfRange([one, other, ...more]: Operand[]): boolean {
  if (!one || other?.sentence !== one.sentence || more.length > 0) return false;
  const { text } = one.sentence;
  const before = text.slice(0, Math.min(one.amount.start, other.amount.start));
  const between = text.slice(before.length, Math.max(one.amount.start, other.amount.start));
  return /\bfrom $/i.test(between) || (/\b(?:from|between) $/i.test(before) && /\b(?:to|and) $/.test(between));
}

/** Whether each figure that the claim leaves unsaid is, in its own sentence, what the claim takes it for. */
export async function areRolesSupported(
  checker: Checker,
  claim: ParsedSentence,
  { figure, operands, result }: Working,
): Promise<boolean> {
  if (areEndsOfRange(operands)) return true;
  const firstFigure = claim.amounts.find(({ unit }) => unit && unit === operands[0]?.amount.unit);
  const before = labelIn(claim, 0, Math.min(figure.start, firstFigure?.start ?? Infinity));
  const after = labelIn(claim, figure.end, claim.text.length);
  // A share's part is named before it, and its whole after it.
  const isShare = figure.unit === '%' || (figure.unit === 'x' && result < 1);
  // The words further from the figure often describe its owner, as in "avatar maker valued".
  const nearest = before.split(' ').at(-1) ?? '';
  const labels = uniq(isShare ? [before, after] : [before || after, nearest]).filter(Boolean);
  for (const { amount, sentence } of operands.filter((operand) => !holdsAmount(claim, operand.amount))) {
    const scores = await Promise.all(
      labels.map((label) => entailmentOf(checker, sentence.text, `${label}: ${amount.written}`)),
    );
    if (!scores.some((score) => score >= LEAST_FOR_LABEL)) return false;
  }
  return true;
}
