// A served desk of any checkout, so that this tree can be measured beside the last release.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../../scripts/postgres.js';
import { buildCheckout } from '../../scripts/record-release/checkout.js';
import { productAt } from '../../scripts/record-release/product.js';
import { load } from './measure';

const RELEASE = '74a6b1c';
const ADMIN = { email: 'bench@example.org', password: 'a long bench passphrase' };

const scratch = mkdtempSync(join(tmpdir(), 'broadsheet-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** BENCH_RELEASE may name a built checkout of it. */
export const lastRelease = (): string => process.env.BENCH_RELEASE ?? buildCheckout(RELEASE, join(scratch, RELEASE));

function cookiesOf({ headers }: Response): string {
  const cookies = headers.getSetCookie().map((cookie) => cookie.replace(/;.*/, ''));
  return cookies.join('; ');
}

/** Gives the cookie. */
export async function signInAt(url: string, account: { email: string; password: string }): Promise<string> {
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const reply = await fetch(`${url}/api/auth/callback/credentials`, {
    method: 'POST',
    body: new URLSearchParams({ ...(await csrf.json()), ...account }),
    headers: { cookie: cookiesOf(csrf) },
    redirect: 'manual',
  });
  return cookiesOf(reply);
}

/** A new embedded store, made by that checkout. */
export async function deskAt(checkout: string, settings: Record<string, string | undefined>) {
  const env = {
    ...settings,
    BROADSHEET_DATA_DIR: mkdtempSync(join(scratch, 'store-')),
    BROADSHEET_CRAWL_HOSTS: '127.0.0.1',
    PORT: String(await freePort()),
  };
  const url = `http://127.0.0.1:${env.PORT}`;
  const product = productAt(checkout, env);
  await product.run(['user', 'create', ADMIN.email, '--role', 'admin'], ADMIN.password);
  const headers = { authorization: `Bearer ${await product.run(['token', 'create', ADMIN.email])}` };

  async function api(path: string, body?: unknown) {
    const method = body ? 'POST' : 'GET';
    return JSON.parse(await load(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) }));
  }

  async function settle(): Promise<void> {
    while ((await api('/status')).pendingJobs > 0) await sleep(500);
  }

  const signIn = (): Promise<string> => signInAt(url, ADMIN);
  const whileServing = <T>(work: () => Promise<T>, by = checkout): Promise<T> =>
    productAt(by, env).whileServing({}, work);
  return { url, api, settle, signIn, whileServing };
}

export type Desk = Awaited<ReturnType<typeof deskAt>>;
