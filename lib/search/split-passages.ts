import type { Span } from '@/lib/text/patterns';
import { splitSentences } from '@/lib/text/split-sentences';

/** The interface promises at most 1,200 characters, and the default model reads about that many. */
export const MAX_PASSAGE = 1200;

/** Cuts a sentence that is too long for a passage, at a space where there is one. */
function* fit(text: string, { start, end }: Span): Generator<Span> {
  while (end - start > MAX_PASSAGE) {
    const head = text.slice(start, start + MAX_PASSAGE).replace(/[\ud800-\udbff]$/, '');
    const space = head.lastIndexOf(' ');
    const cut = start + (space > MAX_PASSAGE / 2 ? space : head.length);
    yield { start, end: cut };
    start = cut;
  }
  yield { start, end };
}

/** Exact slices of whole sentences, of about equal length, so that no article ends in a scrap. */
export function splitPassages<T extends string>(text: T): T[] {
  const target = text.length / Math.ceil(text.length / MAX_PASSAGE);
  const passages: Span[] = [];
  for (const sentence of splitSentences(text)) {
    for (const span of fit(text, sentence)) {
      const last = passages.at(-1);
      if (last && span.end - last.start <= MAX_PASSAGE && last.end - last.start < target) last.end = span.end;
      else passages.push({ start: span.start, end: span.end });
    }
  }
  return passages.map(({ start, end }) => text.slice(start, end).trim() as T);
}
