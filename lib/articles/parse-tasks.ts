import { isBroadsheetError, messageOf, type ErrorCode } from '@/lib/errors';
import { findFeeds } from '@/lib/sources/parse/find-feeds';
import { parseOpml } from '@/lib/sources/parse/opml';
import { parseFeed } from '@/lib/sources/parse/parse-feed';
import { parseListing } from '@/lib/sources/parse/parse-listing';
import { deriveContent } from './derive-content';
import { extractContent } from './extract/extract-content';

/** Everything that reads a stranger's markup. It runs on the parser's thread, never the web server's. */
const TASKS = { parseFeed, parseListing, parseOpml, findFeeds, deriveContent, extractContent };

export type Tasks = typeof TASKS;

export type TaskResult = { value: unknown } | { code: ErrorCode; message: string };

/** An error loses its code on the way between threads, so it travels as a value. */
export function runParseTask({ name, args }: { name: keyof Tasks; args: unknown[] }): TaskResult {
  try {
    return { value: (TASKS[name] as (...given: unknown[]) => unknown)(...args) };
  } catch (error) {
    return isBroadsheetError(error)
      ? { code: error.code, message: error.message }
      : { code: 'invalid_input', message: `It could not be read: ${messageOf(error).slice(0, 200)}` };
  }
}
