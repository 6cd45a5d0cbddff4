import { afterAll, expect, it } from 'vitest';
import { listProposals } from '@/lib/capabilities/board';
import { retryFailingJobs } from '@/lib/queue/job-table';
import { useDesk } from '../support/desk';
import { startModel } from '../support/model';
import { announcement, waitingOn } from '../support/reviewing';

let reply;
const model = await startModel((call) => (call.feature === 'extraction' ? reply(call) : '{"note": ""}'));
const desk = useDesk(model.settings);
afterAll(model.close);

const quoteOn = (name) => `${name} has a context window of 64K tokens.`;
const claim = (name, change) => ({
  model: name,
  field: 'context_window',
  qualifier: '',
  value: '64K',
  quote: quoteOn(name),
  ...change,
});
const facts = (...claims) => JSON.stringify({ facts: claims });
const lastEnd = async () =>
  (
    await desk.db.modelCall.findFirst({
      where: { feature: 'extraction' },
      include: { result: true },
      orderBy: { id: 'desc' },
    })
  ).result;

it('keeps the facts that the article bears out, and uses no rules beside a model', async () => {
  reply = () =>
    facts(claim('Heron 2', { value: '640K' }), claim('Heron 2'), claim('Unnamed 9', { quote: quoteOn('Heron 2') }));
  await desk.import([announcement('Heron 2', `${quoteOn('Heron 2')} Heron 2 costs $3 per million input tokens.`)]);
  expect((await listProposals(desk.db, { limit: 9 })).items).toMatchObject([
    { model: 'Heron 2', value: 64_000, status: 'pending' },
  ]);
});

it.each([
  ['Alder 3', 'schema_unrecognized_keys', [{}, { status: 'approved' }]],
  ['Birch 4', 'schema_too_big', [{}, { qualifier: 'x'.repeat(61) }]],
  ['Cedar 5', 'quote_not_in_article', [{ quote: 'It reads 64K tokens.' }]],
])('discards all that is said of %s, and the audit says %s', async (name, reason, changes) => {
  reply = () => facts(...changes.map((change) => claim(name, change)));
  await desk.import([announcement(name, quoteOn(name))]);
  expect(await waitingOn(desk, name)).toEqual([]);
  expect(await lastEnd()).toMatchObject({ outcome: 'rejected', reason });
});

it('reads a long article whole, in parts', async () => {
  reply = ({ user }) => (user.includes(quoteOn('Elm 7')) ? facts(claim('Elm 7')) : facts());
  await desk.import([announcement('Elm 7', `${'The lab goes on at length. '.repeat(3000)}${quoteOn('Elm 7')}`)]);
  expect(await waitingOn(desk, 'Elm 7')).toHaveLength(1);
});

it('loses nothing to an outage', async () => {
  reply = () => 503;
  await desk.import([announcement('Fir 8', quoteOn('Fir 8'))]);
  expect(await lastEnd()).toMatchObject({ outcome: 'failed' });
  reply = () => facts(claim('Fir 8'));
  expect(await retryFailingJobs(desk.db, 'extract')).toBe(1);
  await desk.settle();
  expect(await waitingOn(desk, 'Fir 8')).toHaveLength(1);
});
