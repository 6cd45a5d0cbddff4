import type { Db } from '@/lib/db/client';
import { diffText, nearChanges, type Piece } from './diff-text';

export interface Edit {
  revisionId: string;
  capturedAt: Date;
  archiveUids: { before: string | null; after: string | null };
  /** Empty where that part did not change. */
  title: Piece[];
  text: Piece[];
}

const changesIn = (before: string, after: string): Piece[] =>
  before === after ? [] : nearChanges(diffText(before, after));

/** An article's edits, newest first, each against the revision before it. */
export async function listEdits(
  db: Db,
  articleId: string,
  { limit, offset }: { limit: number; offset: number },
): Promise<Edit[]> {
  const revisions = await db.revision.findMany({
    where: { articleId },
    omit: { blocks: true },
    orderBy: { number: 'desc' },
    skip: offset,
    take: limit + 1,
  });
  return revisions.slice(0, -1).flatMap((after, index) => {
    const before = revisions[index + 1] as typeof after;
    if (!after.isEdit) return [];
    const archiveUids = { before: before.archiveUid, after: after.archiveUid };
    return [
      {
        revisionId: after.id,
        capturedAt: after.capturedAt,
        archiveUids,
        title: changesIn(before.title, after.title),
        text: changesIn(before.text, after.text),
      },
    ];
  });
}
