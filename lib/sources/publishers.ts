import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { Publisher, Visibility } from '@/lib/db/generated/client';
import { oneLine, shorten, storable } from '@/lib/text/strings';
import { siteOf } from './address';

/** Hosts where the path, not the domain, says whose feed it is. */
const PATH_HOSTS = new Set(['feedburner.com', 'medium.com', 'github.com', 'reddit.com']);
const SUBDOMAIN_HOSTS = new Set(['substack.com', 'wordpress.com', 'beehiiv.com', 'ghost.io', 'medium.com']);

/** The publisher is who we subscribed to, so it is read from the address and never from what the feed calls itself. */
export function publisherNameOf(url: string): string {
  const { hostname, pathname, searchParams } = new URL(url);
  const site = siteOf(url);
  const host = hostname.replace(/^www\./, '');
  if (SUBDOMAIN_HOSTS.has(site) && host !== site) return host;
  if (site === 'youtube.com') {
    const inPath = /^\/(?:@|channel\/|c\/|user\/)([^/]+)/.exec(pathname)?.[1];
    const channel = searchParams.get('channel_id') ?? searchParams.get('user') ?? inPath;
    return channel ? `${channel} (${site})` : site;
  }
  const owner = pathname.split('/').find((part) => part && !['feed', 'r'].includes(part));
  return PATH_HOSTS.has(site) && owner ? `${owner} (${site})` : site;
}

/** Its first public source decides how its name is spelled, so that no members' source does for visitors. */
export async function publisherNamed(db: Db, given: string, visibility: Visibility = 'members'): Promise<Publisher> {
  const name = shorten(oneLine(storable(given)), 120);
  const key = name.normalize('NFKC').toLowerCase().replaceAll(' ', '');
  await db.publisher.createMany({ data: { id: newId(), key, name }, skipDuplicates: true });
  if (visibility === 'public')
    await db.publisher.updateMany({
      where: { key, name: { not: name }, sources: { none: { visibility } } },
      data: { name },
    });
  return db.publisher.findUniqueOrThrow({ where: { key } });
}
