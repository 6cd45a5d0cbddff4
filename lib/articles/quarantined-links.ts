import { sanitizeContent } from '@/lib/trust/sanitize-content';
import { quarantinedDomain } from '@/lib/trust/urls';
import { EXTRACTION_MODES } from './derive-content';
import { originalOf } from './original-of';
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
  const original = await originalOf(db, articleId, id);
  if (!original) return [];
  const { text, blocks } = await parser.run('extractContent', { ...original, mode: EXTRACTION_MODES[original.origin] });
  const linked = (blocks ?? []).flatMap((block) => ('links' in block ? (block.links ?? []) : []));
  return [
    ...linked.flatMap((link) =>
      link.url ? [{ url: link.url, domain: quarantinedDomain(link.url, []), words: link.words }] : [],
    ),
    ...sanitizeContent(text, { tier: 'external' }).redactions.flatMap((taken) =>
      taken.kind === 'url' ? [{ url: taken.url, domain: taken.domain, words: null }] : [],
    ),
  ];
}
