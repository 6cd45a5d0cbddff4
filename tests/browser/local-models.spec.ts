import { expect, test } from '@playwright/test';
import { DEFAULT_MODELS } from '../support/default-models';
import { signInAs, useServer } from './support';

const server = useServer(DEFAULT_MODELS);
test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('with the default models, a draft is checked for meaning and copied with its citations', async ({ page }) => {
  test.setTimeout(600_000);
  const states = async () => Object.values((await server.api('GET', '/status')).models);
  await expect.poll(states, { timeout: 500_000 }).not.toContain('loading');
  test.skip(
    (await states()).includes('unavailable') && process.env.REQUIRE_ALL_TESTS !== '1',
    'The models could not be had.',
  );
  await server.import([
    {
      url: 'https://news.example/deal',
      title: 'A chip deal',
      text: 'Ashgrove bought the chip maker Tessellate on Monday. Its shares rose after the news.',
    },
  ]);

  await signInAs(page, server, 'reader', '/check');
  await page
    .getByLabel('Your draft')
    .fill('Ashgrove acquired the chip maker Tessellate. Ashgrove sold the chip maker Tessellate.');
  await page.getByRole('button', { name: 'Check', exact: true }).click();
  await page.getByRole('button', { name: 'Copy with citations' }).click({ timeout: 60_000 });
  await expect(page.getByText('Checked for meaning')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^Ashgrove acquired .*Tessellate\. \[1\] Ashgrove sold .*Tessellate\. \((contradicted|no source)/,
  );
});
