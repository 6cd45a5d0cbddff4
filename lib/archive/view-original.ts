import { BroadsheetError } from '@/lib/core/errors';
import { isoDay } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Sighting } from '@/lib/db/generated/client';
import { MAIL, MAIL_HEADERS, PDF } from '@/lib/sources/parse/item';
import { decode } from '@/lib/text/decode';
import { RawArchive } from './raw-archive';
import { shownAddressOf } from './shown-address';

/** A page shows this much of an original. The download has it all. */
export const MAX_SHOWN_BYTES = 500_000;
const MAX_SIGHTINGS = 200;

export interface OriginalView {
  archiveUid: string;
  contentSha256: string;
  title: string | null;
  bytes: number;
  injectionFlagged: boolean;
  injectionFlags: string[];
  createdAt: Date;
  sightings: Pick<
    Sighting,
    'sourceId' | 'articleId' | 'url' | 'title' | 'author' | 'publishedAt' | 'contentType' | 'seenAt'
  >[];
}

async function withShownAddresses(db: Db, sightings: OriginalView['sightings']): Promise<OriginalView['sightings']> {
  const articles = await db.article.findMany({
    where: { id: { in: sightings.flatMap(({ articleId }) => articleId ?? []) } },
    select: { id: true, url: true },
  });
  return sightings.map((sighting) => ({
    ...sighting,
    url: shownAddressOf({ url: sighting.url, articleUrl: articles.find(({ id }) => id === sighting.articleId)?.url }),
  }));
}

export const WHY_MESSAGES_ARE_CLOSED =
  "A message holds its subscriber's address and personal links, with which anyone could sign in as them or end the subscription. So only an admin can open it. The article has its text without them.";

export async function isMessage(db: Db, uid: string): Promise<boolean> {
  const where = { archiveUid: uid.toLowerCase(), erasedAt: null, contentType: { in: [MAIL, MAIL_HEADERS] } };
  return (await db.sighting.count({ where })) > 0;
}

/** A PDF or a fetched page arrives without a title, and gets one when it is read. */
async function articleTitleOf(db: Db, archiveUid: string): Promise<string | null> {
  const revision = await db.revision.findFirst({ where: { archiveUid }, select: { title: true } });
  return revision?.title ?? null;
}

/** For "view original" alone: none of this has been sanitized. */
export async function viewOriginal(
  db: Db,
  uid: string,
  { forAdmin = false } = {},
): Promise<{ details: OriginalView; content: Uint8Array }> {
  const original = await new RawArchive(db).getByUid(uid.toLowerCase());
  if (!original) throw new BroadsheetError('not_found', 'The archive has no original with that hash.');
  const { content, archiveUid, contentSha256, title, injectionFlagged, injectionFlags, createdAt, erasedAt } = original;
  if (!content) throw new BroadsheetError('erased', `That original was erased on ${isoDay(erasedAt ?? createdAt)}.`);
  const sightings = await db.sighting.findMany({
    where: { archiveUid, erasedAt: null },
    omit: { id: true, archiveUid: true, urlKey: true, erasedAt: true },
    orderBy: { seenAt: 'asc' },
    take: MAX_SIGHTINGS,
  });
  if (!forAdmin && (await isMessage(db, uid))) throw new BroadsheetError('forbidden', WHY_MESSAGES_ARE_CLOSED);
  const details = {
    archiveUid,
    contentSha256,
    title: title || (await articleTitleOf(db, archiveUid)),
    bytes: content.length,
    injectionFlagged,
    injectionFlags,
    createdAt,
    sightings: forAdmin ? sightings : await withShownAddresses(db, sightings),
  };
  return { details, content };
}

export async function viewPdf(db: Db, uid: string): Promise<Uint8Array> {
  const { details, content } = await viewOriginal(db, uid);
  if (details.sightings[0]?.contentType !== PDF) throw new BroadsheetError('not_found', 'That original is no PDF.');
  return content;
}

/** The start of an original as text, with the characters that would hide or reorder others spelled out. */
export function inertText(content: Uint8Array, contentType?: string | null): string {
  return decode(content.subarray(0, MAX_SHOWN_BYTES), contentType ?? '').replace(
    /(?![\t\n\r\u200d])[\p{Cc}\p{Cf}]/gu,
    (character) => `‹U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`,
  );
}
