import { expect, test } from '@playwright/test';
import { PASSWORD, startServer } from '../support/server';

/** One server for the tests of a file. `settings` may be a function, for what is known only once other servers run. */
export function useServer(settings = {}) {
  const server = {};
  test.describe.configure({ mode: 'serial' });
  test.beforeAll(
    async () =>
      void Object.assign(server, await startServer(typeof settings === 'function' ? await settings() : settings)),
  );
  test.afterAll(() => server.close?.());
  return server;
}

export async function signInAs(page, server, role, next = '/') {
  await server.tokenOf(role);
  await page.goto(`${server.url}/sign-in?next=${encodeURIComponent(next)}`, { waitUntil: 'networkidle' });
  await page.getByLabel('Email').fill(`${role}@example.org`);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByText('Desk', { exact: true })).toBeVisible();
  await page.waitForLoadState('networkidle');
}
