import type { List, Nodes, Root, Table } from 'mdast';
import { hasVerb } from '@/lib/text/has-verb';
import { endOf, parseMarkdown, type PlainText, plainTextOf, startOf } from '@/lib/text/read-markdown';
import { splitSentences } from '@/lib/text/split-sentences';
import { oneLine, storable } from '@/lib/text/strings';
import { fragment } from '@/lib/text/patterns';

/** The words that are checked and shown, and the part of the draft that they come from. */
export interface DraftLine {
  text: string;
  start: number;
  end: number;
  /** Where its paragraph, heading or row starts. */
  block: number;
  kind?: 'code' | 'heading' | 'header_row';
  /** A table's row, with each value after the name of its column. */
  withHeader?: string;
  /** The sentence that it is a part of, if the cut after an abbreviation was wrong. */
  uncut?: string;
}

/** The list that copying adds: each item a link, and a quote below it. */
function sourceListOf({ children }: Root): List | undefined {
  const isSource = ({ children: [credit, quote] }: List['children'][number]): boolean =>
    credit?.type === 'paragraph' && credit.children[0]?.type === 'link' && quote?.type === 'blockquote';
  return children.findLast(
    (node): node is List => node.type === 'list' && Boolean(node.ordered) && node.children.every(isSource),
  );
}

function blocksOf(node: Nodes): Nodes[] {
  if (['paragraph', 'heading', 'table', 'code', 'html'].includes(node.type)) return [node];
  return 'children' in node ? node.children.flatMap(blocksOf) : [];
}

function without({ text, places }: PlainText, pattern: RegExp, replacement = ''): PlainText {
  return Array.from(text.matchAll(pattern)).reduceRight(
    (rest, { 0: found, index }) => ({
      text: rest.text.slice(0, index) + replacement + rest.text.slice(index + found.length),
      places: rest.places.toSpliced(index + replacement.length, found.length - replacement.length),
    }),
    { text, places },
  );
}

const MARKS = String.raw`(?:\[\d{1,2}\])+`;
/** What copying writes after a sentence, and a footnote's number at its end. Any other number in brackets is part of the claim. */
const CITATIONS = new RegExp(
  fragment` \((?:contradicted by (?:\[\d+\])+|no source found|not checked)\)|
    (?<=[.!?。]["”’)]?) ?(?:\[\d+\])+| ?${MARKS}(?=[.!?]?(?:\n|$)|[.!?] )`,
  'g',
);
/** A line that ends in a word, a number or a comma was wrapped. After a colon or a stop, the next line is another. */
const WRAP = /(?<![.!?:。]["”’)]?)\s*\n\s*/g;
const BEFORE_A_NAME =
  /(?:\b(?:in|to|from|across|outside|and) the (?:\p{Lu}\.){2,}|\b(?:Inc|Corp|Ltd|Co)\.) (?=\p{Lu})/gu;

/** "…in the U.S. Larkspur said…" is two sentences if each half has a verb, where "…in the U.S. Senate" is one. */
async function splitAtAbbreviations(text: string, start: number): Promise<{ start: number; end: number }[]> {
  for (const { 0: found, index } of text.matchAll(BEFORE_A_NAME)) {
    const cut = index + found.length;
    if ((await hasVerb(text.slice(0, cut))) && (await hasVerb(text.slice(cut))))
      return [{ start, end: start + cut - 1 }, ...(await splitAtAbbreviations(text.slice(cut), start + cut))];
  }
  return [{ start, end: start + text.length }];
}

/** A header's capital would make a name of it. */
const asLabel = (header: string): string => (/^\p{Lu}[\p{Ll} ]+$/u.test(header) ? header.toLowerCase() : header);

/** "Larkspur: raised $3 million, staff 40". The first cell says what the row is about, unless it is only a number. */
function withHeader(cells: string[], headers: string[]): string {
  const labelled = cells.map((cell, column) => cell && `${asLabel(headers[column] ?? '')} ${cell}`.trim());
  const [first = ''] = cells;
  const subject = /\p{L}/u.test(first) ? first : labelled[0];
  return [subject, labelled.slice(1).filter(Boolean).join(', ')].filter(Boolean).join(': ');
}

function rowsOf(table: Table, draft: string): DraftLine[] {
  const read = (node: Nodes): PlainText => without(plainTextOf(node, draft), CITATIONS);
  const cellsOf = (row: Table['children'][number]): string[] =>
    row.children.map((cell) => oneLine(storable(read(cell).text)));
  const [headers = []] = table.children.slice(0, 1).map(cellsOf);
  return table.children.map((row, place) => {
    const { text, places } = without(read(row), /^[, ]+|[, ]+$/g);
    const line = { text: oneLine(storable(text)), ...spanOf(places, 0, text.length, draft), block: startOf(row) };
    return place === 0 ? { ...line, kind: 'header_row' } : { ...line, withHeader: withHeader(cellsOf(row), headers) };
  });
}

function spanOf(places: number[], start: number, end: number, draft: string): Pick<DraftLine, 'start' | 'end'> {
  const last = (places[end - 1] ?? 0) + 1;
  // A mark belongs after the emphasis or the link that closes the sentence.
  const closing = /^(?:[*_`]+|\]\([^\s)]*\))*/.exec(draft.slice(last))?.[0] ?? '';
  return { start: places[start] ?? 0, end: last + closing.length };
}

const hasWords = ({ text }: DraftLine): boolean => /[\p{L}\p{N}]/u.test(text);

async function linesOf(block: Nodes, draft: string): Promise<DraftLine[]> {
  if (block.type === 'code')
    return [{ text: block.value, start: startOf(block), end: endOf(block), block: startOf(block), kind: 'code' }];
  if (block.type === 'table') return rowsOf(block, draft).filter(hasWords);
  const { text, places } = without(without(plainTextOf(block, draft), CITATIONS), WRAP, ' ');
  const lines: DraftLine[] = [];
  for (const sentence of splitSentences(text))
    for (const { start, end } of await splitAtAbbreviations(sentence.text, sentence.start))
      lines.push({
        text: oneLine(storable(text.slice(start, end))),
        ...spanOf(places, start, end, draft),
        block: startOf(block),
        uncut: end - start < sentence.text.length ? oneLine(storable(sentence.text)) : undefined,
        kind: block.type === 'heading' ? 'heading' : undefined,
      });
  return lines.filter(hasWords);
}

/** Every sentence, heading, row and block of code of a draft in Markdown, less the citations that an earlier check added. */
export async function splitDraft(draft: string): Promise<DraftLine[]> {
  const root = parseMarkdown(draft);
  const sources = sourceListOf(root);
  const lines: DraftLine[] = [];
  for (const block of root.children.filter((node) => node !== sources).flatMap(blocksOf))
    lines.push(...(await linesOf(block, draft)));
  return lines;
}
