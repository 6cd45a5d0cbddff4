import { expect, it } from 'vitest';
import { listArticles } from '@/lib/articles/article-summary';
import { addByHand } from '@/lib/upkeep/add-by-hand';
import { eraseOriginal } from '@/lib/upkeep/erase';
import { page, prose, useSite } from '../support/crawling';
import { useDesk } from '../support/desk';

const desk = useDesk();
const site = useSite();
const record = (slug, text, more) => ({ url: `https://memo.example/${slug}`, title: slug, text, ...more });
const publicOnes = async (title) =>
  (await listArticles(desk.database.visitors, { limit: 50 })).items.filter((article) => article.title === title);

/** The texts of each article with this title, oldest first. */
async function stored(title) {
  const include = { source: true, revisions: { orderBy: { number: 'asc' } } };
  const articles = await desk.db.article.findMany({ where: { title }, include, orderBy: { id: 'asc' } });
  return articles.map(({ source, revisions }) => [source.visibility, ...revisions.map(({ text }) => text)]);
}

it('publishes nothing when a public import fails', async () => {
  await desk.import([record('board', 'We will pay 40 million.'), record('draft', 'We may buy.')]);
  const { archiveUid } = await desk.db.article.findFirst({ where: { title: 'draft' } });
  await eraseOriginal(desk, archiveUid, { userId: null, reason: 'Asked for.' });
  expect(await desk.import([record('board', 'We may buy.', { visibility: 'public' })])).toMatchObject({
    failedCount: 1,
  });
  expect(await stored('board')).toEqual([['members', 'We will pay 40 million.']]);
});

it("makes a public import an article of its own, with nothing of the members' one", async () => {
  await desk.import([record('deal', 'The price is 9 million.', { publisher: 'Our informant' })]);
  await desk.import([record('deal', 'A deal was made.', { visibility: 'public' })]);
  expect(await stored('deal')).toEqual([
    ['members', 'The price is 9 million.'],
    ['public', 'A deal was made.'],
  ]);
  expect(await publicOnes('deal')).toMatchObject([{ publisher: 'memo.example' }]);
});

it("then revises each apart, and the members' one where none is named", async () => {
  await desk.import([record('deal', 'A deal was signed.', { visibility: 'public' })]);
  await desk.import([record('deal', 'The price is 8 million.')]);
  expect(await stored('deal')).toEqual([
    ['members', 'The price is 9 million.', 'The price is 8 million.'],
    ['public', 'A deal was made.', 'A deal was signed.'],
  ]);
});

it('closes the public one when the address is imported for members', async () => {
  await desk.import([record('deal', 'The deal is off.', { visibility: 'members' })]);
  expect(await publicOnes('deal')).toEqual([]);
  expect(await stored('deal')).toHaveLength(2);
});

it('shows visitors a page that is added by hand only when asked to', async () => {
  const url = site.put('/shared', page(prose('the gift'), 'Gift'));
  await addByHand(desk, { url });
  expect(await publicOnes('Gift')).toEqual([]);
  await addByHand(desk, { url, visibility: 'public' });
  expect(await publicOnes('Gift')).toHaveLength(1);
  await addByHand(desk, { url, visibility: 'members' });
  expect(await publicOnes('Gift')).toEqual([]);
});
