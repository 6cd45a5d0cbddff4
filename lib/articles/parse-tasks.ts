import { scanOriginals } from '@/lib/archive/scan-original';
import { findFeeds } from '@/lib/sources/parse/find-feeds';
import { parseOpml } from '@/lib/sources/parse/opml';
import { parseFeed } from '@/lib/sources/parse/parse-feed';
import { parseListing } from '@/lib/sources/parse/parse-listing';
import { compareOriginals } from './compare-originals';
import { deriveContent } from './derive-content';
import { extractContent } from './extract/extract-content';

/** Everything that reads a stranger's markup. It runs on the parser's thread, never the web server's. */
export const PARSE_TASKS = {
  parseFeed,
  parseListing,
  parseOpml,
  findFeeds,
  deriveContent,
  extractContent,
  compareOriginals,
  scanOriginals,
};
