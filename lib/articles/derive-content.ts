import { uniq } from 'es-toolkit';
import { sha256 } from '@/lib/core/ids';
import type { RevisionOrigin } from '@/lib/db/generated/client';
import { linkKeyOf, urlKeyOf } from '@/lib/sources/keys';
import { withProject } from '@/lib/sources/parse/feed-habits';
import { oneLine, shorten } from '@/lib/text/strings';
import { type Redaction, sanitizeContent, type SanitizedText } from '@/lib/trust/sanitize-content';
import { scanForInjection } from '@/lib/trust/scan-for-injection';
import type { TrustTier } from '@/lib/trust/tiers';
import type { Block } from './blocks';
import type { PdfDetails } from './documents/unpack';
import { excerptOf } from './excerpt';
import { extractContent } from './extract/extract-content';
import { pageStartsIn } from './page-numbers';
import { sanitizeBlocks } from './sanitize-blocks';

export interface Original {
  content: Uint8Array;
  contentType: string;
  url: string;
  title: string;
  author: string | null;
  origin: RevisionOrigin;
  selector?: string | null;
}

export interface Policy {
  tier: TrustTier;
  productNameDenylist: string[];
}

/** All that is stored of a revision, and all that anything downstream ever reads. */
export interface Content {
  tier: TrustTier;
  title: SanitizedText;
  author: SanitizedText | null;
  text: SanitizedText;
  excerpt: string;
  blocks: Block[] | null;
  isCut: boolean;
  pageStarts: number[];
  textlessPages: number[];
  signals: string[];
  injectionFlags: string[];
  linkKeys: string[];
  /** Hashes from before sanitizing, so that a changed denylist never looks like an edit. */
  bodyKey: string;
  textKey: string;
  /** What the page says of itself, unsanitized. */
  page: { title: string | null; publishedAt: Date | null; wall: string | null };
}

export const EXTRACTION_MODES = { entry: 'fragment', page: 'article', watch: 'whole', import: 'auto' } as const;

const MAX_TITLE = 500;
const STAND_IN_TITLE = 90;

const MOST_LINKS = 60;

/** Where the text links to, as hashes: an outsider's addresses are stored nowhere but in the original. */
function linkKeysOf(own: string, blocks: Block[] | null, taken: Redaction[]): string[] {
  const linked = (blocks ?? [])
    .flatMap((block) => ('links' in block ? (block.links ?? []) : []))
    .map(({ url }) => url ?? '');
  const urls = [...linked, ...taken.map((one) => (one.kind === 'url' ? one.url : ''))].filter(
    (url) => (URL.parse(url)?.pathname.length ?? 0) > 1,
  );
  const keys = uniq(urls)
    .slice(0, MOST_LINKS)
    .map((url) => linkKeyOf(urlKeyOf(url.replace(/#.*/, ''))));
  return uniq(keys).filter((key) => key !== linkKeyOf(urlKeyOf(own)));
}

/** Extracts the text, scans it again (markup can hide an attack from the first scan), and sanitizes it. Pure. */
export function deriveContent(original: Original & PdfDetails, policy: Policy): Content {
  const { text, blocks, isCut, ...page } = extractContent({ ...original, mode: EXTRACTION_MODES[original.origin] });
  const body = sanitizeContent(text, policy);
  const given = shorten(original.title || page.title || '', MAX_TITLE);
  const title = sanitizeContent(
    withProject(given, original.url) || shorten(oneLine(body.sanitized.slice(0, 1000)), STAND_IN_TITLE) || 'Untitled',
    policy,
  );
  const bodyKey = sha256(oneLine(text));
  return {
    tier: policy.tier,
    title: title.sanitized,
    author: original.author ? sanitizeContent(original.author, policy).sanitized : null,
    text: body.sanitized,
    excerpt: excerptOf(body.sanitized, title.sanitized),
    blocks: blocks && sanitizeBlocks(blocks, policy, body.wasModified),
    isCut,
    pageStarts: pageStartsIn(
      body.sanitized,
      (original.pageOpenings ?? []).map((line) => sanitizeContent(line, policy).sanitized),
    ),
    textlessPages: original.textlessPages ?? [],
    signals: uniq([...body.signals, ...title.signals]),
    injectionFlags: scanForInjection([given, original.author, text].join('\n')),
    linkKeys: linkKeysOf(original.url, blocks, body.redactions),
    bodyKey,
    textKey: sha256(oneLine(given) + bodyKey),
    page: { ...page, publishedAt: original.createdAt ?? page.publishedAt },
  };
}
