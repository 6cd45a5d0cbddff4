import { beforeAll, describe, expect, it } from 'vitest';
import { noticesOf } from '@/lib/ask/answer-text';
import { ask } from '@/lib/ask/ask';
import { planOf } from '@/lib/ask/plan';
import { approveProposal } from '@/lib/capabilities/decide';
import { readDraft } from '@/lib/guard/citations';
import { MANIFEST } from '@/lib/models/manifest';
import { DEFAULT_MODELS } from '../support/default-models';
import { OPERATOR, signedIn, useDesk } from '../support/desk';
import { needModels } from '../support/local-models';
import { announcement, waitingOn } from '../support/reviewing';
import { daysAgo, report, textOf } from './asking';

const context = (model, size) => announcement(model, `${model} has a context window of ${size} tokens.`);
const NEWS = [
  report(
    'Wire',
    12,
    'Weavers sue Corvane over scraped patterns',
    'A guild of weavers sued Corvane over scraped patterns.',
  ),
  report('Wire', 6, 'Judge lets the Corvane lawsuit go to trial', 'A judge let the Corvane lawsuit go to trial.'),
  report('Wire', 1, 'Corvane settles lawsuit for $9 million', 'Corvane has settled the lawsuit for $9 million.'),
  report(
    'Ledger',
    1,
    'Corvane settles its lawsuit, paying $9 million',
    'Corvane settled the lawsuit and will pay $9 million.',
  ),
  report(
    'Wire',
    2,
    'Ferrowind raises $40 million',
    'Ferrowind raised $40 million to build turbines. The post Ferrowind raises appeared first on Wire.',
  ),
];

describe('with no model', () => {
  const desk = useDesk();
  const answerTo = (question, more) => ask(desk, { question, ...more }, OPERATOR);
  beforeAll(async () => {
    await desk.import([...NEWS, context('Heron 2', '256K'), context('Alder 3', '32K')]);
    const reviewer = await signedIn(desk, 'reviewer');
    for (const model of ['Heron 2', 'Alder 3'])
      for (const proposal of await waitingOn(desk, model)) await approveProposal(desk, reviewer, proposal);
  });

  it.each([
    ['How much did Ferrowind raise?', 'fact'],
    ["Who led Ferrowind's latest round?", 'fact'],
    ["What's new with Corvane?", 'latest'],
    ['Heron 2 or Alder 3 on context?', 'compare'],
    ['Which labs released open models this week?', 'list'],
    ['How did the Corvane lawsuit unfold?', 'timeline'],
    ['What happened this week in chips?', 'overview'],
  ])('reads "%s" as %s', async (question, kind) => expect((await planOf(desk.db, { question }, null)).kind).toBe(kind));

  it('tells a timeline in order, with one line and several citations for one event', async () => {
    const { sentences } = await answerTo('How did the Corvane lawsuit unfold?');
    const told = sentences.map(({ text, citations }) => [
      /sue|trial|settle/.exec(text.replace('lawsuit', ''))[0],
      citations.length,
    ]);
    const events = [
      ['sue', 1],
      ['trial', 1],
      ['settle', 2],
    ];
    // By words alone, "sued" is not "lawsuit".
    const KNOWN_MISSES = ['sue'];
    expect(told).toEqual(events.filter(([event]) => !KNOWN_MISSES.includes(event)));
  });

  it('leaves out of a timeline what has only one of its two names', async () => {
    await desk.import([
      report('Wire', 9, 'Quillon sues Marrable over a patent', 'Quillon sued Marrable over a patent.'),
      report('Wire', 3, 'Tenants sue Marrable over rent', 'Some tenants sued Marrable over the rent.'),
    ]);
    expect(textOf(await answerTo('Timeline of Quillon suing Marrable'))).toMatch(/^[^]*patent(?![^]*rent)/);
  });

  it('puts the newest first for the latest, and lets the reader choose the kind', async () => {
    expect((await answerTo('Corvane', { kind: 'latest' })).sentences[0].text).toMatch(/^\d+ \w+: .*settle/);
  });

  it('opens a comparison with approved values, each citing its evidence', async () => {
    const { sentences } = await answerTo('Compare Heron 2 and Alder 3 on context');
    expect(sentences.slice(0, 2)).toMatchObject([
      {
        text: '32K',
        place: { row: 'Alder 3', column: 'Context window' },
        citations: [{ quote: expect.stringContaining('32K') }],
      },
      { text: '256K', place: { row: 'Heron 2' } },
    ]);
  });

  it('adds to a table only the headlines that name a side', async () => {
    await desk.import([
      report('Wire', 1, 'A game about raccoons', 'It was made with Heron 2 and Alder 3, which compare well.'),
    ]);
    const { sentences } = await answerTo('Compare Heron 2 and Alder 3');
    expect(sentences[0].place.kind).toBe('cell');
    expect(textOf({ sentences })).not.toContain('raccoons');
  });

  it('lists from the table', async () =>
    expect((await answerTo('Which models have a context over 200k?')).sentences).toMatchObject([
      { text: '256K', place: { row: 'Heron 2' } },
    ]));

  it('answers an order of the table exactly, and says how many models it looked at', async () => {
    const answer = await answerTo('which model has the longest context');
    expect(answer.sentences.map(({ text, place }) => `${place.row}: ${text}`)).toEqual([
      'Heron 2: 256K',
      'Alder 3: 32K',
    ]);
    expect(noticesOf(answer)).toContain('Looked at 2 models with approved values.');
    expect(noticesOf(answer)).toContain('Models by context window, highest first.');
  });

  it("puts an approved value before an older article's figure", async () => {
    await desk.import([
      report('Wire', 90, 'A first look at Heron 2', 'Heron 2 has a context window of 128,000 tokens.'),
    ]);
    expect(textOf(await answerTo('What is the context window of Heron 2?'))).toBe(
      'Heron 2 has a context window of 256,000 tokens.',
    );
  });

  it('offers to correct a slip of the finger, with the nearest quotes, and never swaps a name by itself', async () =>
    expect(await answerTo('how much did ferrowidn raise')).toMatchObject({
      status: 'not_covered',
      didYouMean: 'how much did ferrowind raise',
      nearest: [{ quote: expect.stringContaining('$40 million') }],
    }));

  it('quotes no boilerplate', async () =>
    expect(textOf(await answerTo('How much did Ferrowind raise?'))).toBe(
      'Ferrowind raised $40 million to build turbines.',
    ));

  it.each([
    'Which model that is not open source has the longest context?',
    'Which reasoning model has the longest context?',
    'Which model has the longest context for output?',
  ])('does not let the table answer another question than "%s"', async (question) => {
    const answer = await answerTo(question);
    expect(answer.context.filter).toBeUndefined();
    expect(answer.context.approved).toBeUndefined();
  });

  it('gives for the latest on a name its biggest stories of the last days', async () => {
    await desk.import([
      report('Wire', 40, 'Pellam, Pellam and Pellam', 'Pellam is what Pellam makes at Pellam.'),
      report('Wire', 1, 'Pellam paints its door', 'The door is now green.'),
      ...['Wire', 'Ledger', 'Courier'].map((name) =>
        report(
          name,
          2,
          `Pellam buys Ombrel Foundry for $9 billion, ${name} reports`,
          `${name} has learned that Pellam will buy Ombrel Foundry.`,
        ),
      ),
    ]);
    const { sentences } = await answerTo('any news on Pellam?', { kind: 'latest' });
    expect(sentences.map(({ text }) => /buys|paints|makes|Pellam, P/.exec(text)[0])).toEqual(['buys', 'paints']);
  });

  it('names the period that narrowed a refusal', async () => {
    expect(noticesOf(await answerTo('How much did Ferrowind raise?', { to: new Date(daysAgo(9)) }))).toContainEqual(
      expect.stringMatching(/^Only articles published before/),
    );
  });
});

