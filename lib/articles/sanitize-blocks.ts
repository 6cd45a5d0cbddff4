import { sanitizeContent } from '@/lib/trust/sanitize-content';
import { isExternalTier, type TrustTier } from '@/lib/trust/tiers';
import { quarantinedDomain } from '@/lib/trust/urls';
import type { Block } from './blocks';

/** Quarantines the links. The words are sanitized too, unless the same words as one text needed nothing. */
export function sanitizeBlocks(
  blocks: Block[],
  policy: { tier: TrustTier; productNameDenylist: string[] },
  wordsNeedIt: boolean,
): Block[] {
  if (!isExternalTier(policy.tier)) return blocks;
  const clean = (text: string): string => (wordsNeedIt ? sanitizeContent(text, policy).sanitized : text);
  return blocks.map((block) => {
    if (block.kind === 'table') return { ...block, rows: block.rows.map((row) => row.map(clean)) };
    if (block.kind === 'code') return { ...block, text: clean(block.text) };
    const links = block.links?.map(({ words, url, domain }) => ({
      words: clean(words),
      domain: url ? quarantinedDomain(url, policy.productNameDenylist) : domain,
    }));
    return { ...block, text: clean(block.text), ...(links && { links }) };
  });
}
