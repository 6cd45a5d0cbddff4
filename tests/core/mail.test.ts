import { afterEach, beforeEach, expect, it } from 'vitest';
import { localLinksNotice } from '@/lib/core/local-links-notice';
import { describeSmtpFailure, sendMail, transportUrl } from '@/lib/core/mail';
import { loadSettings } from '@/lib/core/settings';
import { startMailbox } from '../delivery/receivers';

let mailbox;
beforeEach(async () => {
  mailbox = await startMailbox();
});
afterEach(() => mailbox.close());

/** Sends to the test's own server, which has no STARTTLS, with the options that `smtpUrl` would get. */
function sendAs(smtpUrl) {
  const url = transportUrl(smtpUrl);
  url.host = new URL(mailbox.settings.SMTP_URL).host;
  const settings = loadSettings({ ...mailbox.settings, SMTP_URL: url.href }, '');
  return sendMail(settings, 'ada@example.org', { subject: 'Hello', text: 'Hello' });
}

it.each([
  'smtp://desk:secret@mail.example',
  'smtp://desk:secret@127.0.0.1.example',
  'smtp://desk:secret@mail.example?ignoreTLS=true',
  'smtp://desk:secret@mail.example?requireTLS=false&opportunisticTLS=true',
])('sends no password in clear text for %s', async (smtpUrl) => {
  await expect(sendAs(smtpUrl)).rejects.toThrow('could not start TLS');
  expect(mailbox.logins).toEqual([]);
});

it.each([
  'smtp://desk:secret@127.0.0.1',
  'smtp://desk:secret@LocalHost',
  'smtp://desk:secret@[::1]',
  'smtp://relay.example',
])('needs no TLS for %s', async (smtpUrl) => {
  await sendAs(smtpUrl);
  expect(mailbox.mails).toHaveLength(1);
});

it.each([
  ['smtp.office365.com', { code: 'EAUTH' }, 'ending passwords'],
  [
    'relay.example',
    { responseCode: 550, response: '550 5.7.30 Basic authentication is not supported' },
    'ending passwords',
  ],
  ['smtp.office365.com', { responseCode: 452 }, 'answered 452'],
  ['mail.example', { code: 'EAUTH' }, 'refused the name or password'],
])('explains a refusal by %s of %j', (host, failure, advice) => {
  expect(describeSmtpFailure(failure, new URL(`smtp://${host}`))).toContain(advice);
});

it('requires TLS when a named service takes the place of a loopback host', () => {
  expect(transportUrl('smtp://desk:secret@localhost?service=other').searchParams.get('requireTLS')).toBe('true');
});

it.each([
  [{}, true],
  [{ BROADSHEET_HOST: '0.0.0.0' }, true],
  [{ BROADSHEET_HOST: 'desk.example' }, false],
  [{ BROADSHEET_PUBLIC_URL: 'https://desk.example' }, false],
])('knows whether links open only on this machine with %j', (environment, isLocal) => {
  expect(Boolean(localLinksNotice(loadSettings(environment, '')))).toBe(isLocal);
});
