import { RawArchive } from '@/lib/archive/raw-archive';
import { findUrls, quarantinedDomain } from '@/lib/trust/urls';
import { EXTRACTION_MODES } from './derive-content';
import type { ParserContext } from './parser';
import { getArticleSummary } from './read-article';

export interface QuarantinedLink {
  url: string;
  domain: string;
  /** Null for an address that stood bare in the text. */
  words: string | null;
}

/** The addresses that were quarantined in a revision, read again from its original: they are stored nowhere else. */
export async function quarantinedLinks(
  { db, parser }: ParserContext,
  articleId: string,
  revisionId?: string,
): Promise<QuarantinedLink[]> {
  const id = revisionId ?? (await getArticleSummary(db, articleId)).revisionId;
  const revision = await db.revision.findFirst({
    where: { id, articleId },
    select: { origin: true, sightingId: true },
  });
  const { original, contentType, url } = (await new RawArchive(db).getSighting(revision?.sightingId ?? '')) ?? {};
  if (!revision || !original?.content || !contentType || !url) return [];
  const { text, blocks } = await parser.run('extractContent', {
    content: original.content,
    contentType,
    url,
    mode: EXTRACTION_MODES[revision.origin],
  });
  const linked = (blocks ?? []).flatMap((block) => ('links' in block ? (block.links ?? []) : []));
  return [
    ...linked.flatMap((link) =>
      link.url ? [{ url: link.url, domain: quarantinedDomain(link.url, []), words: link.words }] : [],
    ),
    ...findUrls(text).map((found) => ({ ...found, words: null })),
  ];
}
