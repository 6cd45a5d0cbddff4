import { expect, test } from '@playwright/test';
import { rss, startSite } from '../support/site';
import { signInAs, useServer } from './support';

const server = useServer();
const KEY = '3b1f0c9a7d2e48569aa04c1de7f2b683';
let site;
test.beforeAll(async () => void (site = await startSite()));
test.afterAll(() => site.close());

test('the forms say who will see a source before it is saved', async ({ page }) => {
  await signInAs(page, server, 'admin', '/sources/add');
  const address = page.getByRole('textbox', { name: /^Address/ });
  const audience = page.getByLabel('Who will see it');
  await address.fill('example.org/feed.xml');
  await expect(audience).toContainText('Everyone');
  await page.getByLabel(/^Cookie/).fill('session=1');
  await expect(audience).toContainText('What a cookie opens');
  await page.getByLabel('Read it as').selectOption('hackernews');
  await expect(audience).toContainText('Everyone');
  await page.getByLabel('Read it as').selectOption('feed');
  await address.fill(site.put(`/rss/${KEY}`, rss([{ title: 'For subscribers', content: '<p>A scoop.</p>' }])));
  await expect(audience).toContainText('Only members');

  await page.getByRole('button', { name: 'Follow' }).click();
  await expect(page.getByText('Source · Members only')).toBeVisible();
  await expect(audience).toContainText('Only members');
  await page.getByLabel('Who may see it').selectOption('public');
  await expect(audience).toContainText('Everyone');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText('Source · Public')).toBeVisible();
  await address.fill(`${site.url}/rss/ff${KEY}`);
  await expect(audience).toContainText('looks like a key');
});

test('a page that is added by hand follows the box', async ({ page }) => {
  await signInAs(page, server, 'admin');
  const text = '<p>Larkspur has agreed to buy a chip maker, say three people who have seen the terms.</p>'.repeat(6);
  const url = site.put('/gift', `<!doctype html><title>A gift article</title><article>${text}</article>`);
  for (const isTicked of [false, true, false]) {
    await page.goto(`${server.url}/sources/add`, { waitUntil: 'networkidle' });
    await page.getByLabel('Its address').fill(url);
    await page.getByLabel('Let visitors see it').setChecked(isTicked);
    await page.getByRole('button', { name: 'Add the article' }).click();
    await page.waitForURL(/articles/);
    const listed = await (await fetch(`${server.url}/api/v1/articles`)).text();
    expect(listed.includes('A gift article')).toBe(isTicked);
  }
});
