import { chunk, uniqBy } from 'es-toolkit';
import { typicalOf } from '@/lib/text/most-typical';
import { isStatement, standsAlone } from '@/lib/text/quotable';
import { splitSentences } from '@/lib/text/split-sentences';
import type { Evidence } from '@/lib/writing/evidence';
import { asQuote, type Quotes } from './candidates';

/** A shorter sentence is mostly a link between others, and a longer one a table that was read as text. */
const LENGTHS = { least: 60, most: 400 };
const SENTENCES_FOR_A_POINT = 5;
const MOST_POINTS = 7;

/** An article's first whole sentence, and the most typical one of each part after it. */
export function quoteSummary(passages: Evidence[]): Quotes {
  const all = passages.flatMap((evidence) => splitSentences(evidence.text).map(({ text }) => ({ text, evidence })));
  const whole = uniqBy(all, ({ text }) => text).filter(({ text }) => isStatement(text) && text.length <= LENGTHS.most);
  const telling = whole.filter(({ text }) => standsAlone(text) && text.length >= LENGTHS.least);
  const [lead, ...rest] = telling.length > 1 ? telling : whole;
  if (!lead) return { lines: [], nearest: [] };
  const typical = typicalOf(passages.map(({ text }) => text));
  const parts = chunk(rest, Math.max(SENTENCES_FOR_A_POINT, Math.ceil(rest.length / MOST_POINTS)));
  const points = parts.flatMap((part) => typical(part, 1));
  const items = points.map((point, block) => ({ ...asQuote(point), place: { kind: 'item' as const, block } }));
  return { lines: [asQuote(lead), ...items], nearest: [] };
}
