import { expect, test } from '@playwright/test';
import { hoursAgo, lone, madeUpWords } from '../support/stories';
import { signInAs, useServer } from './support';

const server = useServer();
const IDLE = { waitUntil: 'networkidle' };

const ofLawsuit = (subject, hours) =>
  lone('gazette', subject, {
    title: `Godwit Sanderling antitrust lawsuit ${subject}`,
    text: `Godwit Robotics and Sanderling Semiconductor are in court in Wilmington. ${madeUpWords(subject, 3)}.`,
    publishedAt: hoursAgo(hours),
  });

test.beforeAll(async () => {
  const others = ['first', 'second', 'third', 'fourth', 'fifth'].map((subject) => lone(subject, subject));
  await server.import([...others, ofLawsuit('opens', 900), ofLawsuit('appealed', 600), ofLawsuit('settled', 300)]);
  await server.settle();
});

test('a reviewer makes a thread of suggestions, follows it, sees what is new, and takes a story out', async ({
  page,
}) => {
  const { items } = await server.api('GET', '/articles');
  const storyPath = `/stories/${items.find(({ title }) => title.endsWith('opens')).storyId}`;
  const row = (section, word) => page.locator(section).getByRole('listitem').filter({ hasText: word });
  await signInAs(page, server, 'reviewer', storyPath);
  await row('#related', 'appealed').getByRole('button', { name: 'Put in one thread' }).click();
  await expect(page.getByRole('navigation', { name: 'Thread' })).toContainText(/After.*appealed/);

  await page.getByRole('link', { name: 'Story 1 of 2 in a thread' }).click();
  await page.getByRole('button', { name: 'Follow this thread' }).click();
  await expect(page.getByRole('button', { name: 'Stop following' })).toBeVisible();

  await page.goto(server.url + storyPath, IDLE);
  await row('#related', 'settled').getByRole('button', { name: 'Put in this thread' }).click();
  await expect(page.getByRole('link', { name: 'Story 1 of 3 in a thread' })).toBeVisible();
  await page.goto(`${server.url}/following`, IDLE);
  await expect(page.getByText('1 new match')).toBeVisible();
  await page.getByRole('link', { name: 'The whole thread' }).click();
  await expect(page.locator('#new').getByRole('listitem')).toHaveText([/settled/]);

  await row('#stories', 'opens').getByRole('button', { name: 'Take out' }).click();
  await expect(page.locator('#stories').getByRole('listitem')).toHaveText([/appealed/, /settled/]);
  await expect(page.getByRole('button', { name: 'Stop following' })).toBeVisible();
});

for (const [list, path] of [
  ['a list', '/?view=list'],
  ['the unread, which the opened story has left', '/?view=list&show=unread'],
])
  test(`after Back, j goes on from where the reader was in ${list}`, async ({ page }) => {
    await signInAs(page, server, 'reader', path);
    const nextHref = await page.locator('[data-open]').nth(2).getAttribute('href');
    for (const key of 'jjo') await page.keyboard.press(key);
    await page.waitForURL('**/stories/*');
    await page.goBack(IDLE);
    await page.keyboard.press('j');
    await expect(page.locator('[data-entry]:focus [data-open]')).toHaveAttribute('href', nextHref);
  });

test('“Alert me” keeps the source that a follow is limited to', async ({ page }) => {
  const { items } = await server.api('GET', '/articles');
  const { sourceId } = items.find(({ title }) => title.endsWith('opens'));
  await signInAs(page, server, 'reader', `/search?q=lawsuit&source=${sourceId}`);
  await page.getByRole('button', { name: 'Follow this search' }).click();
  await expect(page.getByText('Followed.')).toBeVisible();
  await page.goto(`${server.url}/following`, IDLE);
  await expect(page.getByRole('heading', { name: /lawsuit, only from .*gazette/i })).toBeVisible();
  await page.getByRole('link', { name: 'Alert me' }).click();
  await expect(page.getByRole('checkbox', { name: /Only from .*gazette/i })).toBeChecked();

  const form = page.locator('form', { has: page.getByRole('button', { name: 'Add the alert' }) });
  await page.waitForLoadState('networkidle');
  await form.getByLabel('Webhook address').fill(`${server.url}/hook`);
  await form.getByRole('button', { name: 'Add the alert' }).click();
  await expect(page.getByRole('listitem').filter({ hasText: /lawsuit, only from .*gazette/i })).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test('a list’s line can be saved and marked read', async ({ page }) => {
    await signInAs(page, server, 'reader', '/?view=list');
    const line = page.locator('[data-entry]').last();
    await line.getByRole('button', { name: 'Save' }).tap();
    await expect(line.getByRole('button', { name: 'Saved' })).toBeVisible();
    await line.getByRole('button', { name: 'Mark read' }).tap();
    await expect(line.getByRole('button', { name: 'Mark unread' })).toBeVisible();
  });
});
