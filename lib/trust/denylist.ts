import type { Span } from '@/lib/text/patterns';
import { fold, foldInPlace } from './fold';

export const REDACTED_NAME = '[REDACTED_NAME]';

interface Trie {
  next: Map<string, Trie>;
  name?: string;
}

export interface Denylist {
  names: readonly string[];
  words: Trie;
  /** The names without spaces or punctuation, as a domain spells them. */
  joined: Trie;
}

export interface NameMatch extends Span {
  /** The entry of the denylist. */
  name: string;
}

// Shorter names turn up inside unrelated words: "meta" in "metal", "arm" in "pharma".
const MIN_LENGTH_INSIDE_LABEL = 5;
const SEPARATOR = /[\s_-]/;
// These scripts put no space between a name and the next word, so every letter is a boundary.
const WORD_CHARACTER = String.raw`(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{Lm}])[\p{L}\p{Nd}]`;
const STARTS_WITH_WORD = new RegExp(`^${WORD_CHARACTER}`, 'u');

let latest: Denylist | undefined;

function insert(root: Trie, key: string, name: string): void {
  let node = root;
  for (const unit of key.split('')) {
    const child = node.next.get(unit) ?? { next: new Map() };
    node.next.set(unit, child);
    node = child;
  }
  if (node !== root) node.name ??= name;
}

/** Remembers the latest list. It goes by content, since a caller may load the list afresh or change it in place. */
export function compileDenylist(names: readonly string[]): Denylist {
  if (latest?.names.length === names.length && latest.names.every((name, at) => name === names[at])) return latest;
  latest = { names: [...names], words: { next: new Map() }, joined: { next: new Map() } };
  for (const name of names) {
    // The two cases of a Greek or Cyrillic letter can resemble different Latin ones.
    const capitalized = name.charAt(0).toUpperCase() + name.slice(1).toLowerCase();
    for (const spelling of new Set([name, name.toLowerCase(), name.toUpperCase(), capitalized].map(fold))) {
      insert(latest.words, spelling.split(SEPARATOR).filter(Boolean).join(' '), name);
      insert(latest.joined, spelling.replace(/[^\p{L}\p{N}]/gu, ''), name);
    }
  }
  return latest;
}

/** Every name that starts at `start`, shortest first. Any run of spaces, hyphens and underscores is one space. */
function namesAt(root: Trie, text: string, start: number): NameMatch[] {
  const matches: NameMatch[] = [];
  let node: Trie | undefined = root;
  for (let end = start; node && end < text.length;) {
    const unit = text.charAt(end++);
    const isSeparator = SEPARATOR.test(unit);
    node = node.next.get(isSeparator ? ' ' : unit);
    while (node && isSeparator && SEPARATOR.test(text.charAt(end))) end++;
    if (node?.name) matches.push({ start, end, name: node.name });
  }
  return matches;
}

/** Where denylisted names stand as whole words, through case and disguises. The longest of overlapping names wins. */
export function findNames(original: string, { names, words }: Denylist): NameMatch[] {
  if (names.length === 0) return [];
  const { text, locate } = foldInPlace(original);
  // Judged on what was written: a trade mark sign folds to letters, yet ends a word.
  const isWord = (at: number): boolean => {
    if (at < 0 || at >= text.length) return false;
    const { start } = locate(at, at + 1);
    return STARTS_WITH_WORD.test(original.slice(start, start + 2));
  };
  const isBoundary = (at: number): boolean => !isWord(at - 1) || !isWord(at);

  const found: NameMatch[] = [];
  for (let at = 0; at < text.length; at++) {
    if (!words.next.has(text.charAt(at)) || !isBoundary(at)) continue;
    const match = namesAt(words, text, at).findLast(({ end }) => isBoundary(end));
    if (!match) continue;
    found.push({ ...locate(at, match.end), name: match.name });
    at = match.end - 1;
  }
  return found;
}

/** The denylisted name that a domain spells out, if any. Domains run words together, as in `getacme.example`. */
export function nameInDomain(domain: string, denylist: Denylist): string | undefined {
  const letters = domain.replace(/[^a-z0-9]/g, '');
  for (let at = 0; at < letters.length; at++) {
    const match = namesAt(denylist.joined, letters, at).at(-1);
    if (match && match.end - at >= MIN_LENGTH_INSIDE_LABEL) return match.name;
  }
  return findNames(domain, denylist)[0]?.name;
}
