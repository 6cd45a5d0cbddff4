import { beforeAll, describe, expect, it } from 'vitest';
import { searchPassages, searchQuery } from '@/lib/search/search-passages';
import { useDesk } from '../support/desk';

const desk = useDesk();

const WIRE =
  'Regulators in Vantry opened an inquiry into the Halcyard chip on Monday, after three buyers complained that it overheats under load.';
const ARTICLES = {
  wren4: ['Wren-4 tops the chart', 'Wren-4 leads on coding, with 5 wins.'],
  wren45: ['Wren-4.5 tops the chart', 'Wren-4.5 leads on coding.'],
  wren4o: ['Wren-4o can listen', 'Wren-4o takes speech as well as text.'],
  chinese: ['公告', '我们今天发布了新模型。'],
  japanese: ['お知らせ', '本日、新しい翻訳サービスを公開しました。'],
  accents: ['A lab in Zürich', 'Its founder, Élodie Marchand, studies glaciers.'],
  titled: ['Plover is retiring', 'The service will be switched off in six months.'],
  phrase: ['Licences', 'The lab gave away open weights for its translator.', '2025-03-10'],
  apart: ['Gyms', 'Weights are free to use when the gym is open.', '2025-04-10'],
  reversed: ['Auctions', 'Bidding is open. Weights and measures go first, then the translator.', '2025-02-10'],
  copy1: ['Vantry opens chip inquiry', WIRE],
  copy2: ['Halcyard chip faces inquiry', `VANTRY (Tidewell Wire) - ${WIRE}`],
  copy3: ['Inquiry into Halcyard', `${WIRE.replace(',', ' —')} Reporting by Ines Okoro.`],
  own: ['Buyers are patient', 'One buyer told us that the Halcyard chip runs warm but well.'],
};

beforeAll(() =>
  desk.import(
    Object.entries(ARTICLES).map(([name, [title, text, publishedAt]]) => ({
      url: `https://${name}.example/`,
      title,
      text,
      publishedAt,
    })),
  ),
);

const nameOf = ({ article }) => new URL(article.url).hostname.replace('.example', '');
const page = (q, more = {}) => searchPassages(desk, searchQuery.parse({ q, ...more }));
const find = async (q, more = {}) => (await page(q, more)).items.map(nameOf);

describe('words', () => {
  it.each([
    ['wren 4o', 'wren4o'],
    ['WREN4O', 'wren4o'],
    ['Wren‑4.5', 'wren45'],
    ['wren 4', 'wren4'],
    ['模型', 'chinese'],
    ['翻訳', 'japanese'],
    ['elodie zurich', 'accents'],
    ['plover', 'titled'],
  ])('finds %s', async (q, name) => expect((await find(q))[0]).toBe(name));

  it.each(['quokka', 'the of', '"', `' & | ! <-> :* \\`, '\u0000'])('finds nothing for %j', async (q) => {
    expect(await find(q)).toEqual([]);
  });
});

describe('operators', () => {
  it('keeps to a quoted phrase, which no full stop may part', async () => {
    expect(await find('open weights')).toEqual(expect.arrayContaining(['phrase', 'apart', 'reversed']));
    expect(await find('"open weights"')).toEqual(['phrase']);
  });

  it('does not take a longer version for a quoted one', async () => {
    expect(await find('"wren 4"')).toEqual(['wren4']);
  });

  it('leaves out an excluded word', async () => {
    expect(await find('weights -translator')).toEqual(['apart']);
  });

  it('leaves out an excluded phrase, but not its words apart', async () => {
    expect((await find('weights -"open weights"')).sort()).toEqual(['apart', 'reversed']);
  });
});

describe('filters and order', () => {
  it('keeps to the dates given, with the last day included', async () => {
    expect(await find('weights', { from: '2025-03-01', to: '2025-03-10' })).toEqual(['phrase']);
  });

  it('keeps to one source', async () => {
    const { sourceId } = await desk.db.article.findFirstOrThrow({ where: { url: 'https://apart.example/' } });
    expect(await find('weights', { source: sourceId })).toEqual(['apart']);
  });

  it('orders by date', async () => {
    expect(await find('open weights', { order: 'date' })).toEqual(['apart', 'phrase', 'reversed']);
  });

  it.each(['relevance', 'date'])('labels near matches, and puts them after every match, by %s', async (order) => {
    const { items } = await page('open weights (bidding OR quokka) translator', { order });
    expect(items.map((hit) => [nameOf(hit), hit.near]).slice(0, 2)).toEqual([
      ['reversed', false],
      [expect.any(String), true],
    ]);
    expect(items.slice(1).every(({ near }) => near)).toBe(true);
  });

  it('does not let a newer near match pass an older match', async () => {
    expect(await find('open weights translator bidding', { order: 'date' })).toEqual(['reversed', 'phrase']);
  });

  it('pages with no gap and no repeat', async () => {
    const first = await page('weights', { limit: 2 });
    const second = await page('weights', { limit: 2, cursor: first.next });
    expect([...first.items, ...second.items].map(nameOf)).toEqual(await find('weights'));
    expect(second.next).toBeNull();
  });
});

it('shows one copy of a wire text, whatever its credit line', async () => {
  expect(await find('Halcyard chip inquiry')).toEqual([expect.stringMatching(/^copy/), 'own']);
});

it('finds an edited article by its new words only', async () => {
  const article = { url: 'https://edited.example/', title: 'Pricing' };
  await desk.import([{ ...article, text: 'The plan costs twelve florins.' }]);
  await desk.import([{ ...article, text: 'The plan costs nineteen ducats.' }]);
  expect([await find('florins'), await find('ducats')]).toEqual([[], ['edited']]);
});
