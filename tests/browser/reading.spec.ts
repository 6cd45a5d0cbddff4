import { sum } from 'es-toolkit';
import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { scoredCatalogue } from '../support/catalogue';
import { startModel } from '../support/model';
import { appFiles } from '../support/routes';
import { startSite } from '../support/site';
import { signInAs, useServer } from './support';

let model;
const server = useServer(
  async () => (model = await startModel(({ feature }) => (feature === 'test' ? '{"facts": []}' : 500))).settings,
);
test.afterAll(() => model.close());
test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('the front page ships under 150 kB of scripts, and reads without any', async ({ page, browser }) => {
  const sizes = [];
  page.on('requestfinished', (request) => request.resourceType() === 'script' && sizes.push(request.sizes()));
  await page.goto(server.url, { waitUntil: 'networkidle' });
  const bytes = sum((await Promise.all(sizes)).map(({ responseBodySize }) => responseBodySize));
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(150_000);

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(server.url);
  await plain.locator('[data-open]').first().click();
  await expect(plain.getByRole('heading', { name: 'Why this is here' })).toBeVisible();
});

test('a reader moves, saves and opens by keyboard, then writes a briefing', async ({ page }) => {
  await signInAs(page, server, 'reader');
  const title = await page.getByRole('article').nth(1).getByRole('heading').textContent();
  await Promise.all([
    page.waitForResponse((response) => response.request().method() === 'POST'),
    (async () => {
      for (const key of 'jjjks') await page.keyboard.press(key);
    })(),
  ]);
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toBeVisible();
  for (const key of ['Escape', 'o']) await page.keyboard.press(key);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);

  await page.goto(`${server.url}/?show=unread`, { waitUntil: 'networkidle' });
  await expect(page.getByRole('heading', { name: title })).toHaveCount(0);
  for (const key of 'gb') await page.keyboard.press(key);
  await expect(page.getByRole('article')).toHaveText([new RegExp(title.slice(0, 20))]);

  await page.goto(`${server.url}/briefing`, { waitUntil: 'networkidle' });
  await page.getByRole('button', { name: `Comment: ${title}` }).click();
  await page.getByLabel(`Your comment on ${title}`).fill('We should try this.');
  await page.reload({ waitUntil: 'networkidle' });
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /## Picked out\n\n.*\n\n.*\]\(https:\/\/.*\n\n> We should try this\./,
  );
});

test('a follow shows at once, and a form that cannot be saved keeps its typing', async ({ page }) => {
  await signInAs(page, server, 'reader', '/following');
  const followWords = async (words) => {
    await page.getByLabel('Follow a search').fill(words);
    await page.getByRole('button', { name: 'Follow', exact: true }).click();
  };
  await followWords('dunlin');
  await expect(page.getByRole('heading', { name: 'dunlin' })).toBeVisible();
  await page.context().setOffline(true);
  await followWords('corvane');
  await expect(page.getByText('could not be reached')).toBeVisible();
  await expect(page.getByLabel('Follow a search')).toHaveValue('corvane');
});

test('a reviewer merges two stories', async ({ page }) => {
  const { items } = await server.api('GET', '/headlines');
  await signInAs(page, server, 'reviewer', `/stories/${items.at(-1).id}/edit`);
  await page.getByLabel('Or the address').fill(`${server.url}/stories/${items.at(-2).id}`);
  await page.getByRole('button', { name: 'Merge', exact: true }).click();
  await page.waitForURL(`**/stories/${items.at(-2).id}`);
  expect((await server.api('GET', '/headlines')).items).toHaveLength(items.length - 1);
});

test('an admin tests the model', async ({ page }) => {
  await signInAs(page, server, 'admin', '/status');
  await page.getByRole('button', { name: 'Test the model' }).click();
  await expect(page.getByText(/^It answered in [\d.]+ s\.$/)).toBeVisible();
});

