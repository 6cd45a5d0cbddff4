import { expect, it } from 'vitest';
import { DAY, HOUR } from '@/lib/core/time';
import { splitStory } from '@/lib/headlines/edit-stories';
import { getStory } from '@/lib/headlines/stories';
import { frontPage } from '@/lib/reading/front-page';
import { signedIn, useDesk } from '../support/desk';
import { lone } from '../support/stories';

const desk = useDesk();

/** A story whose first report, 100 hours old, is unlike its second. Says whether a report like the second joins it. */
async function joinsAt(time) {
  const report = (publisher, page, hoursBefore, title, text) => ({
    publisher,
    url: `https://news.example/${time}/${page}`,
    publishedAt: new Date(time - hoursBefore * HOUR),
    title,
    text,
  });
  await desk.import([
    report('Wire', 'first', 100, 'Harbour ferries return', 'Ferries cross the harbour again after repairs.'),
    report('Post', 'second', 10, 'Ferrowind raises $40 million', 'Investors gave Ferrowind $40 million for chips.'),
  ]);
  const at = (page) => desk.db.article.findFirstOrThrow({ where: { url: `https://news.example/${time}/${page}` } });
  const [first, second] = [await at('first'), await at('second')];
  await desk.db.article.update({ where: { id: first.id }, data: { storyId: second.storyId } });
  await desk.import([
    report('Times', 'third', 0, 'Ferrowind lands $40 million', 'Chip maker Ferrowind has a round of $40 million.'),
  ]);
  return (await at('third')).storyId === second.storyId;
}

it('joins the same reports alike, on whatever day and hour they come', async () => {
  const outcomes = [];
  for (let step = 0; step < 6; step += 1) outcomes.push(await joinsAt(Date.UTC(2025, 0, 1) + step * 30.5 * DAY));
  expect(outcomes).toEqual(Array(6).fill(true));
});

const ANGLES = [
  [
    'buys search startup %s for $2 billion',
    'It agreed on Monday to acquire the search startup %s in a $2 billion deal.',
  ],
  ['to acquire %s in $2 billion search deal', 'The purchase values the search startup %s at $2 billion, people said.'],
  ['pays $2 billion for search startup %s', 'A deal to acquire %s, a search startup, is worth $2 billion.'],
];

/** Two stories that are one event, and then a third report of it. Gives the ids of the two. */
async function twoStoriesThenAThird(buyer, bought, part) {
  const [first, second, third] = ANGLES.map(([title, text], n) => ({
    publisher: `Paper ${n}`,
    url: `https://paper${n}.example/${bought}`,
    title: `${buyer} ${title.replace('%s', bought)}`,
    text: text.replace('%s', bought),
  }));
  await desk.import([first, second]);
  const { id, storyId } = await desk.db.article.findFirstOrThrow({ where: { url: second.url } });
  const parted = await part(storyId, id);
  await desk.import([third]);
  return [storyId, parted];
}

it('merges two stories that turn out to be one, with their marks, and the old address leads to the new', async () => {
  const reader = await signedIn(desk, 'reader');
  const [kept, parted] = await twoStoriesThenAThird('Norvane', 'Lumenfold', async (_, articleId) => {
    const { id } = await desk.db.story.create({ data: { id: 'parted' } });
    await desk.db.article.update({ where: { id: articleId }, data: { storyId: id } });
    await desk.db.storyMark.create({ data: { userId: reader.id, storyId: id, read: false, saved: true } });
    return id;
  });
  const [story, other] = [await getStory(desk.db, kept), await getStory(desk.db, parted)];
  expect([other.id, story.articles.length]).toEqual([story.id, 3]);
  expect(await desk.db.storyMark.findMany()).toMatchObject([{ storyId: story.id, saved: true }]);
});

it('leaves apart what a reviewer has parted', async () => {
  const reviewer = await signedIn(desk, 'reviewer');
  const ids = await twoStoriesThenAThird('Ostrander', 'Quillseek', (storyId, articleId) =>
    splitStory(desk, reviewer, storyId, [articleId]),
  );
  expect(await Promise.all(ids.map(async (id) => (await getStory(desk.db, id)).id))).toEqual(ids);
});

it('nests the stories of one affair under the strongest', async () => {
  await desk.import([lone('one', 'filing'), lone('two', 'filing'), lone('three', 'hearing')]);
  const [filing, hearing] = await Promise.all(
    ['filing', 'hearing'].map((word) => desk.db.article.findFirstOrThrow({ where: { title: { endsWith: word } } })),
  );
  await desk.db.story.update({ where: { id: filing.storyId }, data: { section: 'policy' } });
  await desk.db.story.update({ where: { id: hearing.storyId }, data: { threadId: filing.storyId, section: 'policy' } });
  const { layout } = await frontPage(desk.db, null, { at: new Date(Date.now() - 1) }, { size: 30, offset: 0 });
  expect(layout.top.find(({ id }) => id === filing.storyId).thread).toMatchObject([
    { id: hearing.storyId, threadId: filing.storyId },
  ]);
  expect(layout.top.map(({ id }) => id)).not.toContain(hearing.storyId);
});
