// Reads one PDF from its input. A second thread watches, since unpacking may never give the first a pause.
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { isMainThread, Worker } from 'node:worker_threads';
import { readPdfLines } from '@/lib/articles/documents/pdf-lines';
import type { PdfReply } from '@/lib/articles/documents/pdf-lines-apart';
import { PARSE_MEMORY_MB, PARSE_SECONDS } from '@/lib/articles/parse-limits';
import { isBroadsheetError } from '@/lib/core/errors';

const WATCH_EVERY_MS = 5;
/** What the process may gain between two looks. */
const MARGIN_MB = 32;

function endIfPastLimits(): void {
  const megabytes = process.memoryUsage.rss() / 2 ** 20;
  if (megabytes > PARSE_MEMORY_MB - MARGIN_MB || process.uptime() > PARSE_SECONDS) process.kill(process.pid, 'SIGKILL');
}

async function readInput(): Promise<PdfReply> {
  try {
    return { value: await readPdfLines(await buffer(process.stdin)) };
  } catch (error) {
    if (isBroadsheetError(error)) return { code: error.code, message: error.message };
    return { code: 'invalid_input', message: 'This PDF could not be read.' };
  }
}

if (isMainThread) {
  await once(new Worker(new URL(import.meta.url)), 'online');
  process.send?.(await readInput(), () => process.exit());
} else setInterval(endIfPastLimits, WATCH_EVERY_MS);
