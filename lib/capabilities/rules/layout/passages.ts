import { splitSentences } from '@/lib/text/split-sentences';

export interface ArticleLine {
  /** Without Markdown's marks, and with plain spaces and hyphens. */
  text: string;
  /** As the article has it. */
  quote: string;
}

export type LayoutPart = (ArticleLine & { kind: 'heading' | 'sentence' }) | { kind: 'table'; rows: ArticleLine[] };

/** Anything longer is data or code. The cap also bounds the work that any one rule can be made to do. */
const MAX_PASSAGE_LENGTH = 1200;
const MAX_HEADING_LENGTH = 70;
const BULLET = /^\s{0,12}(?:[-*+•>]|\d{1,2}[.)])\s/;
const LABELLED = /^[^:.\n]{1,40}:\W/;
const RULE_ROW = /^[\s|:]*-[\s|:-]*$/;
const LINK = /\[([^[\]]{1,100})\]\((?:[^()]{0,300})\)/g;

function lineOf(quote: string): ArticleLine {
  const text = quote
    .replace(BULLET, '')
    .replace(LINK, '$1')
    .replace(/^#{1,6} |[*`]|<\/?(?:b|strong|sup|br ?\/?)>/g, '')
    .replace(/[\u2010\u2011]/g, '-')
    .replace(/\s+/g, ' ');
  return { text: text.trim(), quote: quote.trim() };
}

const isRow = (line: string): boolean => line.startsWith('|') || (line.split('|', 3).length > 2 && !line.endsWith('.'));

/** The rule under a header stays in the header's quote, so that the quotes of the rows join up into the article's text. */
function rowsOf(lines: string[]): ArticleLine[] {
  const rows: ArticleLine[] = [];
  for (const line of lines.filter(({ length }) => length <= MAX_PASSAGE_LENGTH)) {
    const [header] = rows;
    if (!RULE_ROW.test(line)) rows.push(lineOf(line));
    else if (header && rows.length === 1) header.quote += `\n${line}`;
  }
  return rows;
}

/** Plain text is often wrapped at a fixed width, so a line break alone doesn't end a sentence. */
function continues(above: string, line: string): boolean {
  if (!above || !line || isRow(above) || isRow(line)) return isRow(above) && isRow(line);
  if (above.startsWith('#') || line.startsWith('#') || BULLET.test(line)) return false;
  return !LABELLED.test(line) || /^[a-z]+ [a-z]+ [a-z]/.test(line);
}

function paragraphsOf(text: string): string[][] {
  const paragraphs: string[][] = [];
  let above = '';
  for (const written of text.split('\n')) {
    const line = written.trim();
    if (continues(above, line)) paragraphs.at(-1)?.push(written);
    else if (line) paragraphs.push([written]);
    above = line;
  }
  return paragraphs;
}

function passagesIn(lines: string[]): LayoutPart[] {
  const whole = lines.join('\n').trim();
  if (isRow(lines[0]?.trim() ?? '')) return [{ kind: 'table', rows: rowsOf(lines) }];
  const standsAlone = whole.length <= MAX_HEADING_LENGTH && !BULLET.test(whole) && !/[.!?,]$|[:$\n]/.test(whole);
  if (/^#{1,6} /.test(whole) || standsAlone)
    return [{ kind: 'heading', ...lineOf(whole.slice(0, MAX_PASSAGE_LENGTH)) }];
  return splitSentences(whole.replaceAll('\n', ' '))
    .filter(({ text }) => text.length <= MAX_PASSAGE_LENGTH)
    .map(({ start, end }) => ({ kind: 'sentence', ...lineOf(whole.slice(start, end)) }));
}

/** A text as headings, sentences and tables, in reading order. */
export function passagesOf(text: string): LayoutPart[] {
  return paragraphsOf(text).flatMap(passagesIn);
}

export function titleLine(title: string): ArticleLine {
  return lineOf(title.slice(0, MAX_PASSAGE_LENGTH));
}
