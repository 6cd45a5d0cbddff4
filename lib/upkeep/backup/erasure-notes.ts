// A backup cannot know what is erased after it. Notes in the data folder, on either store, tell a restore what to erase
// again. Like tombstones, they hold only ids, hashes and the admin's reason.
import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { type ErasureOrder, erasureOrders } from '@/lib/archive/tombstones';
import type { Context } from '@/lib/context/context';
import { groupBy } from '@/lib/core/collections';
import { makePrivateFolder, moveIntoPlace } from '@/lib/core/durable-files';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import type { Settings } from '@/lib/core/settings';
import type { Db } from '@/lib/db/client';
import { backupFolder } from './daily-files';

export const entrySchema = z.object({
  articleId: z.string(),
  sourceId: z.string(),
  sourceKey: z.string(),
  urlKey: z.string(),
  guidKey: z.string().nullable(),
  itemKeys: z.record(z.string(), z.json()),
});

const noteSchema = z.object({
  userId: z.string().nullable(),
  reason: z.string(),
  targets: z.array(z.object({ what: z.enum(['original', 'article', 'source']), id: z.string() })),
  /** They keep out an article that is younger than the backup, when its source offers it again. */
  entries: z.array(entrySchema).default([]),
});
export type ErasureNote = z.infer<typeof noteSchema>;

export const NOTES_FOLDER = 'erasures';

export const notesFolder = (settings: Settings): string => resolve(backupFolder(settings), NOTES_FOLDER);

/** One note for each person and reason. */
export function toNotes(orders: ErasureOrder[], entries: ErasureNote['entries']): ErasureNote[] {
  const entriesOf = groupBy(entries, ({ articleId }) => articleId);
  return [...groupBy(orders, ({ userId, reason }) => `${userId} ${reason}`).values()].map((alike) => ({
    userId: alike[0]?.userId ?? null,
    reason: alike[0]?.reason ?? '',
    targets: alike.map(({ kind, hash }) => ({ what: kind === 'content' ? 'original' : kind, id: hash })),
    entries: alike.flatMap(({ hash }) => entriesOf.get(hash) ?? []),
  }));
}

export async function notesOfStore(db: Db, except = new Set<string>()): Promise<ErasureNote[]> {
  const orders = (await erasureOrders(db)).filter(({ hash }) => !except.has(hash));
  return orders.length === 0 ? [] : toNotes(orders, z.array(entrySchema).parse(await db.erasedEntry.findMany()));
}

async function writeNote(folder: string, note: ErasureNote): Promise<void> {
  const path = join(folder, `${newId()}.json`);
  const draft = `${path}.part`;
  await makePrivateFolder(folder);
  await writeFile(draft, JSON.stringify(note), { mode: 0o600 });
  await moveIntoPlace(draft, path);
}

async function readNote(path: string): Promise<ErasureNote> {
  const text = await readFile(path, 'utf8');
  try {
    return noteSchema.parse(JSON.parse(text));
  } catch (cause) {
    throw new BroadsheetError(
      'invalid_input',
      `${path} is damaged, so nothing was restored. Delete it, restore, and repeat the erasure that it recorded.`,
      { cause },
    );
  }
}

/** Oldest first. */
async function notePaths(folder: string): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  return names
    .filter((name) => /^\w[\w-]*\.json$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

export async function readErasureNotes(folder: string): Promise<ErasureNote[]> {
  const notes: ErasureNote[] = [];
  for (const path of await notePaths(folder)) notes.push(await readNote(path));
  return notes;
}

/** What a damaged note named counts as not noted, and so is written again. */
async function notedIds(folder: string): Promise<Set<string>> {
  const ids = new Set<string>();
  for (const path of await notePaths(folder))
    for (const { id } of (await readNote(path).catch(() => null))?.targets ?? []) ids.add(id);
  return ids;
}

/**
 * Writes a note of each erasure that has none. A folder that cannot be written must not stop an erasure or a backup,
 * and the clock tries again. With `evenIfNone`, an empty folder is left, which tells a restore that nothing was erased.
 */
export async function noteErasures({ db, settings, log }: Context, { evenIfNone = false } = {}): Promise<void> {
  const folder = notesFolder(settings);
  try {
    if (evenIfNone) await makePrivateFolder(folder);
    for (const note of await notesOfStore(db, await notedIds(folder))) await writeNote(folder, note);
  } catch (error) {
    log.error({ err: error }, `Cannot note erasures in ${folder}, so a restore would not repeat them.`);
  }
}
