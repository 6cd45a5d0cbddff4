import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { BroadsheetError, type ErrorCode } from '@/lib/core/errors';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { PARSE_SECONDS, pastLimits } from '../parse-limits';
import type { readPdfLines } from './pdf-lines';

type PdfLines = Awaited<ReturnType<typeof readPdfLines>>;

export type PdfReply = { value: PdfLines } | { code: ErrorCode; message: string };

/** A thread's limit covers only its heap, and a PDF unpacks into buffers outside that. So it is read in a process of its own. */
export async function readPdfLinesApart(bytes: Uint8Array): Promise<PdfLines> {
  const child = fork(join(PACKAGE_ROOT, 'dist/pdf-worker.js'), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['pipe', 'ignore', 'ignore', 'ipc'],
  });
  const replies: PdfReply[] = [];
  child.on('message', (reply: PdfReply) => replies.push(reply));
  // If it ends before it has taken the file, the missing reply says so.
  child.stdin?.on('error', () => {}).end(bytes);
  await once(child, 'close');
  const [reply] = replies;
  if (!reply) throw pastLimits(PARSE_SECONDS);
  if ('code' in reply) throw new BroadsheetError(reply.code, reply.message);
  return reply.value;
}
