import { expect, it } from 'vitest';
import { viewOriginal } from '@/lib/archive/view-original';
import { listArticles } from '@/lib/articles/article-summary';
import { knownModels } from '@/lib/capabilities/approved-facts';
import { approveProposal } from '@/lib/capabilities/decide';
import { select, sql } from '@/lib/db/sql';
import { listEntities } from '@/lib/entities/entities';
import { addSource, updateSource } from '@/lib/sources/manage-sources';
import { addByHand } from '@/lib/upkeep/add-by-hand';
import { seenBy } from '@/lib/runtime/runtime';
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

it.each([
  ['a table that is not declared', (db) => select(db, sql`SELECT count(*) FROM subscriptions`), /subscriptions/],
  ['the same through Prisma', (db) => db.session.findMany(), /sessions/],
  ['a write to it', (db) => db.session.deleteMany(), /sessions/],
  ['a column that is not declared', (db) => select(db, sql`SELECT secret FROM sources`), /secret/],
  ['the same through Prisma', (db) => db.user.findMany({ select: { email: true } }), /email/],
])('refuses a visitor %s, also in a transaction', async (_, read, named) => {
  const visitor = seenBy(desk, null);
  await expect(read(desk.db)).resolves.toBeDefined();
  await expect(read(visitor.db)).rejects.toThrow(named);
  await expect(visitor.transaction(read)).rejects.toThrow(named);
});

it('gives each statement its own asker’s tables while members and visitors take turns', async () => {
  await desk.import([lone('bulletin', 'closed', { title: 'Closed' })]);
  const count = async (db) => (await select(db, sql`SELECT 1 AS found FROM articles WHERE title = 'Closed'`)).length;
  const visitor = seenBy(desk, null);
  const turn = () => [count(visitor.db), count(desk.db), visitor.transaction(count), desk.transaction(count)];
  const counts = await Promise.all(Array.from({ length: 25 }, () => Promise.all(turn())));
  expect(new Set(counts.map(String))).toEqual(new Set(['0,1,0,1']));
});

it('keeps imports for members, and lets one public import open no other of its publisher', async () => {
  await desk.import([
    lone('gazette', 'memo', { title: 'Memo' }),
    lone('gazette', 'notice', { title: 'Notice', visibility: 'Public' }),
  ]);
  expect(await publicTitles()).toEqual(['Notice']);
  expect(
    await desk.database.visitors.publisher.findMany({
      select: { sources: { select: { articles: { select: { title: true } } } } },
    }),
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
  const plovers = async (db) => (await listEntities(db, { q: 'plover', limit: 5 })).items;
  expect(await plovers(desk.visitorsDb)).toEqual([]);
  await desk.import([lone('herald', 'launch', { text: 'Plover 3 is a reasoning model.', visibility: 'public' })]);
  expect(await plovers(desk.visitorsDb)).toMatchObject([{ name: 'Plover 3', aliases: ['Plover 3'] }]);
  expect(await plovers(desk.db)).toMatchObject([{ name: 'Secret Plover 3' }]);
});

it.each([
  ['http://127.0.0.1:1/feed.xml', 'public'],
  ['http://ada:secret@127.0.0.1:1/paid.xml', 'members'],
  ['http://127.0.0.1:1/other.xml?access_token=abc', 'members'],
])('makes a source at %s %s by default', async (url, visibility) => {
  expect((await addSource(desk, { url, paused: true })).source.visibility).toBe(visibility);
});
