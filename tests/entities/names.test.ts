import { afterAll, expect, it } from 'vitest';
import { listArticles } from '@/lib/articles/article-summary';
import { approveProposal } from '@/lib/capabilities/decide';
import { listEntities } from '@/lib/entities/entities';
import { findNamed } from '@/lib/entities/find-mentions';
import { modelsIntroduced } from '@/lib/entities/introductions';
import { signedIn, useDesk } from '../support/desk';
import { startModel } from '../support/model';
import { waitingOn } from '../support/reviewing';

it.each([
  ['Larkspur Labs Introduces Heron-2-Max: A 30B Reasoning Model', '', ['Heron-2-Max, Larkspur Labs']],
  ['News', "China's Tidewater has open-sourced Plover K2.5, a vision model.", ['Plover K2.5, Tidewater']],
  [
    'Larkspur Previews Heron-3, a 2T Multimodal Model',
    'Larkspur previewed Heron-3, a multimodal model.',
    ['Heron-3, undefined'],
  ],
  ['News', 'Its new speech model, Skylark, is out.', ['Skylark, undefined']],
  ['How To Run Plover K2.5 Locally', 'It needs DDR5 RAM and is SOTA at 30B.', []],
  ['Larkspur launches Pebble 9', 'Larkspur launched Pebble 9, a phone with a new business model.', []],
])('learns only names that are plainly called models: %s', (title, text, names) => {
  expect(modelsIntroduced(title, text).map(({ name, maker }) => `${name}, ${maker}`)).toEqual(names);
});

const quote = 'Zephrix 9 has a context window of 64K tokens.';
const model = await startModel(({ feature }) =>
  JSON.stringify(
    feature === 'extraction'
      ? { facts: [{ model: 'Zephrix 9', field: 'context_window', qualifier: '', value: '64K', quote }] }
      : { note: '' },
  ),
);
const desk = useDesk(model.settings);
afterAll(model.close);

it('lets no name that a chat model gave find a mention, until a person approves', async () => {
  await desk.import([{ url: 'https://news.example/z', title: 'On tokens and AI', text: quote }]);
  expect((await listEntities(desk.db, { q: 'zephrix', limit: 5 })).items).toHaveLength(1);
  expect(await findNamed(desk.db, [quote])).toEqual([[]]);

  await approveProposal(desk, await signedIn(desk, 'reviewer'), (await waitingOn(desk, 'Zephrix 9'))[0]);
  await desk.settle();
  expect(await desk.db.mention.count()).toBe(1);
});

it('makes one model of a short name and the full one that follows it', async () => {
  await desk.import([{ url: 'https://news.example/1', title: 'One', text: 'K2.5 is a 30B reasoning model.' }]);
  await desk.import([
    { url: 'https://news.example/2', title: 'Two', text: 'Tidewater released Plover K2.5, a reasoning model.' },
  ]);
  const { items } = await listEntities(desk.db, { q: 'k2.5', limit: 5 });
  expect(items).toMatchObject([{ name: 'Plover K2.5' }]);
  expect((await listArticles(desk.db, { limit: 5, entity: items[0].id })).items).toHaveLength(2);
});
