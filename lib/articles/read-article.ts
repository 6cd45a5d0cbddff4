import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import type { Revision } from '@/lib/db/generated/client';
import { withoutMarkdown } from '@/lib/text/read-markdown';
import { asSanitized, type SanitizedText } from '@/lib/trust/sanitize-content';
import { type ArticleSummary, publicFields, summariesById } from './article-summary';
import type { Block } from './blocks';
import { unreadNotices } from './documents/unread-notices';
import { textBlocks } from './extract/text-blocks';

export type RevisionSummary = Pick<Revision, 'id' | 'archiveUid' | 'capturedAt' | 'origin' | 'isEdit'>;

export interface FullArticle extends ArticleSummary {
  revisions: RevisionSummary[];
  /** The revision asked for, or else the current one. */
  shown: { id: string; title: string; text: SanitizedText; blocks: Block[]; archiveUid: string | null; isCut: boolean };
  /** What the shown revision lacks of its original. */
  notices: string[];
  pageError: string | null;
  pageCheckedAt: Date | null;
}

export async function getArticleSummary(db: Db, id: string): Promise<ArticleSummary> {
  const summary = (await summariesById(db, [id])).get(id);
  if (!summary) throw new BroadsheetError('not_found', 'There is no article with that id.');
  return summary;
}

/** The full text is other people's work: show it only to someone who is signed in. */
export async function readArticle(db: Db, id: string, revisionId?: string): Promise<FullArticle> {
  const summary = await getArticleSummary(db, id);
  const { revisions, ...checks } = await db.article.findUniqueOrThrow({
    where: { id },
    select: {
      pageError: true,
      pageCheckedAt: true,
      revisions: {
        select: { id: true, archiveUid: true, capturedAt: true, origin: true, isEdit: true },
        orderBy: { number: 'asc' },
      },
    },
  });
  const wanted = revisions.find((revision) => revision.id === revisionId)?.id ?? summary.revisionId;
  const { pageStarts, textlessPages, ...shown } = await db.revision.findUniqueOrThrow({
    where: { id: wanted },
    select: {
      id: true,
      title: true,
      text: true,
      blocks: true,
      archiveUid: true,
      isCut: true,
      pageStarts: true,
      textlessPages: true,
    },
  });
  return {
    ...summary,
    ...checks,
    revisions,
    notices: unreadNotices({ isCut: shown.isCut, pageStarts, textlessPages }),
    shown: {
      ...shown,
      text: asSanitized(shown.text),
      blocks: blocksToShow(summary, shown),
    },
  };
}

export async function articleForApi(db: Db, id: string) {
  const article = await readArticle(db, id);
  const revisions = article.revisions.map(({ id: revisionId, archiveUid, capturedAt, isEdit }) => ({
    id: revisionId,
    archiveUid,
    capturedAt,
    isEdit,
  }));
  return {
    ...publicFields(article),
    text: article.shown.text,
    truncated: article.shown.isCut,
    notices: article.notices,
    signals: article.signals,
    injectionFlagged: article.injectionFlags.length > 0,
    revisions,
  };
}

export function blocksToShow(article: ArticleSummary, revision: Pick<Revision, 'text' | 'blocks'>): Block[] {
  const stored = revision.blocks as unknown as Block[] | null;
  // Its Markdown has been read, so the marks that are left belong to its words.
  if (article.inThread && stored) return stored;
  const blocks = stored?.length ? stored : textBlocks(revision.text);
  return article.community ? blocks.map(asRead) : blocks;
}

/** People write their posts in Markdown, which feeds often pass on raw. */
function asRead(block: Block): Block {
  if (block.kind === 'code' || block.kind === 'table') return block;
  const heading = block.kind === 'paragraph' && /^#{1,6} (.{1,200})$/.exec(block.text)?.[1];
  return heading
    ? { kind: 'heading', level: 3, text: withoutMarkdown(heading), links: block.links }
    : { ...block, text: withoutMarkdown(block.text) };
}