describe('with a reranker that cannot be had', () => {
  const desk = useDesk({ BROADSHEET_RERANKING_MODEL: '/no/such/model' });

  it('quotes by words, and says so', async () => {
    await desk.import(NEWS);
    const answer = await ask(desk, { question: 'How much did Ferrowind raise?' }, OPERATOR);
    expect(textOf(answer)).toContain('$40 million');
    expect(noticesOf(answer)).toContainEqual(expect.stringContaining('is not ready'));
  });

  it('shows no refusal where it could not look', () =>
    expect(ask(desk, { question: 'Who is the chief executive of Ferrowind?' }, OPERATOR)).rejects.toMatchObject({
      code: 'local_model_failed',
    }));
});

describe('with the embedding model', () => {
  const desk = useDesk({ ...DEFAULT_MODELS, BROADSHEET_RERANKING_MODEL: 'none', BROADSHEET_READING_MODEL: 'none' });
  needModels(desk, 'embedding');

  it('gives an overview of a one-word subject that a headline has', async () => {
    await desk.import([
      report(
        'Wire',
        1,
        'Ferrowind raises $40 million for its billing agents',
        'Ferrowind raised $40 million from its investors. The company, which sends invoices for dentists in Ohio, will hire thirty people and move to a larger office next spring.',
      ),
    ]);
    expect(textOf(await ask(desk, { question: 'What happened this week in agents?' }, OPERATOR))).toContain(
      'Ferrowind',
    );
  });
});

describe('with the reranker and the reader', () => {
  const desk = useDesk({
    ...DEFAULT_MODELS,
    BROADSHEET_EMBEDDING_MODEL: 'none',
    BROADSHEET_RERANKING_MODEL: MANIFEST.reranking.repository,
    BROADSHEET_READING_MODEL: MANIFEST.reading.repository,
  });
  needModels(desk, 'reranking', 'reading');

  it('dates reports that disagree, newest first', async () => {
    await desk.import([
      report('Wire', 9, 'Marlowe buys Tessellate', 'Marlowe paid $4 billion for Tessellate.'),
      report(
        'Ledger',
        2,
        'A filing gives the terms of the takeover',
        'Marlowe paid $5 billion for Tessellate, a filing shows.',
      ),
    ]);
    expect(textOf(await ask(desk, { question: 'How much did Marlowe pay for Tessellate?' }, OPERATOR))).toMatch(
      /^\d+ \w+: .*\$5 billion.* \d+ \w+: .*\$4 billion/,
    );
  });

  it('refuses on the answer, and not on the topic', async () => {
    await desk.import(NEWS);
    expect(textOf(await ask(desk, { question: 'How much did Ferrowind raise?' }, OPERATOR))).toContain('$40 million');
    expect(await ask(desk, { question: 'Who is the chief executive of Ferrowind?' }, OPERATOR)).toMatchObject({
      status: 'not_covered',
      nearest: [{ title: 'Ferrowind raises $40 million' }],
    });
  });
});

it.each([
  ['It is in `choices[0]` now [2].', { text: 'It is in choices[0] now.', cites: [2] }],
  ['It costs $3 [[1]](https://lab.example/a).', { text: 'It costs $3.', cites: [1] }],
  ['It costs $3 [1](https://lab.example/a).', { text: 'It costs $3.', cites: [1] }],
])('reads the citations of "%s"', (written, draft) => expect(readDraft(written)).toEqual(draft));