async function expectAccessible(page, path) {
  for (const [colorScheme, width] of [
    ['light', 1200],
    ['dark', 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    expect
      .soft(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        `${path}, ${colorScheme}`,
      )
      .toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(width);
  }
}

test.describe('every page', () => {
  const plain = useServer();

  test('has no serious fault for axe in light or dark, and fits a phone', async ({ page }) => {
    test.setTimeout(300_000);
    await signInAs(page, plain, 'admin', '/review');
    await page.keyboard.press('Shift+A');
    await expect(page.getByText(/^[1-9]\d* of \d+ decided/)).toBeVisible();
    const [
      {
        id: stories,
        articles: [{ id: articles }],
      },
    ] = (await plain.api('GET', '/headlines')).items;
    const { archiveUid: archive, sourceId: sources } = await plain.api('GET', `/articles/${articles}`);
    const [{ id: capabilities }] = (await plain.api('GET', '/capabilities')).items;
    const ids = {
      stories,
      threads: (await plain.api('GET', '/headlines')).items.find(({ id, threadId }) => id !== threadId).threadId,
      articles,
      archive,
      sources,
      capabilities,
      // A lab's id leads to the same page as a plain name's.
      names: (await plain.api('GET', '/entities')).items.find(({ kind }) => kind !== 'model').id,
      labs: (await plain.api('GET', '/entities')).items.find(({ kind }) => kind === 'organisation').id,
      ask: (await plain.api('POST', '/ask', { question: 'What is the context window of Dunlin 3?' })).id,
    };

    for (const { path } of appFiles('page.tsx')) {
      await page.goto(
        `${plain.url}${path.replace(/(\w+)\/\[\w+\]/, (_all, kind) => `${kind}/${ids[kind]}`)}${{ '/search': '?q=dunlin', '/capabilities/compare': `?models=${capabilities}` }[path] ?? ''}`,
      );
      await expectAccessible(page, path);
    }
  });

  // The sample edition leaves these pages empty, or has none of them. The import replaces it, so this test comes last.
  test('holds to that with an edit, its evidence, a plain name and a benchmark', async ({ page }) => {
    test.setTimeout(300_000);
    const post = (price) => ({
      url: 'https://larkspur.example/pricing',
      title: 'Larkspur opens an office in Port Ellery',
      text: `A desk in Port Ellery costs ${price} dollars a month.`,
    });
    await plain.import([post('twelve')]);
    const [{ id }] = (await plain.import([post('nineteen')])).articles;
    const { archiveUid } = await plain.api('GET', `/articles/${id}`);
    const site = await startSite();
    const url = site.put('/catalog.json', JSON.stringify(scoredCatalogue(3)));
    const source = await plain.api('POST', '/sources', { url, format: 'catalogue' });
    await plain.api('POST', `/sources/${source.id}/crawl`);
    await plain.settle().finally(site.close);

    await signInAs(page, plain, 'admin', '/review/bulk?group=first');
    await page.getByRole('button', { name: /^Approve \d+ values for 3 models/ }).click();
    await page.waitForURL(/done=1/);
    await page.goto(`${plain.url}/names`, { waitUntil: 'networkidle' });
    await page.locator('input[name=name]').fill('Port Ellery');
    await page.getByRole('button', { name: 'Add', exact: true }).click();
    const findName = async () => (await plain.api('GET', '/entities?q=Port+Ellery')).items[0];
    await expect.poll(findName).toMatchObject({ kind: 'name' });
    await plain.settle();

    for (const [path, words] of [
      [`/articles/${id}/changes`, 'added: nineteen'],
      [`/archive/${archiveUid}`, 'Download the evidence'],
      ['/capabilities?benchmark=Pond-Bench+2.0', 'Pond-Bench 2.0 against cost'],
      ['/names', 'Port Ellery'],
      [`/names/${(await findName()).id}`, 'Larkspur opens an office'],
    ]) {
      await page.goto(plain.url + path);
      await expect(page.getByRole('main')).toContainText(words);
      await expectAccessible(page, path);
    }
  });
});
