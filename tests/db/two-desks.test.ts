import fc from 'fast-check';
import { expect, it } from 'vitest';
import { useSite } from '../support/crawling';
import { openDesk, signedIn } from '../support/desk';
import { allThatVisitorsSee, histories, live } from '../support/two-desks';

const site = useSite();

async function seenAfter(history, options) {
  const desk = await openDesk();
  try {
    await live(desk, await signedIn(desk, 'reviewer'), site, history, options);
    return { lines: await allThatVisitorsSee(desk), articles: await desk.db.article.count() };
  } finally {
    await desk.close();
  }
}

it('holds the same rows for visitors whether or not a desk has members’ items, in any order', async () => {
  const property = fc.asyncProperty(histories, async (history) => {
    const [without, mixed] = await Promise.all([false, true].map((withMembers) => seenAfter(history, { withMembers })));
    expect(mixed.articles).toBeGreaterThan(without.articles);
    const onlyIn = (one, other) => one.lines.filter((line) => !other.lines.includes(line));
    expect({ lost: onlyIn(without, mixed), gained: onlyIn(mixed, without) }).toEqual({ lost: [], gained: [] });
    expect(mixed.lines).toEqual(without.lines);
  });
  await fc.assert(property, { seed: 1, numRuns: 5, endOnFailure: true });
});
