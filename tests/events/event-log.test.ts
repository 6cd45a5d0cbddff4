import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { endOfLog } from '@/lib/events/events';
import { indexArticles, placeArticles } from '@/lib/ingest/index-articles';
import { followedSearches, followSearch, markSearchSeen } from '@/lib/reading/followed-searches';
import { eraseArticle } from '@/lib/upkeep/erase';
import { signedIn, useDesk } from '../support/desk';
import { lone } from '../support/stories';

const desk = useDesk({}, { workers: false });
const erased = (subjectId) => [{ kind: 'article_erased', subjectId }];
const idOf = async ({ url }) => (await desk.db.article.findFirstOrThrow({ where: { url } })).id;

const eventsAfter = (cursor) => desk.db.event.findMany({ where: { id: { gt: cursor } }, orderBy: { id: 'asc' } });

it('keeps an event only if its transaction commits', async () => {
  const failing = desk.transaction(
    async (tx) => (desk.events.record(tx, erased('lost')), Promise.reject(new Error('undone'))),
  );
  await expect(failing).rejects.toThrow('undone');
  expect(() => desk.events.record(desk.db, erased('loose'))).toThrow('transaction');
  expect(await endOfLog(desk.db)).toBe(0);
});

it('lets a cursor miss nothing while writers commit out of order', async () => {
  // Every other commit is slow, after its events are written.
  await desk.database.pool
    .query(`CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.02); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON events INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.subject_id LIKE 'slow%') EXECUTE FUNCTION dawdle()`);
  const names = Array.from({ length: 40 }, (_, n) => `${n % 2 ? 'slow' : 'quick'} ${n}`);
  let writing = true;
  const writers = Promise.all(
    names.map((name, n) =>
      sleep(5 * n).then(() => desk.transaction(async (tx) => desk.events.record(tx, erased(name)))),
    ),
  ).finally(() => (writing = false));
  const read = [];
  for (let last = false; !last;) {
    last = !writing;
    read.push(...(await eventsAfter(read.at(-1)?.id ?? 0)));
  }
  await writers;
  expect(read.map(({ subjectId }) => subjectId).sort()).toEqual(names.sort());
});

it("tells an article's life once, however often it is indexed", async () => {
  const [start, item] = [await endOfLog(desk.db), lone('lab', 'life')];
  for (const text of [item.text, `${item.text} Edited.`]) {
    await desk.import([{ ...item, text }]);
    for (const step of [placeArticles, indexArticles, indexArticles]) await step(desk, [await idOf(item)]);
  }
  await eraseArticle(desk, await idOf(item), { userId: null, reason: 'Asked for.' });
  expect((await eventsAfter(start)).map(({ kind, code }) => [kind, code])).toEqual([
    ['story_formed', null],
    ['article_indexed', 'text'],
    ['article_revised', 'edit'],
    ['article_indexed', 'edit'],
    ['article_erased', null],
  ]);
});

it('shows a follower the match that was stored before they looked, and indexed after', async () => {
  const [reader, item] = [await signedIn(desk, 'reader'), lone('lab', 'latecomer')];
  await followSearch(desk.db, reader.id, { q: 'latecomer' });
  await desk.import([item]);
  await markSearchSeen(desk.db, reader.id, (await followedSearches(desk.db, reader.id))[0].id);
  await indexArticles(desk, [await idOf(item)]);
  expect(await followedSearches(desk.db, reader.id)).toMatchObject([{ articleIds: [await idOf(item)] }]);
});
