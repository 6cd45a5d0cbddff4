import { scanOriginals } from '@/lib/archive/scan-original';
import { findFeeds } from '@/lib/sources/parse/find-feeds';
import { MAIL } from '@/lib/sources/parse/item';
import { parseOpml } from '@/lib/sources/parse/opml';
import { parseFeed } from '@/lib/sources/parse/parse-feed';
import { parseListing } from '@/lib/sources/parse/parse-listing';
import { compareOriginals } from './compare-originals';
import { type Content, deriveContent, type Original, type Policy } from './derive-content';
import { itemsOfMail } from './documents/read-mail';
import { type PdfDetails, unpack } from './documents/unpack';
import { extractContent, type ExtractInput } from './extract/extract-content';

async function deriveUnpacked(original: Original & PdfDetails, policy: Policy): Promise<Content> {
  // Anyone can forge a sender, so mail is external whatever its source.
  const tier = original.contentType === MAIL ? 'external' : policy.tier;
  return deriveContent(await unpack(original), { ...policy, tier });
}

async function deriveContents(wanted: { original: Original; policy: Policy }[]): Promise<Content[]> {
  const contents: Content[] = [];
  for (const { original, policy } of wanted) contents.push(await deriveUnpacked(original, policy));
  return contents;
}

/** Everything that reads a stranger's markup. It runs on the parser's thread, never the web server's. */
export const PARSE_TASKS = {
  parseFeed,
  parseListing,
  parseOpml,
  findFeeds,
  itemsOfMail,
  deriveContent: deriveUnpacked,
  deriveContents,
  extractContent: async (input: ExtractInput) => extractContent(await unpack(input)),
  compareOriginals: async (before: Original, after: Original) =>
    compareOriginals(await unpack(before), await unpack(after)),
  scanOriginals,
};
