import { beforeAll, describe, expect, it } from 'vitest';
import { checkDraft } from '@/lib/drafts/check-draft';
import { draftWithCitations } from '@/lib/drafts/draft';
import { OPERATOR, useDesk } from '../support/desk';
import { useModels } from '../support/local-models';
import { ARTICLES, CASES, KNOWN_MISSES } from './judgement-cases';

const desk = useDesk();
const check = async (text, models = desk.models) =>
  (await checkDraft({ ...desk, models }, { text }, OPERATOR)).sentences;

beforeAll(() => desk.import(ARTICLES));

async function misses(models) {
  const missed = {};
  for (const [draft, ...right] of CASES) {
    const { verdict } = (await check(draft, models)).at(-1);
    if (!right.includes(verdict)) missed[draft] = verdict;
  }
  return missed;
}

it('misses exactly the known misses, by words', async () => expect(await misses()).toEqual(KNOWN_MISSES.words));

describe('by meaning', () => {
  const models = useModels('entailment');
  it(
    'misses exactly the known misses',
    async () => expect(await misses(models)).toEqual(KNOWN_MISSES.meaning),
    300_000,
  );
});

it("shows the subject's own figure as the nearest, and not another firm's that is the same", async () => {
  const [{ verdict, citations, nearest }] = await check('Ferrowind is now thought to be valued at $5 billion.');
  expect([verdict, citations]).toEqual(['unsupported', []]);
  expect(nearest[0].quote).toBe('Ferrowind is valued at $4 billion.');
});

it('shows the nearest for a pronoun that nothing explains', async () => {
  const [{ unchecked, nearest }] = await check('It draws as much power as a town.');
  expect([unchecked, nearest[0].title]).toEqual(['no_subject', 'Power']);
});

it('lends no name to the next paragraph', async () => {
  const [, next] = await check('Corvane has 9 million users.\n\nThe market for chips is cooling fast.');
  expect(next.readAs).toBeUndefined();
});

it('reads a row with its header, also once it has been marked', async () => {
  const draft = '| Company | Raised |\n| --- | --- |\n| Quillseek | **$300 million** |';
  const sentences = await check(draft);
  expect(sentences).toMatchObject([{ unchecked: 'no_claim' }, { readAs: 'Quillseek: raised $300 million' }]);
  const marked = draftWithCitations(draft, sentences);
  expect(marked).toContain('| **$300 million** [1] |');
  expect((await check(marked))[1].readAs).toBe('Quillseek: raised $300 million');
});
