import { expect, test } from '@playwright/test';
import { signInAs, useServer } from './support';

const server = useServer();

test('the sample edition has five lines, a summary of an article, and a briefing to share', async ({
  page,
  browser,
}) => {
  await page.goto(server.url);
  await expect(page.getByRole('region', { name: 'Today in five lines' }).getByRole('listitem')).toHaveCount(5);
  const [story] = (await server.api('GET', '/headlines')).items;

  await signInAs(page, server, 'reader', `/articles/${story.articles[0].id}`);
  await page.getByRole('link', { name: 'Summarise' }).click();
  await expect(page.getByText('Quoted word for word')).toBeVisible();

  // As an earlier release left it.
  await page.goto(`${server.url}/briefing`, { waitUntil: 'networkidle' });
  const [, personId] = /briefing (\w{15,})/.exec(await page.content());
  const draft = JSON.stringify({ [story.id]: { comment: 'Kept from before.' } });
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [`briefing ${personId}`, draft]);
  await page.reload();
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(0);

  await page.getByRole('button', { name: `Edit: ${story.title}` }).click();
  await page.getByLabel(`The paragraph on ${story.title}`).fill('Larkspur bought the moon for $4 billion.');
  await page.getByRole('button', { name: 'Check my edits' }).click();
  await expect(page.getByText('No source found').first()).toBeVisible();
  await page.getByRole('button', { name: 'Make a link' }).click();
  const link = await page
    .getByText(/\/briefing\/\S+$/)
    .first()
    .textContent();

  const visitor = await browser.newPage();
  await visitor.goto(server.url + new URL(link).pathname);
  await expect(visitor.getByRole('main')).toContainText(/bought the moon[^]*Kept from before/);
  await visitor.close();
});
