import { foldText } from '@/lib/text/terms';

export interface ParsedQuery {
  /** What to look for, phrases included. */
  words: string;
  phrases: string[];
  excluded: string[];
}

const MAX_OPERATORS = 12;
/** In a question longer than this, quotation marks are punctuation. */
const LONG_QUESTION = 120;
const OPERATOR = /(?<=^|\s)(-?)["“„]([^"“”]+)["“”]|(?<=^|\s)-(\d*\p{L}\S*)/gu;

/** Reads `"a phrase"`, `-word` and `-"a phrase"`. Anything else, an unclosed quote included, is just words. */
export function parseQuery(query: string): ParsedQuery {
  if (query.length > LONG_QUESTION && query.trimEnd().endsWith('?')) return { words: query, phrases: [], excluded: [] };
  const [phrases, excluded]: [string[], string[]] = [[], []];
  const words = query.replace(OPERATOR, (_, minus?: string, phrase?: string, word?: string) => {
    const text = phrase ?? word ?? '';
    (minus || word ? excluded : phrases).push(text);
    return minus || word ? ' ' : text;
  });
  return {
    words,
    phrases: phrases.slice(0, MAX_OPERATORS),
    excluded: excluded.filter((text) => piecesOf(text).trim()).slice(0, MAX_OPERATORS),
  };
}

/** Words, numbers and, in scripts that have no spaces, characters. A full stop counts too, so that no phrase spans one. */
const PIECE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\d+(?:\.\d+)*|[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|(?<=\p{L}{4})[.!?](?= +\S)|。(?=.)|(?<=\b[a-z])(?:\+\+|#)/gu;

const piecesOf = (text: string): string =>
  ` ${(
    foldText(text)
      .replace(/(?<=\d),(?=\d)/g, '')
      .match(PIECE) ?? []
  ).join(' ')} `;

/** Whatever the case, hyphens and commas. */
export function holdsPhrase(text: string, phrase: string): boolean {
  return piecesOf(text).includes(piecesOf(phrase).replace('  ', ' '));
}
