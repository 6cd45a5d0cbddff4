import { expect, it } from 'vitest';
import { viewOriginal } from '@/lib/archive/view-original';
import { listArticles } from '@/lib/articles/article-summary';
import { knownModels } from '@/lib/capabilities/approved-facts';
import { approveProposal } from '@/lib/capabilities/decide';
import { select, sql } from '@/lib/db/sql';
import { NARROWED_TABLES } from '@/lib/db/visitors-view';
import { listEntities } from '@/lib/entities/entities';
import { addSource, updateSource } from '@/lib/sources/manage-sources';
import { addByHand } from '@/lib/upkeep/add-by-hand';
import { ARTICLE_TABLES, DERIVATIONS } from '@/lib/upkeep/derivations';
import { eraseSource } from '@/lib/upkeep/erase';
import { page, prose, useSite } from '../support/crawling';
import { signedIn, useDesk } from '../support/desk';
import { announcement, waitingOn } from '../support/reviewing';
import { hoursAgo, lone } from '../support/stories';

const desk = useDesk();
const site = useSite();
const publicTitles = async () =>
  (await listArticles(desk.database.visitors, { limit: 50 })).items.map(({ title }) => title);

/** Visitors' counts of words, and the same counted from the passages that they can see. */
async function termCounts() {
  const { visitors } = desk.database;
  return {
    kept: await select(visitors, sql`SELECT term, count::int FROM term_stats WHERE term > ' ' ORDER BY 1`),
    counted: await select(
      visitors,
      sql`SELECT unnest(tsvector_to_array(terms)) AS term, count(*)::int FROM passages GROUP BY 1 ORDER BY 1`,
    ),
  };
}

it('narrows every table that holds anything of an article, but for vectors, which hold no word', () => {
  const tables = [...ARTICLE_TABLES, ...DERIVATIONS.flatMap((derivation) => derivation.tables)];
  expect(tables.filter((table) => !NARROWED_TABLES.includes(table))).toEqual(['passage_vectors']);
});

it('keeps imports for members, and lets one public import open no other of its publisher', async () => {
  await desk.import([
    lone('gazette', 'memo', { title: 'Memo' }),
    lone('gazette', 'notice', { title: 'Notice', visibility: 'Public' }),
  ]);
  expect(await publicTitles()).toEqual(['Notice']);
  expect(
    await desk.database.visitors.publisher.findMany({ include: { sources: { include: { articles: true } } } }),
  ).toMatchObject([{ sources: [{ articles: [{ title: 'Notice' }] }] }]);
  expect((await desk.import([lone('gazette', 'odd', { visibility: 'private' })])).failed[0].reason).toContain(
    '"members"',
  );
});

it('gives an address that is imported again the visibility that it names, and leaves it if none is given', async () => {
  await desk.import([
    lone('gazette', 'memo', { title: 'Memo', visibility: 'public' }),
    lone('gazette', 'notice', { title: 'Notice' }),
  ]);
  expect((await publicTitles()).sort()).toEqual(['Memo', 'Notice']);
  await desk.import([lone('gazette', 'notice', { title: 'Notice', visibility: 'members' })]);
  expect(await publicTitles()).toEqual(['Memo']);
  const { kept, counted } = await termCounts();
  expect(kept).toEqual(counted);
});

it('leaves a moved article its original when the source that it left is erased', async () => {
  await desk.import([lone('herald', 'moved', { visibility: 'public' })]);
  const { sourceId, archiveUid } = await desk.db.article.findFirst({ orderBy: { id: 'desc' } });
  await desk.import([lone('herald', 'moved', { visibility: 'members' })]);
  await eraseSource(desk, sourceId, { userId: null, reason: 'Asked for.' });
  expect((await viewOriginal(desk.db, archiveUid)).details.sightings).toHaveLength(1);
});

it('keeps new imports from a source that was published, and counts words as it is opened and closed', async () => {
  const { id } = await desk.db.source.findFirst({ where: { visibility: 'members', publisher: { name: 'gazette' } } });
  await updateSource(desk, id, { visibility: 'public' });
  await desk.import([lone('gazette', 'later', { title: 'Later' })]);
  // The members' memo and the public one are two articles.
  expect((await publicTitles()).sort()).toEqual(['Memo', 'Memo', 'Notice']);
  const opened = await termCounts();
  expect(opened.kept).toEqual(opened.counted);
  await updateSource(desk, id, { visibility: 'members' });
  const closed = await termCounts();
  expect(closed.kept).toEqual(closed.counted);
  expect(closed.kept.length).toBeLessThan(opened.kept.length);
});

it('keeps text for members that is pasted over a public page', async () => {
  const url = site.put('/teaser', page(prose('the teaser'), 'Teaser'));
  await addByHand(desk, { url, visibility: 'public' });
  expect(await publicTitles()).toContain('Teaser');
  await addByHand(desk, { url, title: 'Whole', text: 'What only subscribers may read.' });
  expect(await publicTitles()).not.toContain('Whole');
});

it('shows visitors the newest public value, and the name that public reports give', async () => {
  const reviewer = await signedIn(desk, 'reviewer');
  for (const [dollars, hours, visibility] of [
    [4, 72, 'public'],
    [3, 48, 'public'],
    [2, 1, 'members'],
  ]) {
    const sentence = `Heron 2 costs $${dollars} per million input tokens.`;
    await desk.import([announcement('Heron 2', sentence, { visibility, publishedAt: hoursAgo(hours) })]);
    await approveProposal(desk, reviewer, (await waitingOn(desk, 'Heron 2'))[0]);
  }
  const prices = async (db) => (await knownModels(db))[0].facts.map(({ value }) => value);
  expect([await prices(desk.db), await prices(desk.database.visitors)]).toEqual([[2], [3]]);

  await desk.import([lone('herald', 'scoop', { text: 'Secret Plover 3 is a reasoning model.' })]);
  await desk.import([lone('herald', 'rumour', { text: 'People speak of Plover 3.', visibility: 'public' })]);
  expect((await listEntities(desk.database.visitors, { q: 'plover', limit: 5 })).items).toMatchObject([
    { name: 'Plover 3', aliases: ['Plover 3'] },
  ]);
});

it.each([
  ['http://127.0.0.1:1/feed.xml', 'public'],
  ['http://ada:secret@127.0.0.1:1/paid.xml', 'members'],
  ['http://127.0.0.1:1/other.xml?access_token=abc', 'members'],
])('makes a source at %s %s by default', async (url, visibility) => {
  expect((await addSource(desk, { url, paused: true })).source.visibility).toBe(visibility);
});
