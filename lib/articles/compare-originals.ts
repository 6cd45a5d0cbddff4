import { oneLine } from '@/lib/text/strings';
import { EXTRACTION_MODES, type Original } from './derive-content';
import { extractContent } from './extract/extract-content';
import { type MarkupPart, ownMarkup } from './extract/own-markup';
import { steadyText } from './steady-text';

export interface ComparedOriginals {
  /** In the title and the text. */
  sameWords: boolean;
  /** But for the passing of time, counters and, on a watched page, the order of its blocks. */
  saysTheSame: boolean;
  removed: MarkupPart[];
  added: MarkupPart[];
}

/** More changes than this are a new layout, and the first of them show that. */
const MAX_CHANGES = 200;

function read(original: Original): { words: string; steady: string; parts: MarkupPart[] } {
  const input = { ...original, mode: EXTRACTION_MODES[original.origin] };
  const extracted = extractContent(input);
  const title = original.title || extracted.title || '';
  return {
    steady: `${title}\n${steadyText(extracted.text, { anyOrder: original.origin === 'watch' })}`,
    words: [title, extracted.text].map(oneLine).join('\n'),
    parts: ownMarkup(input, extracted),
  };
}

function lacking(parts: MarkupPart[], others: MarkupPart[]): MarkupPart[] {
  const keys = new Set(others.map(({ key }) => key));
  return parts.filter(({ key }) => !keys.has(key)).slice(0, MAX_CHANGES);
}

/** What the publisher changed. Both are read afresh and alike, so a change in how we read can never pass for theirs. Pure. */
export function compareOriginals(before: Original, after: Original): ComparedOriginals {
  const old = read(before);
  const now = read(after);
  return {
    sameWords: old.words === now.words,
    saysTheSame: old.steady === now.steady,
    removed: lacking(old.parts, now.parts),
    added: lacking(now.parts, old.parts),
  };
}
