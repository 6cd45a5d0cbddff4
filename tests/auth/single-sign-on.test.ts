import { expect, it } from 'vitest';
import { createInvitation } from '@/lib/auth/one-time-links';
import { endSession, startSession } from '@/lib/auth/sessions';
import { setJoiningDomain, userOfIdentity } from '@/lib/auth/single-sign-on';
import { createToken } from '@/lib/auth/tokens';
import { setPassword } from '@/lib/auth/users';
import { personOfSession, personOfToken } from '@/lib/auth/viewer';
import { useDesk } from '../support/desk';

const desk = useDesk({}, { workers: false });
const arrive = (subject, email, isVerified = true) =>
  userOfIdentity(desk, { issuer: 'https://id.example', subject, email, isVerified });

it('lets in only an invited or a listed address, and only if it is verified', async () => {
  await createInvitation(desk, 'guest@other.example', 'reviewer');
  await setJoiningDomain(desk.db, 'team.example', 'reader');
  expect(await arrive('1', 'guest@other.example', false)).toBe('unverified');
  expect(await arrive('1', 'Guest@other.example')).toMatchObject({ role: 'reviewer' });
  expect(await arrive('2', 'a@team.example')).toMatchObject({ role: 'reader' });
  expect(await arrive('3', 'a@evil-team.example')).toBe('uninvited');
});

it('goes by the subject once it knows one, whatever the address has become', async () => {
  expect(await arrive('2', 'renamed@else.example', false)).toMatchObject({ email: 'a@team.example' });
  expect(await arrive('4', 'a@team.example')).toBe('uninvited');
});

it('ends one session for every copy of its cookie, and tokens with a reset', async () => {
  const user = await arrive('2');
  const [here, there] = [await startSession(desk.db, user), await startSession(desk.db, user)];
  await endSession(desk.db, here);
  expect([await personOfSession(desk.db, here), await personOfSession(desk.db, there)]).toMatchObject([
    null,
    { id: user.id },
  ]);
  const token = await createToken(desk.db, user.id, 'script');
  await setPassword(desk.db, user.id, 'another long passphrase');
  await expect(personOfToken(desk.db, token)).rejects.toThrow('revoked');
});

it('links an unverified identity to its invitation or session, and never to the address that it claims', async () => {
  const claiming = (subject, proof) =>
    userOfIdentity(
      desk,
      { issuer: 'https://other.example', subject, email: 'a@team.example', isVerified: false },
      proof,
    );
  const invitation = (await createInvitation(desk, 'new@other.example', 'reader')).split('/').at(-1);
  expect(await claiming('5', { invitation: 'guessed' })).toBe('uninvited');
  expect(await claiming('5', { invitation })).toMatchObject({ email: 'new@other.example' });
  expect(await claiming('6', { invitation })).toBe('uninvited');
  const { id: userId } = await arrive('1');
  expect(await claiming('5', { userId })).toBe('taken');
  expect(await claiming('6', { userId })).toMatchObject({ email: 'guest@other.example' });
});

it.each(['https://accounts.google.com', 'accounts.google.com'])(
  'lets an account of %s join by a domain only if that domain manages it',
  async (issuer) => {
    const subject = String(issuer.length);
    const join = (hostedDomain) =>
      userOfIdentity(desk, { issuer, subject, email: `g${subject}@team.example`, isVerified: true, hostedDomain });
    expect([await join(undefined), await join('other.example')]).toEqual(['uninvited', 'uninvited']);
    expect(await join('team.example')).toMatchObject({ role: 'reader' });
  },
);
