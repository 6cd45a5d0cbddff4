import { MAX_LENGTHS } from '../../fields';
import { modelKey } from '../../model-key';
import { VARIANT } from '../name-words';

const GAP = String.raw`[\s_*./:@()\u2010-\u2013-]{0,3}`;
const DASH = String.raw`[_\u2010\u2011-]`;
const STARTS_INSIDE = new RegExp(String.raw`(?:[\p{sc=Latin}\d]${DASH}?|\d\.)$`, 'u');
const GOES_ON = new RegExp(
  String.raw`^(?:[\p{sc=Latin}\d+]|\.\d|${DASH}(?!based|powered|class|level|like|style|series|era)[\p{sc=Latin}\d]` +
    String.raw`| (?:${VARIANT}|mini|nano)(?![\w-])| \d+(?:\.\d+)?B\b(?![ -](?:param|total|active)))`,
  'u',
);
const VERSION_FOLLOWS = /^ \d{1,2}(?:\.\d{1,2})?(?![\w%-]|[.,]\d| (?:[mb]illion|per|times|days|weeks|months|years))/;
// Hostile text can hold a million near misses.
const MAX_TRIES = 5000;

/** The text's own spelling of a model's name, if it has the whole name and not just the start of a longer one. */
export function findName(text: string, name: string): string | null {
  const key = modelKey(name);
  const spelled = name.normalize('NFC').match(/\p{L}\p{M}*|\d|\+/gu);
  if (!spelled || !/\p{L}/u.test(key) || name.length > MAX_LENGTHS.model) return null;
  const pattern = new RegExp(spelled.map((character) => character.replace('+', '\\+')).join(GAP), 'giu');

  let tries = 0;
  for (const { 0: written, index } of text.matchAll(pattern)) {
    if (tries++ === MAX_TRIES) break;
    const after = text.slice(index + written.length, index + written.length + 24);
    if (STARTS_INSIDE.test(text.slice(Math.max(0, index - 2), index)) || GOES_ON.test(after)) continue;
    if (!/\d/.test(key) && VERSION_FOLLOWS.test(after)) continue;
    const closing = after.startsWith(')') && /\([^)]*$/.test(written) ? ')' : '';
    const found = written.replaceAll('*', '').replace(/\s+/g, ' ') + closing;
    if (modelKey(found) === key && found.length <= MAX_LENGTHS.model) return found;
  }
  return null;
}
