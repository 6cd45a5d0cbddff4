import type { ParserContext } from '@/lib/articles/parser';
import { urlKeyOf } from '@/lib/sources/keys';
import { readImport } from '@/lib/sources/parse/read-import';
import { importItems, type ImportItem } from './import-items';

export interface ImportResult {
  created: number;
  existing: number;
  failed: { line: number; reason: string }[];
}

const BATCH_ITEMS = 50;
const BATCH_BYTES = 4 * 2 ** 20;

/** Takes in JSON Lines or a JSON array as it streams. `onProgress` is told the totals after each batch. */
export async function importArticles(
  context: ParserContext,
  body: AsyncIterable<Uint8Array>,
  onProgress?: (soFar: ImportResult) => unknown,
): Promise<ImportResult> {
  const result: ImportResult = { created: 0, existing: 0, failed: [] };
  const batch = new Map<string, ImportItem & { line: number }>();
  let bytes = 0;

  async function flush(): Promise<void> {
    const entries = [...batch.values()];
    batch.clear();
    bytes = 0;
    if (entries.length === 0) return;
    for (const [index, outcome] of (await importItems(context, entries)).entries()) {
      if ('reason' in outcome) result.failed.push({ line: entries[index]?.line ?? 0, reason: outcome.reason });
      else result[outcome.status] += 1;
    }
    await onProgress?.(result);
  }

  for await (const entry of readImport(body)) {
    if ('reason' in entry) {
      result.failed.push(entry);
      continue;
    }
    const key = urlKeyOf(entry.item.url);
    if (batch.has(key) || batch.size >= BATCH_ITEMS || bytes >= BATCH_BYTES) await flush();
    batch.set(key, entry);
    bytes += entry.item.content.length;
  }
  await flush();
  result.failed.sort((a, b) => a.line - b.line);
  return result;
}
