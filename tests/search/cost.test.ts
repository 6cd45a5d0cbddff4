import fc from 'fast-check';
import { range } from 'es-toolkit';
import { beforeAll, expect, it, vi } from 'vitest';
import { phrasesHeld } from '@/lib/search/holds-phrase';
import { matchArticles } from '@/lib/search/match-articles';
import { parseQuery } from '@/lib/search/parse-query';
import { searchAs } from '@/lib/search/search-as';
import { searchQuery } from '@/lib/search/search-passages';
import { OPERATOR, useDesk } from '../support/desk';
import { lone, madeUpWords } from '../support/stories';

const desk = useDesk();
const filler = (seed) => `${madeUpWords(seed, 130)}. `;
const search = (q, caller = OPERATOR, context = desk) => searchAs(context, caller, searchQuery.parse({ q }));
const phrases = (texts) => texts.map((text) => `"${text}"`).join(' OR ');
beforeAll(() =>
  desk.import([lone('one', 'fulmar', { text: `Fulmar ships today. ${range(5).map(filler).join('')}It is a rumour.` })]),
);

it('refuses too many phrases with the reason, and drops none silently', async () => {
  const absent = range(11).map((number) => `gannet ${number}`);
  expect((await search(phrases([...absent, 'fulmar ships']))).items).not.toEqual([]);
  await expect(search(`${phrases([...absent, 'fulmar ships'])} -"a rumour"`)).rejects.toMatchObject({
    code: 'too_costly',
    message: expect.stringContaining('12 phrases, and this one has 13'),
  });
  expect((await search(phrases(['to be', 'of the', 'it is a']))).items).not.toEqual([]);
  await expect(search(phrases(['to be', 'of the', 'it is a', 'as if']))).rejects.toThrow('only common words');
});

it('reads an article for a phrase only if the passages at hand do not settle it', async () => {
  const { id } = await desk.db.article.findFirstOrThrow();
  const match = (text) =>
    matchArticles(desk.db, parseQuery('"it is" OR "to be"'), [id], { atHand: [{ articleId: id, text }], mostRead: 2 });
  expect((await match('It is a rumour.')).exact).toEqual(new Set([id]));
  await expect(match('Fulmar ships today.')).rejects.toMatchObject({ code: 'too_costly' });
});

it('stops when its caller hangs up', async () => {
  const q = phrases(['fulmar ships', ...range(11).map((number) => `fulmar ${number}`)]);
  const hangUp = new AbortController();
  const $queryRawUnsafe = vi.fn((...statement) => {
    if ($queryRawUnsafe.mock.calls.length === 3) hangUp.abort();
    return desk.db.$queryRawUnsafe(...statement);
  });
  const searching = search(q, { ...OPERATOR, signal: hangUp.signal }, { ...desk, db: { $queryRawUnsafe } });
  await expect(searching).rejects.toMatchObject({ name: 'AbortError' });
  expect($queryRawUnsafe.mock.calls.length).toBeLessThan(6);
});

it('finds a phrase wherever its words stand together, whatever parts them', () => {
  const words = fc.array(fc.constantFrom('the', 'then', 'he', 'Café', '4.5', '4', 'модель', 'C++', 'C'), {
    minLength: 1,
  });
  const gap = fc.constantFrom(' ', ' - ', ', ', '\n', ' “');
  fc.assert(
    fc.property(words, words, gap, (text, wanted, between) => {
      const phrase = wanted.slice(0, 3).join(' ');
      const isHeld = ` ${text.join(' ')} `.includes(` ${phrase} `);
      // A sign is a piece of its own, so a phrase that ends in "C" is also in "C++".
      fc.pre(isHeld || !phrase.endsWith('C'));
      expect(phrasesHeld([phrase])(text.join(between).toUpperCase())).toEqual(isHeld ? [phrase] : []);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
