import { expect, test } from '@playwright/test';
import { startModel } from '../support/model';
import { useServer } from './support';

let model;
let reply;
const server = useServer(
  async () => (model = await startModel(({ feature }) => (feature === 'ask' ? reply : '{}'))).settings,
);
test.afterAll(() => model.close());
test.use({ permissions: ['clipboard-read', 'clipboard-write'] });
test.beforeAll(() =>
  server.import([
    {
      url: 'https://larkspur.example/heron',
      visibility: 'public',
      title: 'Larkspur releases Heron 2',
      text: 'Heron 2 has a context window of 256,000 tokens. Heron 2 costs $3 per million input tokens.',
    },
  ]),
);

async function askInPage(page, label, question) {
  await page.getByLabel(label).fill(question);
  await page.getByRole('button', { name: 'Ask', exact: true }).click();
}

test('sentences show while the model writes, and Stop ends its request', async ({ page }) => {
  reply = ['Heron 2 has a context window of 256K tokens [1]. It also', new Promise(() => {})];
  await page.goto(`${server.url}/ask`, { waitUntil: 'networkidle' });
  await askInPage(page, 'Your question', 'What is the context window of Heron 2?');
  await expect(page.getByTestId('answer')).toContainText('256K tokens');
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect.poll(() => model.calls.at(-1).hungUp).toBe(true);
  await expect.poll(async () => (await server.api('GET', '/audit?feature=ask')).items[0].outcome).toBe('cancelled');
});

test('a follow-up keeps its subject, and an answer copies with its quotes', async ({ page }) => {
  reply = 'Heron 2 has a context window of 256,000 tokens [1].';
  await page.goto(`${server.url}/ask?q=What is the context window of Heron 2?`);
  await expect(page.getByRole('link', { name: 'Permalink' })).toBeVisible();

  reply = 'Heron 2 costs $3 per million input tokens [1]. Heron 2 costs $9 per million output tokens [1].';
  await askInPage(page, 'Ask a follow-up', 'What does it cost?');
  await expect(page.getByText('1 statement could not be confirmed')).toBeVisible();
  await page.getByRole('button', { name: 'Copy as Markdown' }).last().click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /\(https:\/\/larkspur.example\/heron\).*\n +> Heron 2 costs \$3/,
  );

  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('What is the context window of Heron 2?');
  await expect(page.getByRole('heading', { name: 'What does it cost?' })).toBeVisible();

  await page.waitForLoadState('networkidle');
  await page.context().setOffline(true);
  await askInPage(page, 'Ask a follow-up', 'Who made it?');
  await expect(page.getByText('The answer was interrupted')).toBeVisible();
  await expect(page.getByLabel('Ask a follow-up')).toHaveValue('Who made it?');
});
