import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { listUnreadMessages } from '@/lib/archive/unread-messages';
import { loadSettings } from '@/lib/core/settings';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { describeMailboxFailure, MESSAGES_AT_A_TIME, readMailbox } from '@/lib/sources/read-mailbox';
import { parseSourceAddress } from '@/lib/sources/secrets';
import { runCommand } from '../support/command';
import { message, pdf, withFiles } from '../support/documents';
import { hasDovecot, startDovecot } from '../support/dovecot';
import { startServer } from '../support/server';

const PASSWORD = 'w7Qp-Zk2';

it('takes the password out of the address, and refuses one of another protocol', () => {
  expect(parseSourceAddress('imaps://me@example.org:a%23b@IMAP.example.org', 'mailbox', {})).toEqual({
    url: 'imaps://me%40example.org@imap.example.org/INBOX',
    secret: 'a#b',
  });
  expect(() => parseSourceAddress('pop3://me:pw@imap.example.org', 'mailbox', {})).toThrow('over TLS');
});

const loopback = { addressesOf: async () => ['127.0.0.1'] };

it.each(['imap', 'imaps'])('sends no password to a server without STARTTLS at an %s address', async (scheme) => {
  let heard = '';
  const plain = createServer((socket) => {
    socket.on('error', () => {}).write('* OK [CAPABILITY IMAP4rev1] Ready\r\n');
    socket.on('data', (data) => {
      heard += data;
      const [, tag] = /^(\w+) /.exec(data) ?? [];
      if (tag) socket.write(`* CAPABILITY IMAP4rev1\r\n${tag} OK\r\n`);
    });
  }).listen(0, '127.0.0.1');
  await once(plain, 'listening');
  const url = new URL(`${scheme}://me@127.0.0.1:${plain.address().port}/INBOX`);
  await expect(readMailbox(loopback, url, PASSWORD, null).finally(() => plain.close())).rejects.toThrow(
    'neither TLS nor STARTTLS',
  );
  expect(heard).not.toMatch(/LOGIN|AUTHENTICATE/);
});

it.each([
  ['outlook.office365.com', 'forward your newsletters'],
  ['imap-mail.outlook.com', 'forward your newsletters'],
  ['imap.notoutlook.com', 'app password'],
])('says what works when %s refuses a password', (host, advice) => {
  const url = new URL(`imaps://me@${host}/INBOX`);
  expect(describeMailboxFailure({ authenticationFailed: true }, url, 'INBOX').message).toContain(advice);
});

describe.runIf(hasDovecot || process.env.REQUIRE_ALL_TESTS)('a port with STARTTLS', () => {
  let dovecot, server;
  beforeAll(async () => {
    dovecot = await startDovecot(PASSWORD);
    server = await startServer({ NODE_EXTRA_CA_CERTS: dovecot.certificate });
    const report = ['application/pdf', await pdf('Heron 2: A Report', [[['It was trained in Porto.']]])];
    for (const subject of ['A report', 'The report again'])
      dovecot.deliver(withFiles(subject, 'See the file.', [report]));
  });
  afterAll(() => Promise.all([server.close(), dovecot.close()]));

  it.each(['imap', 'imaps'])('gives its messages, and their PDF once, at an %s address', async (scheme) => {
    const url = `${scheme}://me:${PASSWORD}@127.0.0.1:${dovecot.starttlsPort}`;
    const { id } = JSON.parse((await runCommand(server.env, ['source', 'add', url, '--json'])).stdout);
    expect(await runCommand(server.env, ['crawl', id])).toMatchObject({ code: 0 });
    const { items } = await server.api('GET', '/articles');
    const titles = items.filter(({ sourceId }) => sourceId === id).map(({ title }) => title);
    expect(titles.sort()).toEqual(['A report', 'Heron 2: A Report', 'The report again']);
  });

  it('is not trusted without its certificate', async () => {
    const url = new URL(`imap://me@127.0.0.1:${dovecot.starttlsPort}/INBOX`);
    await expect(readMailbox(loopback, url, PASSWORD, null)).rejects.toThrow('did not prove who it is');
  });
});

