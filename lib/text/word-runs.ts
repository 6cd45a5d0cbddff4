// Copies are found by the runs of words that texts share. Stories compare whole articles, by a small stored sample of their
// runs (story-fingerprint.ts). Search asks whether one passage lies within another, which needs every run (one-copy-each.ts).
import { foldText } from './terms';

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]{1,40}/gu;

/** Every word, folded but not stemmed: what two copies of a text have in common. */
export const plainWords = (text: string): string[] => foldText(text).match(WORD) ?? [];

function mix(start: number, text: string): number {
  let hash = start;
  for (let index = 0; index < text.length; index += 1) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

/** A 32-bit hash of each run of so many words. Stored fingerprints are made of these, so they must not change. */
export function hashRuns(words: readonly string[], length: number): number[] {
  return words.slice(length - 1).map((_, start) => {
    let hash = mix(0x811c9dc5, words[start] as string);
    for (let next = 1; next < length; next += 1) hash = mix(mix(hash, ' '), words[start + next] as string);
    return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 0;
  });
}
