import type { Span } from '@/lib/text/patterns';
import { foldInPlace, replaceSpans } from './fold';
import { AMBIGUOUS_TOKEN, BOUNDARY_NAME, CONTROL_TOKEN, isOrdinaryProse, TAG_CHARACTERS } from './forgeries';

const ANY_TOKEN = new RegExp(`${CONTROL_TOKEN.source}|${AMBIGUOUS_TOKEN.source}`, 'g');

function spansOf(original: string, pattern: RegExp): Span[] {
  const { text, locate } = foldInPlace(original);
  return Array.from(text.matchAll(pattern), (match) => locate(match.index, match.index + match[0].length));
}

/**
 * Leaves a document nothing with which to close its boundary or open a turn: no boundary name, control token,
 * run of three angle brackets or tag character, in any disguise. All other text stays as written, to be quoted.
 */
export function neutralizeMarkers(document: string): string {
  // Steps that shorten come first, since closing a gap can complete a forgery. The rest put words in the gap.
  let text = document.replace(/\p{Surrogate}/gu, '\ufffd').replace(TAG_CHARACTERS, '$1');
  text = replaceSpans(text, spansOf(text, /<<<+/g), '<');
  text = replaceSpans(text, spansOf(text, />>>+/g), '>');
  const names = spansOf(text, BOUNDARY_NAME).filter(({ start, end }) => !isOrdinaryProse(text, start, end));
  text = replaceSpans(text, names, '(forged marker)');
  return replaceSpans(text, spansOf(text, ANY_TOKEN), '(control token)');
}
