import { afterAll, beforeAll, expect, it } from 'vitest';
import { putInThread, takeOutOfThread } from '@/lib/headlines/edit-threads';
import { getStory } from '@/lib/headlines/stories';
import { queueNotes } from '@/lib/notes/refresh-notes';
import { frontPage } from '@/lib/reading/front-page';
import { NO_MUTES, setSourceMuted } from '@/lib/reading/mutes';
import { threadPage } from '@/lib/reading/thread-page';
import { eraseArticle } from '@/lib/upkeep/erase';
import { signedIn, useDesk } from '../support/desk';
import { startModel } from '../support/model';
import { columnsHolding } from '../support/search-everywhere';
import { hoursAgo, lone } from '../support/stories';
import { addStory, sourceIdOf } from '../support/threads';

const SUED = 'Whimbrel sued Dunlin in Delaware.';
const OFFERED = 'Dunlin privately offered a settlement.';
const RULED = 'A judge dismissed the case.';
const HIRED = 'Avocet will employ 40 people.';

let model;
beforeAll(async () => {
  const noteOn = (prompt) => [SUED, OFFERED, RULED, HIRED].filter((sentence) => prompt.includes(sentence)).join(' ');
  model = await startModel(({ feature, user }) =>
    JSON.stringify(feature === 'note' ? { note: noteOn(user) } : { facts: [] }),
  );
});
afterAll(() => model.close());
const desk = useDesk(() => model.settings);

async function writeNotes() {
  await queueNotes(desk);
  await desk.settle();
}

it('summarises a thread for each audience, once, and only from the stories that are still in it', async () => {
  const admin = await signedIn(desk, 'admin');
  const sued = await addStory(desk, 'sued', { text: SUED, publishedAt: hoursAgo(30) });
  const offered = await addStory(
    desk,
    'offered',
    { text: OFFERED, publishedAt: hoursAgo(20), visibility: 'members' },
    'letter',
  );
  const ruled = await addStory(desk, 'ruled', { text: RULED, publishedAt: hoursAgo(10) });
  const summaryIn = async (db) => (await threadPage(db, sued, NO_MUTES)).summary.map(({ text }) => text);
  for (const id of [offered, ruled]) await putInThread(desk, admin, sued, id);
  await writeNotes();

  expect(await summaryIn(desk.db)).toEqual([SUED, OFFERED, RULED]);
  expect(await summaryIn(desk.visitorsDb)).toEqual([SUED, RULED]);
  expect((await getStory(desk.db, sued)).note).toBe(SUED);
  const calls = model.calls.length;
  await writeNotes();
  expect(model.calls).toHaveLength(calls);

  await takeOutOfThread(desk, admin, ruled);
  expect(await summaryIn(desk.db)).toEqual([]);
  await writeNotes();
  expect(await summaryIn(desk.db)).toEqual([SUED, OFFERED]);

  await eraseArticle(desk, (await getStory(desk.db, offered)).lead.id, { userId: admin.id, reason: 'A test.' });
  expect(await columnsHolding(desk, 'privately offered')).toEqual([]);
});

it('shows no summary that was written from a muted source’s report', async () => {
  const reader = await signedIn(desk, 'reader');
  const id = await addStory(desk, 'hiring');
  await addStory(desk, 'hiring', { text: `${lone('tabloid', 'hiring').text} ${HIRED}` }, 'tabloid');
  await writeNotes();
  async function noteShown() {
    const page = await frontPage(desk.db, { id: reader.id, since: null }, { view: 'list' }, { size: 30, offset: 0 });
    return page.stories.find((story) => story.id === id).note;
  }
  expect(await noteShown()).toBe(HIRED);
  await setSourceMuted(desk.db, reader.id, await sourceIdOf(desk, 'tabloid'), true);
  expect(await noteShown()).toBeNull();
});
