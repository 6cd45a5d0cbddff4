import type { Db } from '@/lib/db/client';
import { storable } from '@/lib/text/strings';
import { verifyPassword } from './passwords';
import { forgive, refund, spend } from './rate-limit';
import { startSession } from './sessions';
import type { SessionClaims } from './viewer';

/** An unknown address is throttled, timed and answered just as a known one with a wrong password is. */
export async function signIn(
  db: Db,
  attempt: { email: string; password: string; address: string; userAgent?: string },
): Promise<SessionClaims | null> {
  const email = storable(attempt.email).trim().toLowerCase();
  await spend(db, 'signInFromAddress', attempt.address);
  await spend(db, 'signInToAccount', email);
  const user = await db.user.findUnique({ where: { email } });
  if (!(await verifyPassword(attempt.password, user?.passwordHash)) || !user || user.disabled) return null;
  // A whole office may share an address, so only its failures count.
  await refund(db, 'signInFromAddress', attempt.address);
  await forgive(db, 'signInToAccount', email);
  return startSession(db, user, attempt.userAgent);
}
