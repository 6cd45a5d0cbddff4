import { loadDenylist } from '@/lib/sources/trust-policy';
import type { ArticleSummary } from './article-summary';
import type { Policy } from './derive-content';
import { diffText, nearChanges, type DiffPiece } from './diff-text';
import { type MarkupChange, markupChanges } from './markup-changes';
import type { ParserContext } from './parser';

export interface Edit {
  revisionId: string;
  capturedAt: Date;
  archiveUids: { before: string | null; after: string | null };
  /** Empty where that part did not change. */
  title: DiffPiece[];
  text: DiffPiece[];
  markup: MarkupChange[];
}

/** Each edit costs the reading of two originals. */
export const EDITS_PER_PAGE = 10;

const changesIn = (before: string, after: string): DiffPiece[] =>
  before === after ? [] : nearChanges(diffText(before, after));

/** A page of an article's edits, newest first, each against the revision before it. */
export async function listEdits(
  context: ParserContext,
  { id: articleId, tier, community }: ArticleSummary,
  offset: number,
): Promise<{ edits: Edit[]; more: boolean }> {
  const { db } = context;
  // A post's earlier revision may have had another author, so a community's addresses are always held back.
  const policy = { tier: community ? 'external' : tier, productNameDenylist: await loadDenylist(db) } as Policy;
  const revisions = await db.revision.findMany({
    where: { articleId, isEdit: true },
    omit: { blocks: true },
    orderBy: { number: 'desc' },
    skip: offset,
    take: EDITS_PER_PAGE + 1,
  });
  const edits: Edit[] = [];
  for (const after of revisions.slice(0, EDITS_PER_PAGE)) {
    const before = await db.revision.findFirst({
      where: { articleId, number: { lt: after.number } },
      omit: { blocks: true },
      orderBy: { number: 'desc' },
    });
    if (!before) continue;
    edits.push({
      revisionId: after.id,
      capturedAt: after.capturedAt,
      archiveUids: { before: before.archiveUid, after: after.archiveUid },
      title: changesIn(before.title, after.title),
      text: changesIn(before.text, after.text),
      markup: await markupChanges(context, [before, after], policy),
    });
  }
  return { edits, more: revisions.length > EDITS_PER_PAGE };
}
