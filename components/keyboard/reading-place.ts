// A browser that loads a page again for Back forgets what had the focus. So the tab remembers the entry itself.

interface Place {
  href: string | null;
  index: number;
}

export const entriesOfPage = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('[data-entry]')];

const storageKey = (): string => `reading-place ${location.pathname}${location.search}`;
const hrefOf = (entry: Element): string | null => entry.querySelector('[data-open]')?.getAttribute('href') ?? null;

/** A browser that keeps no site data refuses storage. The keys then start from the top. */
function withStorage<T>(work: (storage: Storage) => T): T | null {
  try {
    return work(sessionStorage);
  } catch {
    return null;
  }
}

export function rememberPlace({ target }: Event): void {
  const entry = target instanceof Element ? target.closest<HTMLElement>('[data-entry]') : null;
  if (!entry) return;
  const place: Place = { href: hrefOf(entry), index: entriesOfPage().indexOf(entry) };
  withStorage((storage) => storage.setItem(storageKey(), JSON.stringify(place)));
}

/**
 * After Back or Forward, the index of the entry that the reader left from, and otherwise -1. If that entry has gone,
 * as a story does from the unread ones, the place is halfway between the two that were around it.
 */
export function placeLeft(entries: HTMLElement[]): number {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (navigation?.type !== 'back_forward') return -1;
  const place = withStorage((storage): Place | null => JSON.parse(storage.getItem(storageKey()) ?? 'null'));
  if (!place) return -1;
  const index = entries.findIndex((entry) => hrefOf(entry) === place.href);
  return index >= 0 ? index : Math.min(place.index, entries.length) - 0.5;
}
