import type { ParserContext } from '@/lib/articles/parser';
import { type SourceVisibility, audienceOf } from '@/lib/sources/audience';
import { formatOf, parseSourceAddress } from '@/lib/sources/secrets';
import type { NewSource } from '@/lib/sources/source-schema';
import { loadDenylist } from '@/lib/sources/trust-policy';
import { oneLine, shorten } from '@/lib/text/strings';
import { sanitizeContent } from '@/lib/trust/sanitize-content';
import { readSource } from './read-source';

export interface Preview {
  /** The address that would be followed: the feed, if the page named one. */
  url: string;
  audience: SourceVisibility;
  title: string;
  total: number;
  lines: { text: string; date: Date | null }[];
}

const LINES_SHOWN = 8;

/** What following an address would bring in. Nothing is stored. */
export async function previewSource(context: ParserContext, given: NewSource): Promise<Preview> {
  const { selector } = given;
  const format = formatOf(given);
  const target = parseSourceAddress(given.url, format, given);
  const audience = audienceOf({
    url: target.url,
    format,
    hasSecret: Boolean(target.secret),
    visibility: given.visibility,
  });
  const { url, content } = await readSource(context, { ...target, format, selector: selector || null });
  const policy = { tier: 'external', productNameDenylist: await loadDenylist(context.db) } as const;
  const clean = (text: string): string => sanitizeContent(shorten(oneLine(text), 300), policy).sanitized;
  const { title = '', items = [] } = content ?? {};
  if ((format !== 'page' && format !== 'catalogue') || !items[0]) {
    return {
      url,
      audience,
      title: clean(title),
      total: items.length,
      lines: items
        .slice(0, LINES_SHOWN)
        .map((item) => ({ text: clean(item.title) || 'Untitled', date: item.publishedAt })),
    };
  }
  const page = await context.parser.run('extractContent', { ...items[0], mode: 'whole', selector: selector || null });
  const lines = page.text.split('\n').filter(Boolean);
  return {
    url,
    audience,
    title: clean(page.title ?? ''),
    total: lines.length,
    lines: lines.slice(0, LINES_SHOWN).map((line) => ({ text: clean(line), date: null })),
  };
}
