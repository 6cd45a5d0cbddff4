import { originOf } from '@/lib/sources/address';

/** The address at which an item was met may hold its source's secret. So its article's link is shown, or else only its site. */
export function shownAddressOf(sighting: { url: string | null; articleUrl?: string | null }): string {
  return sighting.articleUrl ?? originOf(sighting.url ?? '');
}
