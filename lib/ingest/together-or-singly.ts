import { isBroadsheetError } from '@/lib/core/errors';
import { isOutage } from '@/lib/db/outage';

/** Tries the items as one batch, which is quick. If that fails, tries each alone, so that only the bad ones are lost. */
export async function togetherOrSingly<Item, Result>(
  items: Item[],
  work: (some: Item[]) => Promise<Result[]>,
  onFailure: (item: Item, error: unknown) => Result,
): Promise<Result[]> {
  if (items.length === 0) return [];
  try {
    return await work(items);
  } catch (error) {
    // That is no item's fault, and the rest would fare no better.
    if (isOutage(error) || isBroadsheetError(error, 'unavailable')) throw error;
    if (items.length === 1) return [onFailure(items[0] as Item, error)];
    const results: Result[] = [];
    for (const item of items) results.push(...(await togetherOrSingly([item], work, onFailure)));
    return results;
  }
}
