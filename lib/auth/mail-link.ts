import type { Context } from '@/lib/core/context';
import { BroadsheetError, messageOf } from '@/lib/core/errors';
import { canMail, sendMail } from '@/lib/core/mail';
import { parseInput } from '@/lib/core/parse-input';
import { createResetLink, LINK_DAYS } from './one-time-links';
import { spend } from './rate-limit';
import { emailSchema } from './users';

const WORDS = {
  invite: ['You are invited to Broadsheet', 'An admin has invited you to this news desk. Make your account here:'],
  reset: [
    'Choose a new password for Broadsheet',
    'Somebody asked to reset your password. If it was not you or your admin, ignore this. Choose a new one here:',
  ],
};

/** Mails a one-time link if there is a mail server, and says what the admin has left to do. */
export async function mailLink(
  { settings }: Context,
  purpose: keyof typeof WORDS,
  email: string,
  link: string,
): Promise<string> {
  const terms = `It works once, within ${LINK_DAYS} days.`;
  if (!canMail(settings)) return `Send them this link. ${terms}`;
  const [subject, opening] = WORDS[purpose];
  return sendMail(settings, parseInput(emailSchema, email), {
    subject,
    text: `${opening}\n\n${link}\n\n${terms}`,
  }).then(
    () => `This link has been mailed to them. ${terms}`,
    (error: unknown) => `${messageOf(error)} Send them this link yourself. ${terms}`,
  );
}

/** Answers alike, and as soon, whether or not the address has an account. */
export async function requestReset(context: Context, given: string, address: string): Promise<void> {
  const email = parseInput(emailSchema, given);
  if (!canMail(context.settings))
    throw new BroadsheetError('bad_setting', 'This desk sends no mail. Ask an admin to reset your password.');
  for (const who of [address, email]) await spend(context.db, 'askForReset', who);
  // Somebody who signs in through the provider must not get round it with a password.
  void context.db.user
    .findFirst({ where: { email, disabled: false, identities: { none: {} } } })
    .then(async (user) => user && mailLink(context, 'reset', email, await createResetLink(context, email)))
    .catch((err: unknown) => context.log.warn({ err }, 'A reset link could not be made'));
}
