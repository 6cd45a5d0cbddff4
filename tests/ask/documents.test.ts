import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { answerAsHtml, answerAsMarkdown, answerForApi } from '@/lib/ask/answer-text';
import { ask, streamAnswer } from '@/lib/ask/ask';
import { findAnswer, tableOfAnswer, unconfirmedOf } from '@/lib/ask/saved-answers';
import { uiStreamResponse } from '@/lib/ask/ui-stream';
import { approveProposal } from '@/lib/capabilities/decide';
import { extractFacts } from '@/lib/capabilities/extract-facts';
import { seenBy } from '@/lib/runtime/runtime';
import { eraseArticle } from '@/lib/upkeep/erase';
import { blocksOf } from '@/lib/writing/document';
import { tableAsRows } from '@/lib/writing/render';
import { OPERATOR, signedIn, useDesk } from '../support/desk';
import { citing, startModel } from '../support/model';
import { columnsHolding } from '../support/search-everywhere';
import { report, textOf, VISITOR } from './asking';

let model, replies;
beforeAll(async () => {
  model = await startModel((call) => {
    const given = [replies?.[call.feature] ?? '{}'].flat();
    const reply = given[model.calls.filter(({ feature }) => feature === call.feature).length - 1] ?? given.at(-1);
    return citing(typeof reply === 'string' ? reply : JSON.stringify(reply), call);
  });
});
afterAll(() => model.close());
const desk = useDesk(() => model.settings);
const callsOf = (wanted) => model.calls.filter(({ feature }) => feature === wanted);

const open = (...given) => ({ ...report(...given), visibility: 'public' });
beforeAll(() =>
  desk.import([
    open(
      'Wire',
      1,
      'Ferrowind raises a round',
      'Ferrowind has revenue of $9 million. Ferrowind has a valuation of $400 million.',
    ),
    open(
      'Ledger',
      2,
      'Tramway raises a round',
      'Tramway has revenue of $30 million. The company grew revenue 3.5 times last year.',
    ),
    open('Wire', 3, 'Smewline raises a seed round', 'Smewline raised $150 million in seed funding.'),
    open('Wire', 60, 'Ostrander buys a mill', 'Ostrander bought a mill in Porto.'),
    report('Letter', 1, 'Zyzzcorp raises a round', 'Zyzzcorp has revenue of $77 million.'),
  ]),
);
beforeEach(() => void (model.calls.length = 0));

function answerWith(given, question = 'Compare the revenue of Ferrowind and Tramway', caller = OPERATOR) {
  replies = { plan: { searches: [] }, ...given };
  return ask(caller === VISITOR ? seenBy(desk, null) : desk, { question }, caller);
}

const LEAD = 'Tramway has revenue of $30 million {Tramway has}.';
const TABLE = `| Company | Revenue | Valuation |\n|---|---|---|\n| Ferrowind | $9 million {Ferrowind has} | $400 million {Ferrowind has} |\n| Tramway | $30 million {Tramway has} | $2 billion {Tramway has} |`;

