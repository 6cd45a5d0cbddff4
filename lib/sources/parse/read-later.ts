// The exports of Pocket, Instapaper and wallabag that are not JSON.
import { pipeline } from 'node:stream';
import { parse as csvParser } from 'csv-parse';
import { unzipSync } from 'fflate';
import { Parser as HtmlParser } from 'htmlparser2';
import { BroadsheetError } from '@/lib/core/errors';

/** An article that a person saved in a read-later tool. Only wallabag keeps its text. */
export interface SavedArticle {
  url: string;
  title?: string;
  date?: string;
  /** The words that were selected when it was saved. */
  selection?: string;
  html?: string;
  author?: string | null;
}

export type SavedEntry = { line: number } & ({ saved: SavedArticle } | { reason: string });

type Reader = (texts: AsyncIterable<string>) => AsyncIterable<SavedEntry>;
type Row = Partial<Record<string, string>>;

interface Table {
  /** With `url`, these tell one tool's export from any other table. */
  columns: string[];
  read(row: Row): Omit<SavedArticle, 'url' | 'title'>;
}

const POCKET: Table = { columns: ['timeadded'], read: (row) => ({ date: row.timeadded }) };

const INSTAPAPER: Table = {
  columns: ['selection', 'timestamp'],
  read: (row) => ({ date: row.timestamp, selection: row.selection }),
};

const WALLABAG: Table = {
  columns: ['content', 'creationdate'],
  // It puts the day first, and gives the hour on a 12-hour clock without saying which half.
  read: (row) => ({
    date: row.creationdate?.replace(/^(\d\d)\/(\d\d)\/(\d{4}) [\d:]+$/, '$3-$2-$1'),
    html: row.content,
  }),
};

const DELIMITERS = [',', ';', '\t', '|'];
const BROKEN_QUOTE = 'A quotation mark is opened here or above and not closed, so these rows could not be read.';

const columnName = (heading: string): string => heading.toLowerCase().replace(/[^a-z]/g, '');

/** A title whose quote is left open runs on to the next quote, over other rows and their addresses. */
const holdsOtherRows = ({ title = '' }: Row): boolean => /[\r\n]/.test(title) && /https?:\/\//.test(title);

function tableReader(table: Table, names: string[], delimiter: string, headerLine: number): Reader {
  return async function* (texts) {
    const skipped: SavedEntry[] = [];
    const parser = csvParser({
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      from_line: headerLine + 1,
      info: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
      skip_records_with_error: true,
    });
    parser.on('skip', () => skipped.push({ line: parser.info.lines, reason: BROKEN_QUOTE }));
    // A failure destroys the parser, and so reaches the loop below.
    pipeline(texts, parser, () => {});
    for await (const { record, info } of parser as AsyncIterable<{ record: string[]; info: { lines: number } }>) {
      const row: Row = Object.fromEntries(names.map((name, place) => [name, record[place]?.trim()]));
      const line = info.lines;
      if (holdsOtherRows(row)) yield { line, reason: BROKEN_QUOTE };
      else if (table.columns.some((name) => row[name] === undefined))
        yield { line, reason: 'This row has fewer columns than the header. It may be cut short.' };
      else yield { line, saved: { url: row.url ?? '', title: row.title, ...table.read(row) } };
    }
    yield* skipped;
  };
}

/** Pocket's export until 2024: a page of links, which are numbered here in place of lines. */
async function* readPocketPage(texts: AsyncIterable<string>): AsyncIterable<SavedEntry> {
  const entries: SavedEntry[] = [];
  let line = 0;
  let open: (SavedArticle & { title: string }) | null = null;
  const parser = new HtmlParser({
    onopentag(name, { href = '', time_added: date }) {
      if (name === 'a') open = { url: href, title: '', date };
    },
    ontext(text) {
      if (open) open.title += text;
    },
    onclosetag(name) {
      if (name !== 'a' || !open) return;
      entries.push({ line: (line += 1), saved: open });
      open = null;
    },
  });
  for await (const text of texts) {
    parser.write(text);
    yield* entries.splice(0);
  }
  parser.end();
  yield* entries;
}

/** A spreadsheet may have put lines above the header, and another sign between the columns. */
const MOST_LINES_TO_HEADER = 10;

/** The reader for a file that opens as one of these exports does. */
export function readLaterReader(opening: string): Reader | null {
  if (/^\s*</.test(opening)) return /<title>\s*Pocket Export|\stime_added=/i.test(opening) ? readPocketPage : null;
  if (/^\s*[[{]/.test(opening)) return null;
  for (const [index, line] of opening.split(/\r\n?|\n/, MOST_LINES_TO_HEADER).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map(columnName);
      const table = [POCKET, INSTAPAPER, WALLABAG].find(({ columns }) =>
        ['url', ...columns].every((name) => names.includes(name)),
      );
      if (table) return tableReader(table, names, delimiter, index + 1);
    }
  }
  return null;
}

/** The tables in Pocket's ZIP file, each of up to 10,000 links, by name. Any other ZIP file has none. */
export function pocketParts(zip: Uint8Array, maxBytes: number): [name: string, bytes: Uint8Array][] {
  let size = 0;
  let files: Record<string, Uint8Array>;
  try {
    files = unzipSync(zip, {
      filter: ({ name, originalSize }) => /(^|\/)part_\d+\.csv$/.test(name) && (size += originalSize) <= maxBytes,
    });
  } catch (cause) {
    throw new BroadsheetError('invalid_input', 'This zipped file is damaged or cut short. Download it again.', {
      cause,
    });
  }
  if (size > maxBytes)
    throw new BroadsheetError('too_large', 'This file unpacks to more than an import can be. Import its parts singly.');
  return Object.entries(files).sort(([one], [other]) => one.localeCompare(other));
}
