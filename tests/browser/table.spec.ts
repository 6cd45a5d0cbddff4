import { expect, test } from '@playwright/test';
import { catalogue } from '../support/catalogue';
import { startSite } from '../support/site';
import { signInAs, useServer } from './support';

const server = useServer();

test('the sample edition illustrates the table, and none of that reaches the API', async ({ page }) => {
  await expect
    .poll(async () => (await page.request.get(`${server.url}/capabilities`)).text(), { timeout: 60_000 })
    .toContain('Dunlin 3');
  await page.goto(`${server.url}/capabilities`);
  await expect(page.getByText('An illustration')).toBeVisible();
  for (const path of ['/api/v1/capabilities', '/api/v1/capabilities/export', '/feeds/capabilities.xml'])
    expect(await (await fetch(server.url + path)).text()).not.toContain('Dunlin');
});

test('an admin goes from an empty desk to a compared pair of models', async ({ page }) => {
  const site = await startSite();
  await signInAs(page, server, 'admin', '/sources/add');
  await page.getByLabel('Address').first().fill(site.put('/api.json', catalogue()));
  await page.getByLabel('Read it as').selectOption('catalogue');
  await page.getByRole('button', { name: 'Follow', exact: true }).click();
  await page.waitForURL(/sources\/\w{19}/);
  await server.settle().finally(site.close);

  await page.goto(`${server.url}/capabilities`);
  await page.getByRole('link', { name: 'Approve what has been proposed' }).click();
  await page.getByRole('button', { name: /^Approve \d+ values for 3 models/ }).click();
  await page.getByRole('link', { name: 'See the table' }).click();
  await page.getByRole('button', { name: 'Input price' }).click();
  await page.getByLabel('Input price up to').fill('5');
  await page.getByRole('button', { name: 'Filter' }).click();
  await expect(page.getByRole('rowheader')).toHaveText(['Plover 3', 'Grey Heron 4.5']);

  for (const name of ['Plover 3', 'Grey Heron 4.5']) await page.getByLabel(`Compare ${name}`).check();
  await page.getByRole('button', { name: 'Compare the ticked models' }).click();
  await expect(page.getByRole('row', { name: /^Input price \$/ })).toHaveText(/\$3\.00.*\$0\.50/);

  await page.goto(`${server.url}/search`, { waitUntil: 'networkidle' });
  await page.getByLabel('Search the archive').pressSequentially('plov');
  await page.getByRole('link', { name: 'Plover 3' }).click();
  await page.getByRole('button', { name: 'Follow' }).click();
  await expect(page.getByRole('button', { name: 'Unfollow' })).toBeVisible();
});
