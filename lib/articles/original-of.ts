import { RawArchive } from '@/lib/archive/raw-archive';
import type { Db } from '@/lib/db/client';
import type { Revision } from '@/lib/db/generated/client';
import type { Original } from './derive-content';

/** A revision's original, as it was read: all that is needed to derive it again. Null if it was never archived. */
export async function originalOf(
  db: Db,
  { sightingId, origin, selector }: Pick<Revision, 'sightingId' | 'origin' | 'selector'>,
): Promise<(Original & { injectionFlags: string[] }) | null> {
  const {
    original,
    contentType,
    url,
    title,
    author = null,
  } = (await new RawArchive(db).getSighting(sightingId ?? '')) ?? {};
  if (!original?.content || !contentType || !url) return null;
  const { content, injectionFlags } = original;
  return { content, contentType, url, title: title ?? '', author, origin, selector, injectionFlags };
}
