import ipaddr from 'ipaddr.js';
import { BroadsheetError } from '@/lib/core/errors';

/** Gives every address of a host name. */
export type Resolver = (hostname: string) => Promise<string[]>;

export interface HostRule {
  /** Refuses what can be refused without a DNS look-up. */
  checkName(hostname: string): void;
  /** The host's addresses, if every one of them may be contacted. */
  addressesOf(hostname: string): Promise<string[]>;
  isListed(hostname: string): boolean;
}

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** One spelling for each name or address, so that the list can be compared as strings. */
function canonical(host: string): string {
  const bare = host.trim().replace(/^\[|\]$|\.$/g, '');
  if (ipaddr.isValid(bare)) return ipaddr.process(bare).toString();
  return URL.parse(`http://${bare}`)?.hostname ?? bare;
}

function isPublic(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const ip = ipaddr.process(address);
  if (ip instanceof ipaddr.IPv4) return ip.range() === 'unicast';
  // An IPv6-only network reaches every IPv4 site this way, so the address inside decides.
  if (ip.match(NAT64)) return ipaddr.fromByteArray(ip.toByteArray().slice(-4)).range() === 'unicast';
  return ip.match(GLOBAL_UNICAST) && ip.range() === 'unicast';
}

function refusal(host: string, reason: string): BroadsheetError {
  return new BroadsheetError('host_refused', `${host} ${reason}. To crawl it, add it to BROADSHEET_CRAWL_HOSTS.`);
}

/** `hosts` holds names, addresses, and the word `public` for any public address. */
export function createHostRule(hosts: readonly string[], resolve: Resolver): HostRule {
  const listed = new Set(hosts.map(canonical));
  const allowsPublic = listed.delete('public');
  const isListed = (host: string): boolean => listed.has(canonical(host));

  function checkName(hostname: string): void {
    const host = canonical(hostname);
    if (listed.has(host)) return;
    if (!allowsPublic) throw refusal(host, 'is not among the hosts that the crawler may contact');
    if (ipaddr.isValid(host) && !isPublic(host)) throw refusal(host, 'is not a public address');
  }

  async function addressesOf(hostname: string): Promise<string[]> {
    checkName(hostname);
    const host = canonical(hostname);
    if (ipaddr.isValid(host)) return [host];
    const addresses = await resolve(hostname);
    if (addresses.length === 0) throw Object.assign(new Error('No address'), { code: 'ENOTFOUND' });
    if (listed.has(host) || addresses.every((address) => isPublic(address) || isListed(address))) return addresses;
    throw refusal(host, 'leads to an address that is not public');
  }

  return { checkName, addressesOf, isListed };
}
