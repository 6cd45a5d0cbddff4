import { describe, expect, it } from 'vitest';
import { listArticles } from '@/lib/articles/article-summary';
import { ask } from '@/lib/ask/ask';
import { renameEntity, splitEntity } from '@/lib/capabilities/edit-entities';
import { DAY, fromNow } from '@/lib/core/time';
import { namesAlongside } from '@/lib/entities/coverage';
import { addName, categoriseName, hideName } from '@/lib/entities/edit-names';
import { getEntity, listEntities } from '@/lib/entities/entities';
import { findNamed } from '@/lib/entities/find-mentions';
import { nameUsesIn } from '@/lib/entities/name-uses';
import { entityStories } from '@/lib/reading/entity-stories';
import { followOfEntity } from '@/lib/reading/follow-of-entity';
import { followSearch } from '@/lib/reading/followed-searches';
import { risingNames } from '@/lib/reading/rising-names';
import { setVisibility } from '@/lib/sources/manage-sources';
import { eraseArticle } from '@/lib/upkeep/erase';
import { finishUpgrade } from '@/lib/upkeep/finish-upgrade';
import { OPERATOR, signedIn, useDesk } from '../support/desk';

it.each([
  ['Chips', 'Investors met Godwit CEO Ada Byrne there. They said that Byrne agreed.', ['Godwit', 'CEO', 'Ada Byrne']],
  ['Godwit Says Chips Are Cheap', 'Prices fell again last year.', []],
  ['Chip prices fall again (Ada Byrne/Herald)', 'This post appeared first on Gazette.', []],
  ['Chips', 'They spoke about [REDACTED_NAME] and about Heron-2 as well.', []],
  ['Chips', 'Die Firma baut eine neue Fabrik, weil die Nachfrage weiter steigt. '.repeat(6), []],
])('takes only capitals inside English sentences as evidence: %s, %s', (title, text, names) => {
  const uses = nameUsesIn({ title, text, publisher: 'The Gazette' });
  expect(uses.filter(({ isInside }) => isInside).map(({ written }) => written)).toEqual(names);
});

