import { RawArchive } from '@/lib/archive/raw-archive';
import type { Db } from '@/lib/db/client';
import type { Original } from './derive-content';

/** A revision's original, as it was read: all that is needed to derive it again. Null if it was never archived. */
export async function originalOf(
  db: Db,
  articleId: string,
  revisionId?: string,
): Promise<(Original & { injectionFlags: string[] }) | null> {
  const found = await new RawArchive(db).reconstructSource(articleId, revisionId);
  const { contentType, url, title, author = null } = found?.sighting ?? {};
  if (!found?.content || !contentType || !url) return null;
  return {
    content: found.content,
    contentType,
    url,
    title: title ?? '',
    author,
    ...found.revision,
    injectionFlags: found.injectionFlags,
  };
}
