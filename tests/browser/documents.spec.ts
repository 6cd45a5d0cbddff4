import { expect, test } from '@playwright/test';
import { DEFAULT_MODELS } from '../support/default-models';
import { citing, startModel } from '../support/model';
import { signInAs, useServer } from './support';

let model;
let reply;
const server = useServer(async () => {
  model = await startModel((call) => (call.feature === 'ask' ? citing(reply, call) : '{}'));
  return { ...model.settings, ...DEFAULT_MODELS, BROADSHEET_RERANKING_MODEL: 'none', BROADSHEET_READING_MODEL: 'none' };
});
test.afterAll(() => model.close());
test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const report = (name, title, text) => ({ url: `https://wire.example/${name}`, visibility: 'public', title, text });
test.beforeAll(() =>
  server.import([
    report(
      'a',
      'Larkspur raises $300 million',
      'Larkspur raised $300 million in a funding round. Larkspur has revenue of $90 million.',
    ),
    report(
      'b',
      'Orrowick raises $150 million',
      'Orrowick raised $150 million in a funding round. Orrowick has revenue of $40 million.',
    ),
    report('c', 'Orrowick stays independent', 'Orrowick turned down an offer from Larkspur and remains independent.'),
  ]),
);

async function answerTo(page, question) {
  await page.goto(`${server.url}/ask?q=${encodeURIComponent(question)}`);
  await expect(page.getByRole('link', { name: 'Permalink' })).toBeVisible({ timeout: 60_000 });
  return page.getByTestId('answer');
}

test('two labs are compared in a table, which keeps its shape in a permalink, a copy and a CSV', async ({ page }) => {
  reply = `Larkspur has revenue of $90 million {Larkspur has}.

| Lab | Funding round | Revenue |
|---|---|---|
| Larkspur | $300 million {Larkspur has} | $90 million {Larkspur has} |
| Orrowick | $150 million {Orrowick has} | $75 million {Orrowick has} |`;
  await signInAs(page, server, 'reader');
  await answerTo(page, 'Compare the funding and revenue of Larkspur and Orrowick');
  await page.getByRole('link', { name: 'Permalink' }).click();
  await expect(page.getByRole('row', { name: /^Larkspur/ })).toContainText(/\$300 million.*\$90 million/);
  await expect(page.getByRole('row', { name: /^Orrowick/ })).toContainText(/\$150 million.*–/);

  await page.waitForLoadState('networkidle');
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/\| Lab +\| Funding round +\| Revenue/);
  const csv = await page.request.get(server.url + (await page.getByText('Save as CSV').getAttribute('href')));
  expect(await csv.text()).toContain('Larkspur,$300 million,$90 million');

  await page.getByRole('link', { name: 'See what could not be confirmed' }).click();
  await expect(page.getByRole('main')).toContainText(/\$75 million[^]*\$40 million/);
});

test("the week's rounds are totalled, with the working", async ({ page }) => {
  reply = `Larkspur and Orrowick raised $450 million in total {Larkspur has}{Orrowick has}.

- Larkspur raised $300 million {Larkspur has}.
- Orrowick raised $150 million {Orrowick has}.`;
  const answer = await answerTo(page, "What is the total of this week's funding rounds?");
  await expect(answer.getByRole('paragraph').first()).toContainText(
    /\$450 million in total.*\$300 million \+ \$150 million/,
  );
  await expect(answer.getByRole('listitem')).toHaveCount(2);
});

test('a false premise is corrected, and what is missing is named', async ({ page }) => {
  reply =
    'Orrowick turned down an offer from Larkspur {turned down}. Larkspur paid $2 billion {turned down}.\nNOT_FOUND: the price';
  const answer = await answerTo(page, 'At what price did Larkspur buy Orrowick?');
  await expect(answer).toContainText('Orrowick turned down an offer');
  await expect(answer).toContainText('Not found in the archive: the price.');
  await expect(page.locator('body')).not.toContainText('$2 billion');
  await expect(page.getByRole('link', { name: 'See what could not be confirmed' })).toHaveCount(0);
});
