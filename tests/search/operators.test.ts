import { beforeAll, expect, it } from 'vitest';
import { searchPassages, searchQuery } from '@/lib/search/search-passages';
import { useDesk } from '../support/desk';
import { madeUpWords } from '../support/stories';

const desk = useDesk();
const filler = (seed) => `${madeUpWords(seed, 130)}. `;
const titles = async (q) =>
  (await searchPassages(desk, searchQuery.parse({ q }), { eachOnce: true })).items
    .map(({ article }) => article.title)
    .sort();

beforeAll(() =>
  desk.import(
    Object.entries({
      long: `A compiler for C++ shipped. ${filler(1)}${filler(2)}That compiler is a rumour.`,
      sharp: 'A compiler for C# shipped with GPT-4o.',
      play: 'To be, or not to be: Larkspurian asks it.',
    }).map(([title, text]) => ({
      url: `https://x.example/${title}`,
      title,
      text,
      publisher: title === 'play' ? 'The Gazette' : 'Wire',
    })),
  ),
);

it.each([
  ['compiler', ['long', 'sharp']],
  ['compiler -rumour', ['sharp']],
  ['compiler -4o', ['long']],
  ['C++', ['long']],
  ['C#', ['sharp']],
  ['"to be or not to be"', ['play']],
  ['larksp', ['play']],
  [`${'And so, then, '.repeat(9)}who is "the Larkspurian one"?`, ['play']],
  ['gazette', ['play']],
])('%s finds %j', async (q, found) => expect(await titles(q)).toEqual(found));
