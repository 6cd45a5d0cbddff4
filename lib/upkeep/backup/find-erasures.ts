import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { camelCase, mapKeys, uniq } from 'es-toolkit';
import { z } from 'zod';
import { BroadsheetError } from '@/lib/core/errors';
import type { Settings } from '@/lib/core/settings';
import { entrySchema, type ErasureNote, NOTES_FOLDER, notesFolder, readErasureNotes, toNotes } from './erasure-notes';
import { readBatches, readHeader } from './format';

export interface ErasureRecord {
  /** The folders and files that were read. With none, nobody knows what was erased after the backup. */
  places: string[];
  notes: ErasureNote[];
}

const orderSchema = z.object({
  kind: z.enum(['content', 'article', 'source']),
  hash: z.string(),
  userId: z.string().nullable(),
  reason: z.string(),
});

async function notesOfBackup(path: string): Promise<ErasureNote[]> {
  await readHeader(path);
  const orders: z.infer<typeof orderSchema>[] = [];
  const entries: ErasureNote['entries'] = [];
  const fieldsOf = (row: string): unknown => mapKeys(JSON.parse(row), (_, column) => camelCase(String(column)));
  for await (const { section, rows } of readBatches(path)) {
    if (section === 'tombstones')
      orders.push(...rows.flatMap((row) => orderSchema.safeParse(fieldsOf(row)).data ?? []));
    if (section === 'erased_entries') entries.push(...rows.map((row) => entrySchema.parse(fieldsOf(row))));
  }
  return toNotes(orders, entries);
}

/** `given` is a later backup, a folder of notes, or the data folder or backup folder that holds one. */
function placeOf(given: string): string {
  const path = resolve(given);
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  const folders = [join(path, 'backups', NOTES_FOLDER), join(path, NOTES_FOLDER)];
  const found = [...folders, ...(basename(path) === NOTES_FOLDER ? [path] : [])].find((folder) => existsSync(folder));
  if (found) return found;
  throw new BroadsheetError(
    'not_found',
    `${given} is not a backup, and has no folder "${NOTES_FOLDER}". Nothing was restored.`,
  );
}

/** Looks beside the backup, in this data folder, in that of the desk that wrote it, and wherever it is told to. */
export async function findErasures(settings: Settings, path: string, given: string[] = []): Promise<ErasureRecord> {
  const { notesFolder: ofWriter } = await readHeader(path);
  const usual = [resolve(dirname(path), NOTES_FOLDER), notesFolder(settings), ...(ofWriter ? [ofWriter] : [])];
  const places = uniq([...usual.filter((folder) => existsSync(folder)), ...given.map(placeOf)]);
  const notes = await Promise.all(
    places.map((place) => (statSync(place).isFile() ? notesOfBackup(place) : readErasureNotes(place))),
  );
  return { places, notes: notes.flat() };
}
