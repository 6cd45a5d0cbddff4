// This is nodemailer. Under its own name, npm would hold it to the old range of a part of next-auth that we do not use.
import { createTransport, type SendMailOptions } from 'mailer';
import { BroadsheetError } from './errors';
import { isLoopback } from './loopback';
import { isMicrosoftMail } from './microsoft-mail';
import type { Settings } from './settings';
import { SECOND } from './time';

export const NO_MAIL =
  'This desk has no mail server. An admin can set SMTP_URL and BROADSHEET_MAIL_FROM: any mail provider gives an smtp:// or smtps:// address.';
const PATIENCE = 20 * SECOND;

export const canMail = (settings: Settings): boolean => Boolean(settings.SMTP_URL && settings.BROADSHEET_MAIL_FROM);

/** SMTP_URL with the options that nodemailer reads from its query. No option in it can send a password in clear text. */
export function transportUrl(smtpUrl: string): URL {
  const url = new URL(smtpUrl);
  const options = url.searchParams;
  for (const name of ['connectionTimeout', 'greetingTimeout', 'socketTimeout'])
    if (!options.has(name)) options.set(name, String(PATIENCE));
  // A named service takes the place of the host, and a proxy has a loopback of its own.
  const staysOnThisMachine = isLoopback(url.hostname) && !options.has('service') && !options.has('proxy');
  if (url.password && !staysOnThisMachine) {
    options.set('requireTLS', 'true');
    options.delete('ignoreTLS');
    options.delete('opportunisticTLS');
  }
  return url;
}

/** What Microsoft answers where signing in by password has been switched off. */
const NO_PASSWORDS = /\b5\.7\.(?:30|139)\b.*basic authentication/i;

export function describeSmtpFailure(
  { code, responseCode, response = '' }: { code?: string; responseCode?: number; response?: string },
  { hostname }: URL,
): string {
  if (NO_PASSWORDS.test(response) || (code === 'EAUTH' && isMicrosoftMail(hostname)))
    return 'Microsoft refused the sign-in. It is ending passwords for SMTP, app passwords too. Give SMTP_URL a service that takes one, such as Azure Communication Services or another mail provider, or a relay of your own.';
  if (code === 'EAUTH') return 'The mail server refused the name or password in SMTP_URL.';
  if (code === 'ETLS')
    return 'The mail server could not start TLS, so nothing was sent. Give SMTP_URL its smtps:// address, or a port with STARTTLS.';
  if (responseCode) return `The mail server answered ${responseCode}.`;
  return `The mail server could not be reached (${code}).`;
}

/** To one account's own address. Its error names the cause, and none of the server's own words. */
export async function sendMail(
  settings: Settings,
  to: string,
  mail: Pick<SendMailOptions, 'subject' | 'text' | 'html' | 'headers' | 'messageId'>,
): Promise<void> {
  if (!canMail(settings)) throw new BroadsheetError('bad_setting', NO_MAIL);
  const url = transportUrl(settings.SMTP_URL ?? '');
  try {
    await createTransport(url.href).sendMail({
      ...mail,
      from: settings.BROADSHEET_MAIL_FROM,
      to: { name: '', address: to },
      disableFileAccess: true,
      disableUrlAccess: true,
    });
  } catch (error) {
    throw new BroadsheetError('fetch_failed', describeSmtpFailure(error as NodeJS.ErrnoException, url));
  }
}
