import { nameGoesOn } from '@/lib/entities/aliases';
import { nameKey } from '@/lib/entities/name-key';
import { MAX_LENGTHS } from '../../fields';

const GAP = String.raw`[\s_*./:@()\u2010-\u2013-]{0,3}`;
const STARTS_INSIDE = /(?:[\p{sc=Latin}\d][_\u2010\u2011-]?|\d\.)$/u;
// Hostile text can hold a million near misses.
const MAX_TRIES = 5000;

/** The text's own spelling of a model's name, if it has the whole name and not just the start of a longer one. */
export function findName(text: string, name: string): string | null {
  const key = nameKey(name);
  const spelled = name.normalize('NFC').match(/\p{L}\p{M}*|\d|\+/gu);
  if (!spelled || !/\p{L}/u.test(key) || name.length > MAX_LENGTHS.model) return null;
  const pattern = new RegExp(spelled.map((character) => character.replace('+', '\\+')).join(GAP), 'giu');

  let tries = 0;
  for (const { 0: written, index } of text.matchAll(pattern)) {
    if (tries++ === MAX_TRIES) break;
    const after = text.slice(index + written.length, index + written.length + 24);
    if (STARTS_INSIDE.test(text.slice(Math.max(0, index - 2), index)) || nameGoesOn(key, after)) continue;
    // Without a version, only its capital tells a name from a word.
    if (!/\d/.test(key) && /\p{Lu}/u.test(name) && !/\p{Lu}/u.test(written)) continue;
    const closing = after.startsWith(')') && /\([^)]*$/.test(written) ? ')' : '';
    const found = written.replaceAll('*', '').replace(/\s+/g, ' ') + closing;
    if (nameKey(found) === key && found.length <= MAX_LENGTHS.model) return found;
  }
  return null;
}