describe('on a desk', () => {
  const desk = useDesk();
  const PUBLISHERS = ['Gazette', 'Herald', 'Courier', 'Tribune'];
  const DEEDS = ['opens a factory', 'loses its founder', 'settles a lawsuit', 'cuts its prices'];
  let serial = 0;
  let reviewer;

  function item(publisher, title, text, more = {}) {
    serial += 1;
    return { url: `https://news.example/${serial}`, publisher, title, text, visibility: 'public', ...more };
  }
  const report = (name, n, more) =>
    item(PUBLISHERS[n], `${name} ${DEEDS[n]}`, `People were told that ${name}, which ${DEEDS[n]}, is busy.`, more);
  const reports = (name, count = 3) => PUBLISHERS.slice(0, count).map((_, n) => report(name, n));
  const called = async (name, db = desk.db) =>
    (await listEntities(db, { q: name, limit: 20 })).items.find(({ aliases }) => aliases.includes(name));
  const articlesOf = async ({ id }, db = desk.db) => (await listArticles(db, { entity: id, limit: 50 })).items;

  it('gives a name a page at its third publisher, with the earlier articles, and never as a lab', async () => {
    reviewer = await signedIn(desk, 'reviewer');
    await desk.import(reports('Godwit', 2));
    expect(await called('Godwit')).toBeUndefined();
    await desk.import([item('Courier', 'Godwit Buys A Rival', 'The price is not known.')]);
    const godwit = await called('Godwit', desk.visitorsDb);
    expect(godwit.kind).toBe('name');
    expect(await articlesOf(godwit, desk.visitorsDb)).toHaveLength(3);
    expect(await findNamed(desk.db, ['Godwit'])).toEqual([[]]);
    expect(await risingNames(desk.db)).toEqual([]);
  });

  it('learns no ordinary word, adjective or title', async () => {
    const text = (n) =>
      `They sent ${n} copies of the Ledger, which a Ruritanian firm keeps for its CEO. Nobody reads the ledger.`;
    await desk.import(PUBLISHERS.map((publisher, n) => item(publisher, `Accounts ${n}`, text(n + 2))));
    for (const word of ['Ledger', 'Ruritanian', 'CEO']) expect(await called(word)).toBeUndefined();
  });

  it('keeps stories about a name apart from passing mentions, and asks within them', async () => {
    await desk.import([
      item('Tribune', 'How to bake bread', 'An oven that was made by Godwit will do. Bread needs an hour.'),
      item('Herald', 'Bread for beginners', 'Bread needs a day.'),
    ]);
    const { id } = await called('Godwit');
    const titles = async (show) =>
      (await entityStories(desk.db, id, show, { limit: 10, offset: 0 })).stories.map(({ title }) => title);
    expect((await titles())[0]).toMatch(/^Godwit /);
    expect(await titles()).not.toContain('How to bake bread');
    expect(await titles('mentions')).toEqual(['How to bake bread']);

    const cited = async (question) => {
      const { sentences, nearest } = await ask(desk, { question, entityId: id }, OPERATOR);
      return [...sentences.flatMap(({ citations }) => citations), ...nearest].map(({ title }) => title);
    };
    expect(new Set(await cited('How long does bread need?'))).toEqual(new Set(['How to bake bread']));
    expect((await cited('What is new?'))[0]).toMatch(/^Godwit /);
  });

  it('shows visitors a name only while public sources alone would have taught it', async () => {
    await desk.import([...reports('Whimbrel', 2), report('Whimbrel', 2, { visibility: 'members', publisher: 'Paid' })]);
    expect(await articlesOf(await called('Whimbrel'))).toHaveLength(3);
    expect(await called('Whimbrel', desk.visitorsDb)).toBeUndefined();

    const source = await desk.db.source.findFirst({ where: { publisher: { name: 'Paid' } } });
    async function seenWhen(visibility) {
      await desk.transaction((db) => setVisibility({ ...desk, db }, source.id, visibility));
      await desk.settle();
      return called('Whimbrel', desk.visitorsDb);
    }
    expect(await articlesOf(await seenWhen('public'), desk.visitorsDb)).toHaveLength(3);
    expect(await seenWhen('members')).toBeUndefined();
  });

  it('forgets a name with the last article that holds it', async () => {
    const erasure = { userId: reviewer.id, reason: 'Asked to' };
    for (const { id } of await articlesOf(await called('Whimbrel'))) await eraseArticle(desk, id, erasure);
    expect(await called('Whimbrel')).toBeUndefined();
    expect(await desk.db.nameUse.count({ where: { key: 'whimbrel' } })).toBe(0);
  });

  it('becomes the lab, with its follows, once it makes a model', async () => {
    await desk.import(reports('Tidewater'));
    const { id } = await called('Tidewater');
    await followSearch(desk.db, reviewer.id, { entity: id });
    await desk.import([item('Tribune', 'A launch', 'Tidewater has released Plover 3, a language model.')]);
    const lab = await getEntity(desk.visitorsDb, id);
    expect(lab).toMatchObject({ kind: 'organisation', aliases: ['Tidewater'] });
    expect(await articlesOf(lab, desk.visitorsDb)).toHaveLength(4);
    expect(await followOfEntity(desk.db, reviewer.id, lab.id)).toBeDefined();
  });

  it('lets a reviewer add, label, merge, split and hide a name', async () => {
    await desk.import([report('Dunlin', 0)]);
    const { id } = await addName(desk, reviewer, { name: 'Dunlin' });
    await categoriseName(desk, reviewer, { id, category: 'company' });
    await desk.settle();
    expect(await called('Dunlin', desk.visitorsDb)).toMatchObject({ id, category: 'company' });
    expect(await articlesOf({ id })).toHaveLength(1);

    const lab = await renameEntity(desk, reviewer, { id, name: 'Tidewater', mayMerge: true });
    expect(await articlesOf(lab)).toHaveLength(5);
    expect(await splitEntity(desk, reviewer, { id: lab.id, alias: 'Dunlin' })).toMatchObject({ id, kind: 'name' });
    await desk.settle();

    await hideName(desk, reviewer, id);
    await desk.import(reports('Dunlin', 4).slice(1));
    expect(await called('Dunlin')).toBeUndefined();
    const again = await addName(desk, reviewer, { name: 'Dunlin' });
    await desk.settle();
    expect(await articlesOf(again)).toHaveLength(4);
    await expect(addName(desk, reviewer, { name: 'cheap chips' })).rejects.toThrow('capitals');
  });

  it('shows a rising name with its counts, and the names that it appears with', async () => {
    const publishedAt = fromNow(-10 * DAY).toISOString();
    const earlier = PUBLISHERS.map((publisher, n) =>
      item(publisher, n === 0 ? 'Avocet and Tidewater meet' : `Tidewater, part ${n}`, `Old news ${n}.`, {
        publishedAt,
      }),
    );
    const shared = item('Herald', 'A week of weather', 'Rain kept both Avocet and Tidewater at home.');
    await desk.import([...earlier, ...reports('Avocet', 4), report('Tidewater', 3), shared]);
    const rising = await risingNames(desk.visitorsDb);
    expect(rising).toContainEqual(expect.objectContaining({ name: 'Avocet', publishers: 4, before: 1 }));
    expect(rising.map(({ name }) => name)).not.toContain('Tidewater');
    expect(await namesAlongside(desk.visitorsDb, await called('Avocet'))).toMatchObject([{ name: 'Tidewater' }]);
  });

  it('learns the names of a store that is upgraded', async () => {
    const { id } = await called('Godwit');
    await desk.db.nameUse.deleteMany();
    await desk.db.mention.deleteMany({ where: { entityId: id } });
    await desk.db.entity.delete({ where: { id } });
    await desk.db.upgradeStep.create({ data: { name: 'names' } });
    await finishUpgrade(desk);
    await desk.settle();
    expect(await articlesOf(await called('Godwit'))).toHaveLength(4);
  });
});
