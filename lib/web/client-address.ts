import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import type { Settings } from '@/lib/core/settings';

/** Set by our own server on every request, over whatever the client sent. */
export const ADDRESS_HEADER = 'x-broadsheet-address';
export const PATH_HEADER = 'x-broadsheet-path';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

function isAmong(address: Address, ranges: readonly string[]): boolean {
  return ranges.some((range) => {
    const [network, bits] = range.includes('/') ? ipaddr.parseCIDR(range) : [ipaddr.process(range), undefined];
    return network.kind() === address.kind() && address.match(network, bits ?? network.toByteArray().length * 8);
  });
}

/** Who is asking. `X-Forwarded-For` is believed only as far back as each hop is a trusted proxy. */
export function clientAddress(
  peer: string | undefined,
  forwardedFor: string | string[] | undefined,
  trustedProxies: readonly string[],
): string {
  const claimed = [forwardedFor ?? []].flat().join().split(',');
  let address = ipaddr.process(peer ?? '0.0.0.0');
  for (const hop of claimed.map((part) => part.trim()).reverse()) {
    if (!isAmong(address, trustedProxies) || !ipaddr.isValid(hop)) break;
    address = ipaddr.process(hop);
  }
  // One household has a whole /64, and could otherwise take a new address for each request.
  return address.kind() === 'ipv6'
    ? `${(address as ipaddr.IPv6).parts
        .slice(0, 4)
        .map((part) => part.toString(16))
        .join(':')}::/64`
    : address.toString();
}

export function addressOf({ socket, headers }: IncomingMessage, settings: Settings): string {
  return clientAddress(socket.remoteAddress, headers['x-forwarded-for'], settings.BROADSHEET_TRUSTED_PROXIES);
}
