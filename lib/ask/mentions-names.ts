import type { FoundPassage } from '@/lib/search/retrieve';
import { termSpans } from '@/lib/text/terms';
import type { Name } from './question-names';

const TOUCHING = /^[ \u00a0-]$/;
/** Room for a few words of one phrase: "Google's new model Gemini". */
const CLOSE = /^[^.,;\n]{0,24}$/;
const COMPARES = /\b(?:compar\w+|versus|vs|differ\w*|than|and|or|between|both)\b/i;
/** "Americans" or "Taiwanese" describe, and an article on the subject need not use the word. */
const NATIONALITY = /(?:an|ese|ish|ch|[lh]i)s?$/;

export const wholeText = ({ text, article }: FoundPassage): string => `${article.publisher}\n${article.title}\n${text}`;

function isMentioned({ term, written, after }: Name, passage: FoundPassage): boolean {
  if (!passage.matched.includes(term)) return false;
  if (!after) return true;
  if (!passage.matched.includes(after.name.term)) return false;
  const text = wholeText(passage);
  const spans = termSpans(text);
  const others = spans.filter((span) => span.term === after.name.term);
  return spans.some(({ term: found, start, end }) => {
    if (found !== term) return false;
    if (others.some((other) => TOUCHING.test(text.slice(other.end, start)))) return true;
    // "OpenAI's Operator" is not mentioned by an article on OpenAI and a telephone operator.
    if (after.link === 'variant' || (/^\p{Lu}/u.test(written) && !/\p{Lu}/u.test(text.slice(start, end)))) return false;
    const gapTo = (other: { start: number; end: number }): string =>
      text.slice(Math.min(end, other.end), Math.max(start, other.start));
    return after.link === 'owner' || others.some((other) => CLOSE.test(gapTo(other)));
  });
}

/** Whether the passages mention all that a question names, and not merely its namesakes. */
export function mentionsNames(question: string, names: readonly Name[], passages: readonly FoundPassage[]): boolean {
  const articlesOn = names.map(
    (name) => new Set(passages.filter((passage) => isMentioned(name, passage)).map(({ articleId }) => articleId)),
  );
  if (articlesOn.some(({ size }) => size === 0)) return false;
  // A maker and "its Pulse scooter" that share no article are that maker and somebody else's Pulse.
  const related = articlesOn.filter((_, index) => !NATIONALITY.test(names[index]?.written ?? ''));
  if (related.length < 2 || COMPARES.test(question)) return true;
  return related.every((own) => related.some((other) => other !== own && [...own].some((id) => other.has(id))));
}
