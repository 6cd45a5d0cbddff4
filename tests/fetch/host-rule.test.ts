import { expect, it, vi } from 'vitest';
import { createHostRule } from '@/lib/fetch/host-rule';

// The rule opens no socket, so nothing here is contacted.
const ruleFor = (hosts: string[], ...addresses: string[]) => createHostRule(hosts, async () => addresses);
const refused = { code: 'host_refused' };

it.each([
  '127.0.0.1',
  '0.0.0.0',
  '10.1.2.3',
  '172.16.0.9',
  '192.168.1.1',
  '169.254.1.1',
  '100.64.0.1',
  '224.0.0.1',
  '::',
  '::1',
  'fd00::1',
  'fe80::1',
  '::ffff:10.0.0.1',
  '::a00:1',
  '64:ff9b::a00:1',
  '64:ff9b:1::1',
  '2002:a00:1::',
  '2001::1',
])('refuses a name that leads to %s', async (address) => {
  await expect(ruleFor(['public'], address).addressesOf('news.example')).rejects.toMatchObject(refused);
});

it.each(['93.184.216.34', '2606:2800:220:1::1', '64:ff9b::5db8:d822'])(
  'allows the public address %s',
  async (address) => {
    expect(await ruleFor(['public'], address).addressesOf('news.example')).toEqual([address]);
  },
);

it('refuses a name with one private address among public ones', async () => {
  await expect(ruleFor(['public'], '93.184.216.34', '10.0.0.1').addressesOf('news.example')).rejects.toMatchObject(
    refused,
  );
});

it('refuses an unlisted name before any look-up when public is not listed', async () => {
  const resolve = vi.fn();
  await expect(createHostRule(['wiki.example'], resolve).addressesOf('news.example')).rejects.toMatchObject(refused);
  expect(resolve).not.toHaveBeenCalled();
});

it('allows listed private hosts, however they are spelled', async () => {
  expect(await ruleFor([' Wiki.Example '], '10.0.0.1').addressesOf('wiki.example.')).toEqual(['10.0.0.1']);
  expect(await ruleFor(['public', '10.0.0.1'], '10.0.0.1').addressesOf('wiki.example')).toEqual(['10.0.0.1']);
  expect(await ruleFor(['fd00:0::1']).addressesOf('[fd00::1]')).toEqual(['fd00::1']);
});

it('does not take the word public for a listed host', async () => {
  await expect(ruleFor(['public'], '10.0.0.1').addressesOf('public')).rejects.toMatchObject(refused);
});
