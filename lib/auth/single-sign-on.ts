import { z } from 'zod';
import type { Context } from '@/lib/context/context';
import { unguessable } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { User } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import { findLink, stillGood } from './one-time-links';
import type { Role } from './roles';
import { createUser, emailSchema } from './users';

export const SSO_REFUSALS = {
  unverified:
    'Your provider has not verified your address. Join from the link in your invitation, ' +
    'or sign in with your password and link the provider on your account page.',
  taken: 'That identity belongs to another account here.',
  uninvited: 'You signed in with your provider, but this desk does not let that identity in. Ask an admin.',
};
export type SsoRefusal = keyof typeof SSO_REFUSALS;

export interface Vouched {
  issuer: string;
  subject: string;
  email?: string;
  isVerified: boolean;
  /** Google's `hd`: the domain of the organisation that manages the account. */
  hostedDomain?: string;
  name?: string;
}

const GOOGLE = ['https://accounts.google.com', 'accounts.google.com'];

/** Anyone who could once read mail at a domain can keep a personal Google account, verified, with that address. */
function belongsTo(domain: string, { issuer, hostedDomain = 'gmail.com' }: Vouched): boolean {
  return !GOOGLE.includes(issuer) || hostedDomain.toLowerCase() === domain;
}

async function roleByDomain(tx: Db, email: string, vouched: Vouched): Promise<Role | undefined> {
  const domain = email.replace(/.*@/, '');
  return belongsTo(domain, vouched) ? (await tx.joiningDomain.findUnique({ where: { domain } }))?.role : undefined;
}

async function admit(tx: Db, email: string, vouched: Vouched): Promise<User | null> {
  const invitation = await tx.oneTimeLink.findFirst({ where: { email, purpose: 'invite', ...stillGood() } });
  const role = invitation?.role ?? (await roleByDomain(tx, email, vouched));
  if (!role) return null;
  await tx.oneTimeLink.updateMany({ where: { email }, data: { usedAt: new Date() } });
  return createUser(tx, { email, role, name: vouched.name?.slice(0, 80), password: unguessable() });
}

/** Shows whose the identity is, with no need of its address: a session, or an invitation's secret. */
export type Proof = { userId: string } | { invitation: string };

async function userProvedBy(tx: Db, proof: Proof, vouched: Vouched): Promise<User | null> {
  if ('userId' in proof) return tx.user.findUnique({ where: { id: proof.userId } });
  const link = await findLink(tx, proof.invitation);
  if (link?.purpose !== 'invite' || !link.email) return null;
  return (await tx.user.findUnique({ where: { email: link.email } })) ? null : admit(tx, link.email, vouched);
}

async function userOfAddress(tx: Db, vouched: Vouched): Promise<User | 'unverified' | null> {
  const address = emailSchema.safeParse(vouched.email).data;
  if (!address || !vouched.isVerified) return 'unverified';
  return (await tx.user.findUnique({ where: { email: address } })) ?? admit(tx, address, vouched);
}

/** An identity is an issuer and a subject. An address counts once, to find or make its account, and only if it is verified. */
export function userOfIdentity({ transaction }: Context, vouched: Vouched, proof?: Proof): Promise<User | SsoRefusal> {
  const { issuer, subject } = vouched;
  return transaction(async (tx) => {
    await lock(tx, 'accounts');
    const known = await tx.identity.findUnique({
      where: { issuer_subject: { issuer, subject } },
      include: { user: true },
    });
    if (known && proof && 'userId' in proof && proof.userId !== known.userId) return 'taken';
    if (known) return known.user.disabled ? 'uninvited' : known.user;
    const user = await (proof ? userProvedBy(tx, proof, vouched) : userOfAddress(tx, vouched));
    if (user === 'unverified') return user;
    if (!user || user.disabled) return 'uninvited';
    // An address can pass to another person, who does not inherit the account.
    const { count } = await tx.identity.createMany({
      data: { issuer, subject, userId: user.id },
      skipDuplicates: true,
    });
    return count > 0 ? user : 'uninvited';
  });
}

export async function hasIdentity(db: Db, userId: string): Promise<boolean> {
  return (await db.identity.count({ where: { userId } })) > 0;
}

export const domainSchema = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((text) => text.replace(/^.*@/, ''))
  .regex(/^[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8}$/, 'Give a domain, such as example.org.');

/** With no role, nobody more joins by it. */
export async function setJoiningDomain(db: Db, domain: string, role?: Role): Promise<void> {
  await (role
    ? db.joiningDomain.upsert({ where: { domain }, create: { domain, role }, update: { role } })
    : db.joiningDomain.deleteMany({ where: { domain } }));
}

export const joiningDomains = (db: Db): Promise<{ domain: string; role: Role }[]> =>
  db.joiningDomain.findMany({ orderBy: { domain: 'asc' } });