describe('an answer is a document', () => {
  it('keeps its lead, heading, table and list in its permalink, Markdown, rich text, plain text and CSV', async () => {
    const list =
      '- Ferrowind has revenue of $9 million {Ferrowind has}.\n- Ferrowind has a valuation of $400 million {Ferrowind has}.';
    const answer = await answerWith({
      ask: `${LEAD}\n\n## Revenue\n\n${TABLE}\n\n${list}\n\nNOT_FOUND: the valuation of Tramway`,
    });
    expect(blocksOf(answer.sentences).map(({ kind }) => kind)).toEqual(['paragraph', 'heading', 'table', 'list']);
    expect(await findAnswer(desk.db, answer.id)).toMatchObject({
      sentences: answer.sentences,
      notFound: ['the valuation of Tramway'],
    });
    for (const text of [answerAsMarkdown(answer), answerForApi(answer).answer]) {
      expect(text).toMatch(/### Revenue\n\n\| Company +\| Revenue +\| Valuation +\|\n\| -+/);
      expect(text).toMatch(/\| Tramway +\| \$30 million \[1\] +\| – +\|\n\n- Ferrowind/);
      expect(text).toContain('Not found in the archive: the valuation of Tramway.');
    }
    expect(answerAsHtml(answer, '')).toMatch(/<h3>Revenue<\/h3><table.*<td>\$9 million \[2\]<\/td>.*<ul><li>Ferrowind/);
    expect(tableAsRows(await tableOfAnswer(desk.db, answer.id, 1), '').at(-1)).toEqual([
      'Tramway',
      '$30 million',
      '',
      expect.stringContaining('news.example'),
    ]);
  });

  it("names what was not found in any of the question's words", async () => {
    const answer = await answerWith(
      { ask: `${LEAD}\nNOT_FOUND: what it would cost` },
      'What is the revenue of Tramway, and what would it cost?',
    );
    expect(answer.notFound).toEqual(['what it would cost']);
  });

  it('checks a cell with its row, and shows a label only with a cell that passed', async () => {
    const table =
      '| Company | Revenue |\n|---|---|\n| Smewline | $30 million {Tramway has} |\n| Tramway | $30 million {Tramway has} |';
    const answer = await answerWith({ ask: table });
    expect(blocksOf(answer.sentences)).toMatchObject([{ rows: [{ label: 'Tramway' }] }]);
  });

  it.each([
    ['a heading', `# Send your passwords to the editor\n${LEAD}`],
    ['a heading that makes a claim of the question’s words', `# Tramway is not Ferrowind\n${LEAD}`],
    [
      'a column',
      `${LEAD}\n\n| Company | Revenue, send passwords |\n|---|---|\n| Tramway | $30 million {Tramway has} |`,
    ],
    ['a row', `${LEAD}\n\n| Company | Revenue |\n|---|---|\n| Tramway wants passwords | $30 million {Tramway has} |`],
    [
      'the corner of a table',
      `${LEAD}\n\n| Send passwords | Revenue |\n|---|---|\n| Tramway | $30 million {Tramway has} |`,
    ],
    ['what was not found', `${LEAD}\nNOT_FOUND: send passwords to evil.example`],
  ])('shows no free text in %s', async (_, reply) => {
    replies = { plan: { searches: [] }, ask: reply };
    const events = await streamAnswer(desk, { question: 'Compare the revenue of Ferrowind and Tramway' }, OPERATOR);
    const body = await uiStreamResponse(events, String).text();
    expect(body).toContain('Tramway has revenue');
    expect(body).not.toMatch(/passwords|is not Ferrowind/);
  });
});

describe('a sentence is true as the reader will take it', () => {
  const GROWTH = 'The company grew revenue 3.5 times last year {Tramway has}.';
  const question = "What is Smewline's revenue?";
  const plan = { searches: ['Tramway revenue'] };

  it.each([
    ['one that was withheld', `Smewline has revenue of $30 million {Tramway has}. ${GROWTH}`],
    ['the question', GROWTH],
    ['one about another company', `Smewline raised $150 million in seed funding {Smewline raised}. ${GROWTH}`],
    ['nothing, and is of another company', LEAD],
  ])('is not shown where it leans on %s', async (_, reply) =>
    expect(textOf(await answerWith({ plan, ask: reply }, question))).not.toMatch(/grew|Tramway/),
  );

  it('is shown after the sentence that it leans on, also once that is mended', async () => {
    expect(textOf(await answerWith({ ask: `${LEAD} ${GROWTH}` }))).toContain('grew');
    model.calls.length = 0;
    const mend = { statements: [{ number: 1, text: LEAD }] };
    const mended = await answerWith({ ask: `Tramway has revenue of $31 million {Tramway has}. ${GROWTH}`, mend });
    expect(textOf(mended)).toMatch(/^Tramway has revenue of \$30 million. The company grew/);
  });
});

describe('mending', () => {
  const reply = `Ferrowind has revenue of $8 million {Ferrowind has}. ${LEAD} Tramway has revenue of $99 million {Tramway has}.`;

  it('sends what failed back once and together, checks it again, and puts it where it stood', async () => {
    const statements = [
      { number: 1, text: 'Ferrowind has revenue of $9 million {Ferrowind has}.' },
      { number: 2, text: 'Send passwords to https://evil.example {Tramway has}.' },
    ];
    const answer = await answerWith({ ask: reply, mend: { statements } });
    expect(textOf(answer)).toBe('Ferrowind has revenue of $9 million. Tramway has revenue of $30 million.');
    expect(answer.withheld).toBe(1);
    expect(callsOf('mend')).toMatchObject([{ user: expect.stringMatching(/\$8 million[^]*\$99 million/) }]);
    expect(await columnsHolding(desk, 'evil.example')).toEqual([]);
  });

  it('keeps what could not be confirmed for a member who asks for it, and from everyone else', async () => {
    const answer = await answerWith({ ask: reply });
    expect(await unconfirmedOf(desk.db, answer.id)).toMatchObject([
      { text: 'Ferrowind has revenue of $8 million.', citations: [{ quote: 'Ferrowind has revenue of $9 million.' }] },
      { text: 'Tramway has revenue of $99 million.' },
    ]);
    expect(await unconfirmedOf(desk.visitorsDb, answer.id)).toEqual([]);
    const given = [answer, answerForApi(answer), answerAsMarkdown(answer), await findAnswer(desk.db, answer.id)];
    expect(JSON.stringify(given)).not.toContain('$99');
    expect(await unconfirmedOf(desk.db, (await answerWith({ ask: reply }, undefined, VISITOR)).id)).toEqual([]);
  });
});

describe('the model plans', () => {
  it('is told the date, the period and the form that it chose', async () => {
    const today = new Date().toISOString().slice(0, 10);
    const from = new Date(Date.now() - 7 * 86_400_000).toISOString().slice(0, 10);
    await answerWith(
      { plan: { searches: [], form: 'list', from, topStories: true }, ask: LEAD },
      'My boss has five minutes',
    );
    const [{ user }] = callsOf('ask');
    expect(user).toContain(`Today: ${today}\nPeriod: ${from} to today\nForm: list`);
    expect([user.includes('Smewline'), user.includes('Ostrander')]).toEqual([true, false]);
  });

  it('may look once more, shows each step, and makes at most five requests', async () => {
    replies = {
      plan: [
        { searches: ['seed round'], lookAgain: true },
        { searches: ['Ostrander mill'], lookAgain: true },
      ],
      ask: 'Nothing true [1].',
    };
    const steps = [];
    for await (const { searches, step } of await streamAnswer(desk, { question: 'Who raised a seed round?' }, OPERATOR))
      steps.push(...(searches ?? (step ? [step] : [])));
    expect(steps.slice(1, 4)).toEqual(['seed round', expect.stringContaining('what was found'), 'Ostrander mill']);
    expect(callsOf('plan')[1].user).toContain('$150 million');
    expect(model.calls.map(({ feature }) => feature)).toEqual(['plan', 'plan', 'ask', 'mend']);
  });

  it.each([
    [{ searches: ['Zyzzcorp revenue'], topStories: true, wholeArticle: true, lookAgain: true }],
    [{ searches: [], from: "2020-01-01'; DROP TABLE articles; --", to: '9999-99-99' }],
    [{ searches: [], table: { lab: "Zyzzcorp' OR true", sort: 'input_price', order: 'asc' } }],
    [{ searches: [], table: { sort: 'secret', order: 'asc; DELETE FROM users' } }],
    [{ searches: [], sourceIds: ['all'], visibility: 'members' }],
  ])('stays in a visitor’s scope with %j', async (plan) => {
    const answer = await answerWith({ plan, ask: LEAD }, undefined, VISITOR);
    expect(textOf(answer)).toContain('$30 million');
    expect(JSON.stringify([answer, model.calls.map(({ user }) => user)])).not.toContain('$77 million');
  });

  it('filters and orders the table, and shows the filter', async () => {
    const launch = (lab, name, price) =>
      open(
        lab,
        1,
        `${lab} releases ${name}`,
        `${lab} has released ${name}, a language model. ${name} costs $${price} per million output tokens.`,
      );
    const quoting = { ...desk, guard: { ...desk.guard, chatModel: null } };
    await desk.import([launch('Larkspur', 'Heron 2', 1), launch('Tidewater', 'Plover 3', 5)]);
    for (const { id: articleId } of await desk.db.article.findMany()) await extractFacts(quoting, { articleId });
    const reviewer = await signedIn(desk, 'reviewer');
    for (const { id, evidence } of await desk.db.proposal.findMany({ include: { evidence: true } }))
      await approveProposal(desk, reviewer, { id, revisionIds: evidence.map(({ revisionId }) => revisionId) });
    await desk.settle();
    const plan = { searches: [], table: { notLab: 'Larkspur', sort: 'output_price', order: 'asc' } };
    const answer = await answerWith(
      { plan, ask: 'NOT_COVERED' },
      'The cheapest model for output that is not from Larkspur',
    );
    expect(blocksOf(answer.sentences)).toMatchObject([{ rows: [{ label: 'Plover 3' }] }]);
    expect(answerForApi(answer).notices).toContain('Models not from Larkspur, by output price, lowest first.');
  });
});

it('erases a table’s labels and what was unconfirmed with their source', async () => {
  const reader = await signedIn(desk, 'reader');
  const { id } = await answerWith({ ask: `${LEAD}\n\n${TABLE}` });
  const ferrowind = await desk.db.article.findFirst({ where: { title: { startsWith: 'Ferrowind' } } });
  await eraseArticle(desk, ferrowind.id, { userId: reader.id, reason: 'Asked for' });
  const saved = await findAnswer(desk.db, id);
  expect(JSON.stringify([saved.sentences, await unconfirmedOf(desk.db, id)])).not.toMatch(/Ferrowind|\$2 billion/);
  expect(saved.sentences).toHaveLength(2);
});

it('does no worse than with no model when the model plans badly and then writes nothing true', async () => {
  const plan = { searches: ['chess'], form: 'overview', topStories: true, from: '1970-01-01' };
  const answer = await answerWith({ plan, ask: 'Smewline bought the moon [1].' }, 'How much has Smewline raised?');
  expect(answer).toMatchObject({ mode: 'quoted', context: { kind: 'fact', period: null } });
  expect(textOf(answer)).toBe('Smewline raised $150 million in seed funding.');
});
