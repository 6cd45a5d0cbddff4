import { expect, test } from '@playwright/test';
import { quoteHref } from '@/lib/web/href';
import { scoredCatalogue } from '../support/catalogue';
import { runCommand } from '../support/command';
import { startSite } from '../support/site';
import { signInAs, useServer } from './support';

const post = (name, text) => ({ url: `https://larkspur.example/${name}`, title: `Larkspur on ${name}`, text });
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

test.describe('a desk', () => {
  const server = useServer();
  const open = (page, path) => page.goto(server.url + path, { waitUntil: 'networkidle' });

  test('the evidence of a silent edit is downloaded, and the command accepts it', async ({ page }, testInfo) => {
    await server.import([post('prices', 'The team plan costs twelve dollars.')]);
    const [{ id }] = (await server.import([post('prices', 'The team plan costs nineteen dollars.')])).articles;
    await signInAs(page, server, 'admin', `/articles/${id}/changes`);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download the evidence')]);
    const file = testInfo.outputPath('evidence.zip');
    await download.saveAs(file);

    const { key } = await server.api('GET', '/archive/checkpoint');
    const { code, stdout, stderr } = await runCommand({}, ['archive', 'check', file, '--key', key]);
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout.match(/seen at https:\/\/larkspur\.example\/prices/g)).toHaveLength(2);
    expect(stdout).toContain('Proved:');
  });

  test('an upload links to its article, where a cited headline is marked', async ({ page }) => {
    await signInAs(page, server, 'admin', '/sources/add');
    const buffer = Buffer.from(JSON.stringify(post('hiring', 'Forty people will join.')));
    await page.locator('[type=file]:not([accept*=opml])').setInputFiles({ name: 'a.json', mimeType: '', buffer });
    await page.getByRole('link', { name: 'Larkspur on hiring' }).click();
    await page.waitForURL(/articles/);
    const { id: articleId, revisionId } = await server.api('GET', new URL(page.url()).pathname);
    await open(page, quoteHref({ articleId, revisionId, quote: 'Larkspur on hiring' }));
    await expect(page.locator('h1 mark')).toHaveText('Larkspur on hiring');
  });

  test('a followed search says so after a reload', async ({ page }) => {
    await signInAs(page, server, 'admin', '/search?q=team++plan');
    await press(page, 'Follow this search');
    await expect(page.getByRole('button', { name: 'Stop following' })).toBeVisible();
    await page.reload({ waitUntil: 'networkidle' });
    await press(page, 'Stop following');
    await expect(page.getByRole('button', { name: 'Follow this search' })).toBeVisible();
  });

  test('the audit and the board keep their filters', async ({ page }) => {
    await signInAs(page, server, 'admin', '/audit?article=abc');
    await press(page, 'Filter');
    await expect(page).toHaveURL(/outcome=.*article=abc/);

    // One model with so many sellers that its proposals outrun the board.
    const catalogue = scoredCatalogue(1);
    for (let n = 0; n < 40; n += 1)
      catalogue.providers[`host-${n}`] = { ...catalogue.providers.rackhouse, name: `Host ${n}` };
    const site = await startSite();
    const url = site.put('/catalog.json', JSON.stringify(catalogue));
    const { id } = await server.api('POST', '/sources', { url, format: 'catalogue' });
    await server.api('POST', `/sources/${id}/crawl`);
    await server.settle().finally(site.close);
    const [{ modelId }] = (await server.api('GET', '/proposals')).items;
    await open(page, `/review?model=${modelId}`);
    await expect(page.getByRole('link', { name: /^Load the next/ })).toHaveAttribute(
      'href',
      `/review?model=${modelId}`,
    );
  });

  test('an erased source has no settings', async ({ page }) => {
    const [{ id }] = (await server.import([{ ...post('gone', 'Soon gone.'), publisher: 'Gone' }])).articles;
    const { sourceId } = await server.api('GET', `/articles/${id}`);
    await server.request('POST', `/api/v1/sources/${sourceId}/erase`, { body: { reason: 'Asked for.' } });
    await signInAs(page, server, 'admin', `/sources/${sourceId}`);
    await expect(page.getByRole('main')).toHaveText('This source was erased, with all of its articles.');
  });
});

test.describe('the words that people are shown', () => {
  const server = useServer();
  const alert = (page) => page.getByRole('main').getByRole('alert');

  test('a request that fails is explained', async ({ page, context }) => {
    await page.goto(`${server.url}/ask`, { waitUntil: 'networkidle' });
    await page.getByLabel('Your question').fill('What is Dunlin 3?');
    await page.route('**/api/v1/ask', (route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway</h1>' }));
    await press(page, 'Ask');
    await expect(alert(page)).toHaveText('Broadsheet is not answering just now. Try again shortly.');
    await page.unrouteAll();
    await context.setOffline(true);
    await press(page, 'Ask');
    await expect(alert(page)).toHaveText(/^The answer was interrupted\. Broadsheet could not be reached\./);

    await context.setOffline(false);
    await server.tokenOf('admin');
    await page.goto(`${server.url}/sign-in`, { waitUntil: 'networkidle' });
    await page.getByLabel('Email').fill('admin@example.org');
    await page.getByLabel('Password').fill('any words at all');
    await context.setOffline(true);
    await press(page, 'Sign in');
    await expect(alert(page)).toContainText('could not be reached');
  });
});
