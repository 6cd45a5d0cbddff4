import { beforeAll, expect, it } from 'vitest';
import { knownModels } from '@/lib/capabilities/approved-facts';
import { approveProposal } from '@/lib/capabilities/decide';
import { renameEntity, splitEntity } from '@/lib/capabilities/edit-entities';
import { getEntity, listEntities, relatedModels } from '@/lib/entities/entities';
import { updateSource } from '@/lib/sources/manage-sources';
import { signedIn, useDesk } from '../support/desk';
import { hoursAgo } from '../support/stories';

const desk = useDesk();
let reviewer;
let serial = 0;
beforeAll(async () => void (reviewer = await signedIn(desk, 'reviewer')));

const report = (publisher, visibility, title, text = title) =>
  desk.import([
    {
      url: `https://${publisher}.example/${(serial += 1)}`,
      title,
      text,
      visibility,
      publishedAt: hoursAgo(50 - serial),
    },
  ]);
const named = async (db, q) => (await listEntities(db, { q, limit: 9 })).items;
const modelsOf = async (db, lab) => (await relatedModels(db, (await named(db, lab))[0])).map(({ name }) => name);
const storyOf = async (publisher) =>
  (await desk.db.article.findFirst({ where: { url: { contains: publisher } } })).storyId;

async function approveAll() {
  for (const { id, evidence } of await desk.db.proposal.findMany({
    where: { status: 'pending' },
    include: { evidence: true },
  }))
    await approveProposal(desk, reviewer, { id, revisionIds: evidence.map(({ revisionId }) => revisionId) });
  await desk.settle();
}

async function setVisibility(publisher, visibility) {
  const { sourceId } = await desk.db.article.findFirst({ where: { url: { contains: publisher } } });
  await updateSource(desk, sourceId, { visibility });
}

it('lists a model under its lab only once its developer is approved, and for visitors only on a public quote', async () => {
  await report('gazette', 'public', 'Larkspur releases Plover 1', 'Larkspur has released Plover 1, a language model.');
  await report('gazette', 'public', 'A stranger', 'Heron 2, a language model of unknown origin, leads the arena.');
  await report('letter', 'members', 'A scoop', 'Larkspur has released Heron 2, a language model.');
  expect(await modelsOf(desk.db, 'Larkspur')).toEqual([]);
  await approveAll();
  expect((await modelsOf(desk.db, 'Larkspur')).sort()).toEqual(['Heron 2', 'Plover 1']);
  expect(await modelsOf(desk.visitorsDb, 'Larkspur')).toEqual(['Plover 1']);
});

it('keeps a lab’s models when the lab is renamed', async () => {
  const [{ id }] = await named(desk.db, 'Larkspur');
  await renameEntity(desk, reviewer, { id, name: 'Delphinium' });
  expect(await named(desk.visitorsDb, 'Plover 1')).toMatchObject([{ maker: { id, name: 'Delphinium' } }]);
});

it('keeps the maker and family in a merge, and each id through a renaming and a split', async () => {
  await report('gazette', 'public', 'Another', 'Crake 5, a language model of unknown origin, leads the arena.');
  const [[plover], [crake]] = [await named(desk.db, 'Plover 1'), await named(desk.db, 'Crake 5')];
  await desk.db.entity.update({ where: { id: plover.id }, data: { family: 'waders' } });
  await renameEntity(desk, reviewer, { id: plover.id, name: 'Crake 5', mayMerge: true });
  expect(await getEntity(desk.db, crake.id)).toMatchObject({ maker: plover.maker, family: 'waders' });
  await renameEntity(desk, reviewer, { id: crake.id, name: 'Plover 1' });
  await splitEntity(desk, reviewer, { id: crake.id, alias: 'Crake 5' });
  await desk.settle();
  for (const db of [desk.db, desk.visitorsDb]) {
    expect(await getEntity(db, crake.id)).toMatchObject({ name: 'Crake 5', maker: null, family: null });
    expect(await getEntity(db, plover.id)).toMatchObject({ name: 'Plover 1', maker: plover.maker });
  }
});

it('hides a closed source’s values at once and its names by a job, and shows them again when it is opened', async () => {
  await report(
    'herald',
    'public',
    'Short',
    'Dunlin 7 is a language model. Dunlin 7 costs $4 per million input tokens.',
  );
  await report('wire', 'public', 'Whole', 'Tidewater has released Dusky Dunlin 7, a language model. It is new.');
  await report(
    'wire',
    'public',
    'Cheaper',
    'Dunlin 7 is a language model. Dunlin 7 costs $2 per million input tokens.',
  );
  await report('herald', 'public', 'Talk', 'Everyone spoke of Tidewater at the fair.');
  await approveAll();
  const [whole] = await named(desk.visitorsDb, 'Dunlin');
  const prices = async () =>
    (await knownModels(desk.visitorsDb, [whole.id])).flatMap(({ facts }) =>
      facts.filter(({ field }) => field === 'input_price').map(({ value }) => value),
    );
  expect(whole).toMatchObject({ name: 'Dusky Dunlin 7', maker: { name: 'Tidewater' } });

  await setVisibility('wire', 'members');
  expect(await prices()).not.toContain(2);
  await desk.settle();
  expect(await prices()).toEqual([4]);
  expect(await named(desk.visitorsDb, 'Dunlin')).toMatchObject([
    { name: 'Dunlin 7', aliases: ['Dunlin 7'], maker: null },
  ]);
  expect(await named(desk.visitorsDb, 'Tidewater')).toEqual([]);

  await setVisibility('wire', 'public');
  await desk.settle();
  expect(await prices()).toEqual([2]);
  expect(await named(desk.visitorsDb, 'Dunlin')).toMatchObject([{ aliases: whole.aliases, maker: whole.maker }]);
});

it('gives members one story where their report came before the public one, and keeps it joined after a closing', async () => {
  const title = 'Godwit Robotics buys Sanderling Semiconductor for $3 billion';
  await report(
    'insider',
    'members',
    title,
    'Godwit Robotics will buy Sanderling Semiconductor for $3 billion, we learn.',
  );
  await report(
    'courier',
    'public',
    title,
    'Godwit Robotics agreed on Monday to buy Sanderling Semiconductor for $3 billion.',
  );
  await report(
    'tribune',
    'public',
    title,
    'Sanderling Semiconductor goes to Godwit Robotics in a deal worth $3 billion.',
  );
  await setVisibility('courier', 'members');
  await desk.settle();
  expect(new Set([await storyOf('insider'), await storyOf('courier'), await storyOf('tribune')]).size).toBe(1);
});
