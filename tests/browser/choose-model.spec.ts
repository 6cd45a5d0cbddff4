import { expect, test } from '@playwright/test';
import { scoredCatalogue } from '../support/catalogue';
import { startSite } from '../support/site';
import { signInAs, useServer } from './support';

const server = useServer();
/** More than a page. */
const MODELS = 35;

const press = (page, name) => page.getByRole('button', { name }).click();

test('two bulk approvals are two entries among the changes', async ({ page }) => {
  const site = await startSite();
  const url = site.put('/catalog.json', JSON.stringify(scoredCatalogue(MODELS)));
  await server.tokenOf('admin');
  const { id } = await server.api('POST', '/sources', { url, format: 'catalogue', visibility: 'public' });
  await server.api('POST', `/sources/${id}/crawl`);
  await server.settle().finally(site.close);

  await signInAs(page, server, 'admin');
  for (const group of ['first', 'sellers']) {
    await page.goto(`${server.url}/review/bulk?group=${group}`, { waitUntil: 'networkidle' });
    await press(page, /^Approve \d+ values for 35 models/);
    await page.waitForURL(/done=1/);
  }
  await page.goto(`${server.url}/capabilities/changes`);
  const entries = page.getByRole('main').getByRole('heading', { level: 2 });
  await expect(entries).toHaveText([/^140 values for 35 models were approved/, /for 35 models were approved/]);
  await entries.first().getByRole('link').click();
  await expect(entries).toHaveCount(30);
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('a visitor chooses a model by its score and the cost of a workload', async ({ page }) => {
    await page.goto(`${server.url}/capabilities`);
    await page.getByRole('combobox', { name: 'Benchmark' }).selectOption({ label: 'Pond-Bench 2.0 (35)' });
    await page.getByLabel('Requests').fill('100');
    await page.getByLabel('Tokens in, each').fill('10000');
    await page.getByLabel('Tokens out, each').fill('1000');
    await page.getByLabel('Output price up to').fill('60');
    await press(page, 'Filter');
    await expect(page.getByRole('rowheader')).toHaveText(['Wader 12', 'Wader 11', 'Wader 10']);
    await expect(page.getByRole('row', { name: /Wader 12/ })).toHaveText(/12\.5\$12\.00\$60\.00\$18\.00/);
    await expect(page.getByRole('region', { name: 'Pond-Bench 2.0 against cost' }).locator('circle')).toHaveCount(3);
    await press(page, 'Cost');
    await expect(page.getByRole('rowheader')).toHaveText(['Wader 10', 'Wader 11', 'Wader 12']);
  });

  test('ticks last across pages, sorting and searches', async ({ page }) => {
    await page.goto(`${server.url}/capabilities?benchmark=pond+bench+2`);
    await page.getByLabel('Compare Wader 44').check();
    await page.getByLabel('Compare Wader 43').check();
    await press(page, 'Next');
    await page.getByLabel('Compare Wader 10').check();
    await page.getByRole('group', { name: 'Also ticked' }).getByLabel('Wader 43').uncheck();
    await press(page, 'Input price');
    await expect(page.getByLabel('Compare Wader 10')).toBeChecked();
    await page.getByLabel('Name or licence').fill('wader-25');
    await page.getByLabel('Name or licence').press('Enter');
    await expect(page.getByRole('rowheader')).toHaveText(['Wader 25']);
    await page.getByLabel('Compare Wader 25').check();
    await press(page, 'Compare the ticked models');

    await expect(page.getByRole('columnheader')).toHaveText(['Field', 'Wader 10', 'Wader 25', 'Wader 44']);
    await expect(page.getByRole('row', { name: /^Pond-Bench/ })).toHaveText(/10\.5.*25\.5.*44\.5/);
    await expect(page.getByRole('row', { name: /Rackhouse|Barnhost/ })).toHaveText([/^Cheapest seller/]);
    await page.getByRole('link', { name: 'Add or remove models' }).click();
    await expect(page.locator('[name=models]:checked')).toHaveCount(3);
  });
});

test('a phone shows the score and both prices without scrolling sideways', async ({ page }) => {
  const width = 360;
  await page.setViewportSize({ width, height: 740 });
  await page.goto(`${server.url}/capabilities?benchmark=Pond-Bench+2.0`);
  for (const name of ['44.5', '$44.00', '$220.00']) {
    const box = await page
      .getByRole('row', { name: /Wader 44/ })
      .getByRole('link', { name })
      .boundingBox();
    expect(box.x + box.width).toBeLessThanOrEqual(width);
  }
});
