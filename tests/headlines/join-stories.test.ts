import { expect, it } from 'vitest';
import { DAY, HOUR } from '@/lib/core/time';
import { useDesk } from '../support/desk';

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
  expect(outcomes).toEqual(Array(6).fill(false));
});
