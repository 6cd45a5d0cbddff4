import { BroadsheetError } from '@/lib/core/errors';

export const PARSE_SECONDS = 20;
export const PARSE_MEMORY_MB = 512;

export function pastLimits(seconds: number, cause?: unknown): BroadsheetError {
  const message = `It could not be read within ${seconds} s and ${PARSE_MEMORY_MB} MB of memory.`;
  return new BroadsheetError('too_large', message, { cause });
}