describe.runIf(hasDovecot || process.env.REQUIRE_ALL_TESTS)('against Dovecot', () => {
  let dovecot, server, source;
  const deliver = (number) => dovecot.deliver(message(`Issue ${number}`, `<p>Letter number ${number}.</p>`));
  const follow = (login, folder) =>
    server.api('POST', '/sources', { url: `imaps://${login}@127.0.0.1:${dovecot.port}/${folder}`, format: 'mailbox' });
  const crawl = ({ id }) => server.api('POST', `/sources/${id}/crawl`);
  const titles = async () => (await server.api('GET', '/articles?limit=200')).items.map(({ title }) => title);

  beforeAll(async () => {
    dovecot = await startDovecot(PASSWORD);
    server = await startServer({ NODE_EXTRA_CA_CERTS: dovecot.certificate });
  });
  afterAll(() => Promise.all([server.close(), dovecot.close()]));

  it('takes the newest of the backlog, then each new message once, and marks none as read', async () => {
    for (let number = 1; number <= MESSAGES_AT_A_TIME + 2; number += 1) deliver(number);
    source = await follow(`me:${PASSWORD}`, 'INBOX');
    await crawl(source);
    expect([(await titles()).length, (await titles()).includes('Issue 2')]).toEqual([MESSAGES_AT_A_TIME, false]);
    deliver(99);
    expect([await crawl(source), await crawl(source)]).toMatchObject([{ created: 1 }, { created: 0, existing: 0 }]);
    expect(dovecot.files().filter((name) => /,.*S/.test(name.split(':')[1] ?? ''))).toEqual([]);
  });

  it('reads the whole folder, and takes nothing twice, when it is numbered anew', async () => {
    dovecot.renumber();
    for (let number = 100; number < 180; number += 1) deliver(number);
    expect(await crawl(source)).toEqual({ created: 82, existing: MESSAGES_AT_A_TIME + 1, failed: 0 });
    const all = await titles();
    expect([all.length, new Set(all).size]).toEqual(Array(2).fill(MESSAGES_AT_A_TIME + 3 + 80));
  });

  it('reads a long message, and archives and lists those that give no article', async () => {
    const attachment = (megabytes) =>
      `--part\r\nContent-Type: application/zip\r\nContent-Transfer-Encoding: base64\r\n\r\n` +
      `${'A'.repeat(76)}\r\n`.repeat(Math.ceil((megabytes * 2 ** 20) / 78));
    const inParts = (subject, parts) =>
      message(subject, `${parts}--part--\r\n`).replace(/text\/html.*/, 'multipart/mixed; boundary=part');
    dovecot.deliver(inParts('Long', `--part\r\n\r\nA long letter.\r\n${attachment(11)}`));
    dovecot.deliver(inParts('Only a file', attachment(0.01)));
    dovecot.deliver('Subject: From nobody\r\n\r\nHello.\r\n');
    dovecot.deliver(inParts('Huge', attachment(51)));
    deliver(200);
    expect(await crawl(source)).toMatchObject({ created: 2, failed: 3 });
    expect((await server.api('GET', '/sources')).items[0].lastError).toContain('gave no article');

    const runtime = await createRuntime(
      loadSettings({ BROADSHEET_DATA_DIR: server.env.BROADSHEET_DATA_DIR }, ''),
      'command',
    );
    const unread = await listUnreadMessages(runtime.db, source.id, { limit: 10 }).finally(runtime.close);
    expect(unread.map(({ subject, isTooLarge }) => [subject, isTooLarge]).sort()).toEqual([
      ['From nobody', false],
      ['Huge', true],
      ['Only a file', false],
    ]);
  });

  it('names the cause of a failure, is for members, and never gives a password back', async () => {
    expect((await crawl(await follow(`me:${PASSWORD}`, 'Nowhere'))).detail).toContain('no folder named Nowhere');
    expect((await crawl(await follow('you:w7Qp-wrong', 'INBOX'))).detail).toContain('refused the name or the password');
    const { items } = await server.api('GET', '/sources');
    expect(items.map(({ visibility }) => visibility)).toEqual(Array(3).fill('members'));
    expect(JSON.stringify(items)).not.toContain('w7Qp');
  });
});
