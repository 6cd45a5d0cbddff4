import { expect, test } from '@playwright/test';
import { signInAs, useServer } from './support';

const server = useServer();
const DRAFT = 'Ashgrove bought the chip maker Tessellate. Ashgrove is moving to Lisbon.';

test.beforeAll(() =>
  server.import([
    { url: 'https://news.example/deal', title: 'A chip deal', text: 'Ashgrove bought the chip maker Tessellate.' },
    { url: 'https://news.example/roses', title: 'Roses', text: 'Ashgrove grows roses.' },
  ]),
);

test('a checked draft shows the nearest evidence, and is still there after Back', async ({ page }) => {
  await signInAs(page, server, 'reader', '/check');
  await page.getByLabel('Your draft').fill(DRAFT);
  await page.getByRole('button', { name: 'Check', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Copy with citations' })).toBeVisible();
  await page.getByRole('link', { name: 'A chip deal' }).first().click();
  await page.waitForURL(/\/articles\//);
  await page.goBack();
  await expect(page.getByText('The nearest that the archive has:')).toBeVisible();
  await expect(page.getByLabel('Your draft')).toHaveValue(DRAFT);
});

test('near matches stand under a heading of their own', async ({ page }) => {
  await signInAs(page, server, 'reader', '/search?q=Ashgrove+chip');
  await expect(page.getByRole('main').getByRole('heading', { level: 2 })).toHaveText([
    'A chip deal',
    'Near matches',
    'Roses',
  ]);
});
