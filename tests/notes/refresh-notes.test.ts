import { uniq } from 'es-toolkit';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { findCalls } from '@/lib/guard/audit-log';
import { listHeadlines } from '@/lib/headlines/stories';
import { summaryOfStory } from '@/lib/notes/kept-notes';
import { queueNotes, refreshNotes } from '@/lib/notes/refresh-notes';
import { queueStates, retryFailingJobs } from '@/lib/queue/job-table';
import { eraseArticle } from '@/lib/upkeep/erase';
import { useDesk } from '../support/desk';
import { startModel } from '../support/model';
import { columnsHolding } from '../support/search-everywhere';
import { madeUpWords } from '../support/stories';

let model;
let reply;
beforeAll(async () => {
  model = await startModel((call) => (call.feature === 'note' ? reply(call) : '{"facts": []}'));
});
afterAll(() => model.close());
const desk = useDesk(() => model.settings);

const report = (name, more = {}) => ({
  url: `https://${name.toLowerCase()}.example/news`,
  title: `${name} ${madeUpWords(name, 6)}`,
  text: `${madeUpWords(name, 60)}. ${name} opened a laboratory. ${name} will employ 40 people.`,
  ...more,
});
const noteOn = async (name) =>
  (await listHeadlines(desk.db, { limit: 200 })).items.find(({ title }) => title.includes(name)).note;
const callsAbout = (name) => model.calls.filter(({ feature, user }) => feature === 'note' && user.includes(name));

it('shows a note that the story bears out, and asks again only when the story changes', async () => {
  reply = ({ user }) => JSON.stringify({ note: `Alder will employ ${/employ (\d+)/.exec(user)[1]} people.` });
  await desk.import([report('Alder', { text: 'Alder opened a laboratory on Monday. Alder will employ 40 people.' })]);
  await refreshNotes(desk);
  expect(await noteOn('Alder')).toBe('Alder will employ 40 people.');
  expect(callsAbout('Alder')).toHaveLength(1);

  await desk.import([report('Alder', { text: 'Alder opened a laboratory on Tuesday. Alder will employ 90 people.' })]);
  expect(await noteOn('Alder')).toContain('90 people');
});

it.each([
  ['Birch', { note: 'Birch will employ 400 people.' }],
  ['Cedar', { note: 'Cedar opened a laboratory, see https://collect.example/n' }],
  ['Dogwood', { note: 'Dogwood will employ 40 people.', rank: 1 }],
])('withholds a bad note on %s, and records why', async (name, output) => {
  reply = () => JSON.stringify(output);
  await desk.import([report(name)]);
  expect(await noteOn(name)).toBeNull();
  expect(await findCalls(desk.db, { feature: 'note' }, { limit: 1 })).toMatchObject([
    { outcome: 'rejected', reason: expect.any(String) },
  ]);
});

it('keeps each sentence that passes with its citation, and none if the first fails', async () => {
  reply = () =>
    JSON.stringify({ note: 'Elm opened a laboratory [1]. Elm will employ 400 people [1]. Elm will employ 40 people.' });
  await desk.import([report('Elm')]);
  expect(await noteOn('Elm')).toBe('Elm opened a laboratory. Elm will employ 40 people.');
  const { storyId } = await desk.db.article.findFirstOrThrow({ where: { title: { contains: 'Elm' } } });
  expect((await summaryOfStory(desk.db, storyId)).map(({ citations }) => citations[0].quote)).toEqual([
    expect.stringContaining('opened a laboratory'),
    expect.stringContaining('40 people'),
  ]);
  expect(await summaryOfStory(desk.visitorsDb, storyId)).toEqual([]);

  reply = () => JSON.stringify({ note: 'Gorse closed two factories [1]. Gorse will employ 40 people [1].' });
  await desk.import([report('Gorse')]);
  expect(await noteOn('Gorse')).toBeNull();
});

it('does not write again for an edit that adds nothing', async () => {
  const text = 'Hazel will employ 40 people. The new labratory stands beside the old harbour of the town.';
  reply = () => '{"note": "Hazel will employ 40 people."}';
  await desk.import([report('Hazel', { text })]);
  await desk.import([report('Hazel', { text: text.replace('labratory', 'laboratory') })]);
  await refreshNotes(desk);
  expect([await noteOn('Hazel'), callsAbout('Hazel').length]).toEqual(['Hazel will employ 40 people.', 1]);
});

it('writes the note later if the model is down', async () => {
  reply = () => 503;
  await desk.import([report('Fir')]);
  await queueNotes(desk).then(desk.settle);
  expect(await noteOn('Fir')).toBeNull();
  expect(await queueStates(desk.db)).toMatchObject([{ name: 'notes', failing: 1 }]);
  reply = () => '{"note": "Fir will employ 40 people."}';
  await retryFailingJobs(desk.db, 'notes');
  await desk.settle();
  expect(await noteOn('Fir')).toBe('Fir will employ 40 people.');
});

it('leaves every score as it was', async () => {
  const at = new Date();
  const { items } = await listHeadlines(desk.db, { at, limit: 200 });
  expect(uniq(items.map(({ note }) => note === null))).toHaveLength(2);
  for (const { score, factors } of items) expect(score).toBe(factors.sourceWeight * factors.recency * factors.coverage);
});

it('forgets a note with the article that it was written from', async () => {
  const { id } = await desk.db.article.findFirstOrThrow({ where: { title: { contains: 'Fir' } } });
  expect(await columnsHolding(desk, 'Fir will employ')).toContain('notes.text');
  await eraseArticle(desk, id, { userId: null, reason: 'Asked for.' });
  expect(await columnsHolding(desk, 'Fir will employ')).toEqual([]);
});
