import { createReadStream, createWriteStream, rmSync, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { moveIntoPlace } from '@/lib/core/durable-files';
import { BroadsheetError, messageOf } from '@/lib/core/errors';
import { parseInput } from '@/lib/core/parse-input';
import { readMigrations } from '@/lib/db/migrate';
import { CONTENT_OPENING, type BackupLine, splitLines } from './split-lines';

// A backup is gzipped JSON Lines. The first line is the header; each other is `["section", {…}]`, and the last counts them.

export const FORMAT = { format: 'broadsheet-backup', version: 1 } as const;
// Sections that are no table.
export const JOBS = '@jobs';
export const VECTORS = '@vectors';
export const END = '@end';
// These two are in no file. A large original is read as pieces of hex, and then as its row with empty content.
export const PIECE = '@piece';
export const PIECED_ORIGINAL = '@pieced';

const headerSchema = z.object({
  format: z.literal(FORMAT.format),
  version: z.int(),
  createdAt: z.string(),
  migrations: z.array(z.string()),
  /** The store's `erasureMark` before anything was copied. A backup without one may hold whatever was erased. */
  erasureMark: z.int().default(0),
  /** Where the desk that wrote it notes its erasures. */
  notesFolder: z.string().optional(),
  /** The columns of each table. */
  tables: z.record(z.string(), z.array(z.string())),
});
export type Header = z.infer<typeof headerSchema>;

/** Rows of one section, as JSON text. They pass between file and database unparsed, so no number or time is rounded. */
export interface Batch {
  section: string;
  rows: string[];
  /** In writing a large original: its content as pieces of hex, which its one row leaves out. */
  content?: AsyncIterable<string>;
}

const BATCH_ROWS = 500;
const BATCH_CHARACTERS = 2 ** 21;

async function* withContent(line: string, pieces: AsyncIterable<string>): AsyncGenerator<string> {
  const ending = '}]\n';
  yield `${line.slice(0, -ending.length)}${CONTENT_OPENING}`;
  yield* pieces;
  yield `"${ending}`;
}

/** Written aside and moved into place, so that a file of this name is always whole. It holds keys: only its owner can read it. */
export async function writeBackupFile(path: string, header: Header, batches: AsyncIterable<Batch>): Promise<number> {
  let count = 0;
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify(header)}\n`;
    for await (const { section, rows, content } of batches) {
      count += rows.length;
      // Some line readers also break at these two, which JSON leaves as they are.
      const text = rows
        .map((row) => `["${section}",${row}]\n`)
        .join('')
        .replaceAll('\u2028', '\\u2028')
        .replaceAll('\u2029', '\\u2029');
      if (content) yield* withContent(text, content);
      else yield text;
    }
    yield `["${END}",${count}]\n`;
  }

  const draft = `${path}.part`;
  try {
    await pipeline(
      Readable.from(lines(), { objectMode: false }),
      createGzip({ level: 3 }),
      createWriteStream(draft, { mode: 0o600 }),
    );
    await moveIntoPlace(draft, path);
    return count;
  } catch (cause) {
    rmSync(draft, { force: true });
    if (!(cause as NodeJS.ErrnoException).syscall) throw cause;
    throw new BroadsheetError('unavailable', `Cannot write ${path}: ${messageOf(cause)}.`, { cause });
  }
}

async function* linesOf(path: string): AsyncGenerator<BackupLine> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new BroadsheetError('not_found', `There is no file at ${path}.`);
  const input = createGunzip();
  // A failure reaches the reader through `input`.
  pipeline(createReadStream(path), input).catch(() => {});
  try {
    yield* splitLines(input.setEncoding('utf8'));
  } catch (cause) {
    const why = /header check/.test(messageOf(cause))
      ? 'is not a Broadsheet backup, or has been unzipped'
      : 'is cut off or damaged';
    throw new BroadsheetError('invalid_input', `${path} ${why}. Nothing was restored.`, { cause });
  } finally {
    input.destroy();
  }
}

export async function readHeader(path: string): Promise<Header> {
  for await (const { text: line } of linesOf(path)) {
    if (!line.startsWith(`{"format":"${FORMAT.format}"`)) break;
    const header: Header = JSON.parse(line);
    const known = readMigrations().map(({ name }) => name);
    if (header.version > FORMAT.version || header.migrations.some((name) => !known.includes(name))) {
      throw new BroadsheetError('invalid_input', `${path} was written by a newer Broadsheet. Upgrade to restore it.`);
    }
    return parseInput(headerSchema, header);
  }
  throw new BroadsheetError('invalid_input', `${path} is not a Broadsheet backup.`);
}

const rowOf = (line: string, section: string): string => line.slice(`["${section}",`.length, -1);

/** Throws at the end if the file is not whole. */
export async function* readBatches(path: string): AsyncGenerator<Batch> {
  let batch = { section: '', rows: [] } as Batch;
  let size = 0;
  let count = 0;
  let whole = false;
  for await (const { kind, text: line } of linesOf(path)) {
    const section = /^\["(@?\w+)",/.exec(line)?.[1] ?? '';
    if (kind !== 'whole') {
      if (batch.rows.length > 0) yield batch;
      batch = { section: '', rows: [] };
      if (kind === 'rest') count += 1;
      yield kind === 'piece'
        ? { section: PIECE, rows: [line] }
        : { section: PIECED_ORIGINAL, rows: [rowOf(line, section)] };
      continue;
    }
    if (!section) continue;
    if (section !== batch.section || batch.rows.length === BATCH_ROWS || size > BATCH_CHARACTERS) {
      if (batch.rows.length > 0) yield batch;
      [batch, size] = [{ section, rows: [] }, 0];
    }
    const row = rowOf(line, section);
    whole = section === END && Number(row) === count;
    batch.rows.push(row);
    size += row.length;
    count += 1;
  }
  if (!whole) throw new BroadsheetError('invalid_input', `${path} is cut off or damaged. Nothing was restored.`);
}
