import { expect, test } from '@playwright/test';
import { signInAs, useServer } from './support';

const server = useServer();
const post = (price) => ({
  url: 'https://larkspur.example/pricing',
  title: 'Larkspur sets its prices',
  html: `<p>The Larkspur team plan costs ${price} dollars a month. Read <a href="https://promo.example/offer">the terms</a>.</p><script>document.title = 'ran'</script>`,
});

test('a citation leads to its original, and to the diff of a later edit', async ({ page }) => {
  await server.import([post('twelve')]);
  await signInAs(page, server, 'reader', '/ask?q=What does the Larkspur team plan cost?');
  await expect(page.getByTestId('answer')).toContainText('twelve dollars');
  const permalink = await page.getByRole('link', { name: 'Permalink' }).getAttribute('href');
  await server.import([post('nineteen')]);

  await page.goto(server.url + permalink);
  await expect(page.getByText('Revised since').last()).toBeVisible();
  await page.getByRole('link', { name: 'View original' }).click();
  expect(await page.getByRole('region', { name: 'The original' }).textContent()).toBe(post('twelve').html);
  expect(await page.title()).not.toBe('ran');

  await page.getByRole('link', { name: 'Article', exact: true }).click();
  await page.waitForLoadState('networkidle');
  expect(await page.content()).not.toContain('promo.example/offer');
  await page.getByRole('button', { name: 'Show the link to promo.example' }).click();
  await expect(page.getByRole('link', { name: 'https://promo.example/offer' })).toBeVisible();

  await page.getByRole('link', { name: /see what changed/ }).click();
  await expect(page.locator('del')).toHaveText('removed: twelve');
  await expect(page.locator('ins')).toHaveText('added: nineteen');
});

test('an admin denies a name, and erases an article', async ({ page }) => {
  await signInAs(page, server, 'admin', '/denylist');
  await page.getByLabel('Names').fill('larkspur');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Saved 1 name')).toBeVisible();
  await server.settle();

  const [{ id }] = (await server.api('GET', '/articles')).items;
  await page.goto(`${server.url}/articles/${id}`, { waitUntil: 'networkidle' });
  await expect(page.getByText('The [name removed] team plan')).toBeVisible();
  await page.getByText('Erase this article').click();
  await page.getByLabel('Why').fill('Its author asked.');
  await page.getByRole('button', { name: 'Erase it for good' }).click();
  await page.getByRole('link', { name: 'Erased' }).first().click();
  await expect(page.getByText('Its author asked.')).toBeVisible();
  expect((await server.api('GET', '/articles')).items).toEqual([]);
});
