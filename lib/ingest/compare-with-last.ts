import { RawArchive } from '@/lib/archive/raw-archive';
import type { ComparedOriginals } from '@/lib/articles/compare-originals';
import type { Original } from '@/lib/articles/derive-content';
import { originalOf } from '@/lib/articles/original-of';
import type { ParserContext } from '@/lib/articles/parser';
import { isBroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { type Arrival, selectorOf } from './arrival';
import { standingOf } from './decide-arrival';

async function predecessor(db: Db, arrival: Arrival): Promise<Original | null> {
  const { item, origin, known } = arrival;
  if (!known) return null;
  const standing = standingOf(arrival);
  if (standing !== 'behind') return standing === 'same' ? originalOf(db, known.id) : null;
  const content = (await new RawArchive(db).getByUid(known.keys.content))?.content;
  return content ? { ...item, origin, content } : null;
}

/** Compares an arrival with the original that last came the same way. Null if there is none that can be read. */
export async function compareWithLast(
  { db, parser }: ParserContext,
  arrival: Arrival,
): Promise<ComparedOriginals | null> {
  const before = await predecessor(db, arrival);
  if (!before) return null;
  const after = { ...arrival.item, origin: arrival.origin, selector: selectorOf(arrival) };
  try {
    return await parser.run('compareOriginals', { ...before, url: after.url }, after);
  } catch (error) {
    if (isBroadsheetError(error)) return null;
    throw error;
  }
}
