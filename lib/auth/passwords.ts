import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';

export const MIN_PASSWORD_LENGTH = 10;

export const passwordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `Choose a password of at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(1000, 'A password can have at most 1,000 characters.');

// One of OWASP's equivalent scrypt settings: 32 MB, three times over.
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 2 ** 20 };
const SCHEME = 'scrypt-15-8-3';

function derive(password: string, salt: string): Promise<Buffer> {
  return new Promise((done, fail) =>
    scrypt(password.normalize('NFKC'), salt, 32, COST, (error, key) => (error ? fail(error) : done(key))),
  );
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  return [SCHEME, salt, (await derive(password, salt)).toString('hex')].join('$');
}

/** Takes as long with no hash, so that timing does not tell which accounts exist. */
export async function verifyPassword(password: string, hash: string | undefined): Promise<boolean> {
  const [, salt = '', expected] = hash?.split('$') ?? [];
  const actual = await derive(password, salt);
  return expected !== undefined && timingSafeEqual(actual, Buffer.from(expected, 'hex'));
}
