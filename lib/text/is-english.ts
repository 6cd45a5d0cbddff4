import { STOP_WORDS } from './stop-words';
import { plainWords } from './word-runs';

/** About two in five words of English prose are its function words. Its neighbours share a few, such as "in" and "was". */
const LEAST_SHARE = 0.15;
const CHARACTERS_READ = 50_000;

export function isEnglish(text: string): boolean {
  const words = plainWords(text.slice(0, CHARACTERS_READ)).filter((word) => /\p{L}/u.test(word));
  return words.filter((word) => STOP_WORDS.has(word)).length >= LEAST_SHARE * words.length;
}
