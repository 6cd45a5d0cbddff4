import { createTransport, type SendMailOptions } from 'nodemailer';
import { BroadsheetError } from './errors';
import type { Settings } from './settings';
import { SECOND } from './time';

export const NO_MAIL =
  'This desk has no mail server. An admin can set SMTP_URL and BROADSHEET_MAIL_FROM: any mail provider gives an smtp:// or smtps:// address.';
const PATIENCE = 20 * SECOND;

export const canMail = (settings: Settings): boolean => Boolean(settings.SMTP_URL && settings.BROADSHEET_MAIL_FROM);

/** To one account's own address. Its error names the cause, and none of the server's own words. */
export async function sendMail(
  settings: Settings,
  to: string,
  mail: Pick<SendMailOptions, 'subject' | 'text' | 'html' | 'headers' | 'messageId'>,
): Promise<void> {
  if (!canMail(settings)) throw new BroadsheetError('bad_setting', NO_MAIL);
  const url = new URL(settings.SMTP_URL ?? '');
  for (const name of ['connectionTimeout', 'greetingTimeout', 'socketTimeout'])
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(PATIENCE));
  try {
    await createTransport(url.href).sendMail({
      ...mail,
      from: settings.BROADSHEET_MAIL_FROM,
      to: { name: '', address: to },
      disableFileAccess: true,
      disableUrlAccess: true,
    });
  } catch (error) {
    const { code, responseCode } = error as { code?: string; responseCode?: number };
    const why =
      code === 'EAUTH'
        ? 'refused the name or password in SMTP_URL'
        : responseCode
          ? `answered ${responseCode}`
          : `could not be reached (${code})`;
    throw new BroadsheetError('fetch_failed', `The mail server ${why}.`);
  }
}
