// A document in each medium that is no page. Its words are outside text in all of them.
import { escapeUTF8 } from 'entities/escape';
import { escapeMarkdown, markdownLink } from '@/lib/text/write-markdown';
import { type DocumentBlock, blocksOf, type Citation, type Statement, type DocumentTable } from './document';

type Escape = (text: string) => string;

const asItIs: Escape = (text) => text;

/** Such as "[1][3]". */
export const citationMarks = (citations: Citation[]): string => citations.map(({ n }) => `[${n}]`).join('');

export function statementText({ text, citations, working }: Statement, escape = asItIs): string {
  return [escape(text), working && `(${escape(working)})`, citationMarks(citations)].filter(Boolean).join(' ');
}

const lineOf = (statements: Statement[], escape: Escape): string =>
  statements.map((statement) => statementText(statement, escape)).join(' ');

function gridOf({ columns, rows }: DocumentTable, escape: Escape): string[][] {
  const textOf = (cell?: Statement): string => (cell ? statementText(cell, escape) : '–');
  return [columns.map(escape), ...rows.map(({ label, cells }) => [escape(label), ...cells.map(textOf)])];
}

/** Its columns line up, so that it reads in a terminal too. */
function tableInLines(table: DocumentTable, escape: Escape): string {
  const [header = [], ...rows] = gridOf(table, escape);
  const widths = header.map((label, at) => Math.max(3, label.length, ...rows.map((row) => row[at]?.length ?? 0)));
  const rule = widths.map((width) => '-'.repeat(width));
  const rowOf = (cells: string[]): string => `| ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`;
  return [header, rule, ...rows].map(rowOf).join('\n');
}

function blockInLines(block: DocumentBlock, escape: Escape): string {
  if (block.kind === 'heading') return `### ${escape(block.text)}`;
  if (block.kind === 'paragraph') return lineOf(block.statements, escape);
  if (block.kind === 'table') return tableInLines(block, escape);
  return block.items.map((item) => `- ${lineOf(item, escape)}`).join('\n');
}

export function asPlainText(statements: readonly Statement[], between = '\n\n'): string {
  return blocksOf(statements)
    .map((block) => blockInLines(block, asItIs))
    .join(between);
}

export function asMarkdown(statements: readonly Statement[]): string {
  return blocksOf(statements)
    .map((block) => blockInLines(block, escapeMarkdown))
    .join('\n\n');
}

const inTags = (tag: string, contents: string[]): string => contents.map((one) => `<${tag}>${one}</${tag}>`).join('');

function blockAsHtml(block: DocumentBlock): string {
  if (block.kind === 'heading') return inTags('h3', [escapeUTF8(block.text)]);
  if (block.kind === 'paragraph') return inTags('p', [lineOf(block.statements, escapeUTF8)]);
  if (block.kind === 'list')
    return `<ul>${inTags(
      'li',
      block.items.map((item) => lineOf(item, escapeUTF8)),
    )}</ul>`;
  const rows = gridOf(block, escapeUTF8).map((cells, at) => inTags(at === 0 ? 'th' : 'td', cells));
  return `<table border="1" cellpadding="6" style="border-collapse:collapse">${inTags('tr', rows)}</table>`;
}

export const asHtml = (statements: readonly Statement[]): string => blocksOf(statements).map(blockAsHtml).join('');

export const dayOf = (iso: string, shift = 0): string =>
  new Date(Date.parse(iso) + shift).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

/** A PDF or a message has no address on the web, so its link leads to its page on this desk. */
export const linkOf = ({ url, articleId }: Pick<Citation, 'url' | 'articleId'>, site: string): string =>
  /^https?:/i.test(url) ? url : `${site}/articles/${articleId}`;

const creditOf = ({ publisher, publishedAt, page }: Citation): string =>
  `${publisher}, ${dayOf(publishedAt)}${page ? `, page ${page}` : ''}`;

export function sourcesAsMarkdown(citations: readonly Citation[], site = ''): string {
  const items = citations.map((citation) => {
    const { n, title, quote } = citation;
    const credit = `${markdownLink(title, linkOf(citation, site))}, ${escapeMarkdown(creditOf(citation))}`;
    return `${n}. ${credit}\n${' '.repeat(`${n}. `.length)}> ${escapeMarkdown(quote)}`;
  });
  return items.join('\n');
}

export function sourcesAsHtml(citations: readonly Citation[], site: string): string {
  const items = citations.map((citation) => {
    const link = `<a href="${escapeUTF8(linkOf(citation, site))}">${escapeUTF8(citation.title)}</a>`;
    return `[${citation.n}] ${link}, ${escapeUTF8(creditOf(citation))}`;
  });
  return inTags('p', [items.join('<br>')]);
}

/** For a spreadsheet: the cells without their marks, and each row's sources in a column of their own. */
export function tableAsRows({ columns, rows }: DocumentTable, site: string): string[][] {
  const sourcesOf = (cells: (Statement | undefined)[]): string =>
    [...new Set(cells.flatMap((cell) => cell?.citations.map((citation) => linkOf(citation, site)) ?? []))].join(' ');
  return [
    [...columns, 'Sources'],
    ...rows.map(({ label, cells }) => [label, ...cells.map((cell) => cell?.text ?? ''), sourcesOf(cells)]),
  ];
}
