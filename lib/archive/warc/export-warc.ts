import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { moveIntoPlace } from '@/lib/core/durable-files';
import { BroadsheetError, messageOf } from '@/lib/core/errors';
import { newId, sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import PACKAGE from '../../../package.json';
import { shownAddressOf } from '../shown-address';
import { listSightingIds, readParts, readSightings, type SightedOriginal, type SightingFilter } from './read-sightings';
import { asUri, fieldLines, gzipRecords, newRecordId, type WarcRecord } from './warc-record';

export interface WarcExport {
  sightings: number;
  /** The originals that no longer match their hash. Each is written as it is, under the digest that it should have. */
  altered: string[];
}

interface Watching {
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
}

const EXTENSION = '.warc.gz';

function warcinfoRecord(path: string, { source, from, to }: SightingFilter): WarcRecord {
  const about = Buffer.from(
    fieldLines({
      software: `Broadsheet/${PACKAGE.version}`,
      format: 'WARC File Format 1.1',
      conformsTo: 'https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/',
      description: 'One resource record for each sighting of an original. What was erased is left out.',
      'broadsheet-source': source,
      'broadsheet-seen-from': from?.toISOString(),
      'broadsheet-seen-before': to?.toISOString(),
    }),
  );
  return {
    type: 'warcinfo',
    id: newRecordId(),
    date: new Date(),
    contentType: 'application/warc-fields',
    fields: { 'WARC-Filename': basename(path) },
    block: { sha256: sha256(about), length: about.length, parts: [about] },
  };
}

/** The address as members see it, which holds no key. A resource must have one, so the hash stands in where there is none. */
function targetOf(sighting: SightedOriginal): string {
  return asUri(shownAddressOf(sighting)) ?? `urn:sha256:${sighting.archiveUid}`;
}

// Shared bytes are repeated, since readers take a `revisit` record to stand for an HTTP response.
function resourceRecord(sighted: SightedOriginal, parts: AsyncIterable<Uint8Array>, warcinfoId: string): WarcRecord {
  return {
    type: 'resource',
    id: newRecordId(),
    date: sighted.seenAt,
    contentType: sighted.contentType,
    fields: {
      'WARC-Target-URI': targetOf(sighted),
      'WARC-Warcinfo-ID': warcinfoId,
      'Broadsheet-Source': sighted.sourceId,
      'Broadsheet-Title': sighted.title,
    },
    block: { sha256: sighted.archiveUid, length: sighted.length, parts },
  };
}

/** The file at `path` is replaced only by a whole one. */
async function writeWhole(path: string, bytes: AsyncIterable<Uint8Array>, signal?: AbortSignal): Promise<void> {
  const draft = `${path}.${newId()}.part`;
  try {
    await pipeline(bytes, createWriteStream(draft, { flags: 'wx', mode: 0o600 }), { signal });
    await moveIntoPlace(draft, path);
  } catch (cause) {
    // Where the draft could not be made, removing it fails too, and would hide why.
    await rm(draft).catch(() => {});
    if (signal?.aborted) throw new BroadsheetError('unavailable', 'The export was stopped, so nothing was written.');
    if (!(cause as NodeJS.ErrnoException).syscall) throw cause;
    throw new BroadsheetError('unavailable', `Cannot write ${path}: ${messageOf(cause)}.`, { cause });
  }
}

async function findSightings(db: Db, filter: SightingFilter): Promise<string[]> {
  if (filter.source !== undefined && (await db.source.count({ where: { id: filter.source } })) === 0)
    throw new BroadsheetError('not_found', 'There is no source with that id. "broadsheet source list" shows the ids.');
  const ids = await listSightingIds(db, filter);
  // A command run from the wrong folder opens a new store, and must not put an empty export over a good one.
  if (ids.length === 0)
    throw new BroadsheetError(
      'not_found',
      'There are no originals to export, so nothing was written. Check the data folder, the source and the period.',
    );
  return ids;
}

/** Writes each sighting that is not erased, oldest first, as a gzipped WARC file. */
export async function exportWarc(
  db: Db,
  path: string,
  filter: SightingFilter = {},
  { onProgress, signal }: Watching = {},
): Promise<WarcExport> {
  if (!path.toLowerCase().endsWith(EXTENSION))
    throw new BroadsheetError('invalid_input', `Give a file name that ends in ${EXTENSION}.`);
  const ids = await findSightings(db, filter);
  const altered = new Set<string>();
  let sightings = 0;

  async function* rehashedParts(sighted: SightedOriginal): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    for await (const part of readParts(db, sighted)) {
      hash.update(part);
      yield part;
    }
    if (hash.digest('hex') !== sighted.archiveUid) altered.add(sighted.archiveUid);
  }

  async function* records(): AsyncGenerator<WarcRecord> {
    const warcinfo = warcinfoRecord(path, filter);
    yield warcinfo;
    for await (const sighted of readSightings(db, ids)) {
      yield resourceRecord(sighted, rehashedParts(sighted), warcinfo.id);
      sightings += 1;
      onProgress?.(sightings, ids.length);
    }
  }

  await writeWhole(path, gzipRecords(records()), signal);
  return { sightings, altered: [...altered] };
}
