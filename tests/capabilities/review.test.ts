import { beforeAll, expect, it } from 'vitest';
import { historyOf, listCapabilities } from '@/lib/capabilities/approved-facts';
import { listProposals } from '@/lib/capabilities/board';
import { recentChanges } from '@/lib/capabilities/changes';
import {
  approveProposal,
  correctProposal,
  proposeByHand,
  rejectProposal,
  withdrawFact,
} from '@/lib/capabilities/decide';
import { getModel, renameModel } from '@/lib/capabilities/models';
import { CSV_COLUMNS, rowsOf } from '@/lib/capabilities/table';
import { DAY, fromNow } from '@/lib/core/time';
import { csvDownload } from '@/lib/web/download';
import { signedIn, useDesk } from '../support/desk';
import { announcement, waitingOn } from '../support/reviewing';

const desk = useDesk();
let ada, bo;
beforeAll(
  async () =>
    void ([ada, bo] = [await signedIn(desk, 'reviewer', 'first'), await signedIn(desk, 'reviewer', 'second')]),
);

const context = (model, size, more) => announcement(model, `${model} has a context window of ${size} tokens.`, more);
const price = (model, dollars, daysAgo) =>
  announcement(model, `${model} costs $${dollars} per million input tokens.`, { publishedAt: fromNow(-daysAgo * DAY) });
const published = async (name) =>
  (await listCapabilities(desk.db, { limit: 200 })).items.find((model) => model.name === name)?.facts;
async function approveAll(model) {
  for (const proposal of await waitingOn(desk, model)) await approveProposal(desk, ada, proposal);
}

it('makes one proposal of a fact from several articles, and shows who conflicts', async () => {
  await desk.import([context('Heron 2', '256K', { publisher: 'one' })]);
  await desk.import([
    context('Heron-2', '256,000', { publisher: 'two' }),
    context('Heron 2', '128K', { publisher: 'three' }),
  ]);
  const [agreed, rival] = await waitingOn(desk, 'Heron 2');
  expect(agreed).toMatchObject({ value: 256_000, conflicts: [{ value: 128_000, publishers: ['three'] }] });
  expect(agreed.agree.sort()).toEqual(['one', 'two']);
  expect(rival.evidence[0].before).toContain('has released');
  expect(await published('Heron 2')).toBeUndefined();
});

it('does not propose a decided fact again, and publishes only the evidence that was seen', async () => {
  const [right, wrong] = await waitingOn(desk, 'Heron 2');
  await approveProposal(desk, ada, { id: right.id, revisionIds: right.revisionIds.slice(0, 1) });
  await rejectProposal(desk, ada, wrong.id, 'wrong_value');
  await desk.import([context('Heron 2', '256K', { publisher: 'late' }), context('Heron 2', '128K')]);
  expect(await waitingOn(desk, 'Heron 2')).toEqual([]);
  expect(await published('Heron 2')).toMatchObject([
    { value: 256_000, approvedBy: 'first', evidence: [{ revisionId: right.revisionIds[0] }] },
  ]);
});

it('lets one of two reviewers win, and tells the other', async () => {
  await desk.import([context('Egret 1', '64K')]);
  const [proposal] = await waitingOn(desk, 'Egret 1');
  const results = await Promise.allSettled([
    approveProposal(desk, ada, proposal),
    rejectProposal(desk, bo, proposal.id, 'outdated'),
  ]);
  expect(results.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
    expect.stringMatching(/first has already approved|second has already rejected/),
  ]);
  expect(await desk.db.decision.count({ where: { proposalId: proposal.id } })).toBe(1);
  await expect(desk.db.decision.deleteMany()).rejects.toThrow(/append-only/);
  await expect(desk.db.decision.updateMany({ data: { userId: bo.id } })).rejects.toThrow(/append-only/);
});

it('keeps the newest value when an older article is approved later, and goes back on withdrawal', async () => {
  for (const item of [price('Stork 4', 3, 30), price('Stork 4', 2, 1), price('Stork 4', 5, 90)])
    await desk.import([item]).then(() => approveAll('Stork 4'));
  const [fact] = await published('Stork 4');
  expect((await historyOf(desk.db, fact.modelId))[0].map(({ value }) => value)).toEqual([2, 3, 5]);
  expect((await recentChanges(desk.db, { limit: 2 })).map(({ words }) => words)).toEqual([
    'Input price: $5.00 (an earlier value)',
    'Input price: $2.00, was $3.00',
  ]);
  await withdrawFact(desk, bo, fact.id, 'wrong_value');
  expect(await published('Stork 4')).toMatchObject([{ value: 3 }]);
  expect(JSON.stringify(await recentChanges(desk.db, { limit: 9 }))).not.toContain('$2');
});

it('approves a correction on the same evidence, and loses nothing to one that cannot be read', async () => {
  await desk.import([context('Ibis 5', '128K')]);
  const [proposal] = await waitingOn(desk, 'Ibis 5');
  await expect(correctProposal(desk, ada, proposal, { ...proposal, value: 'large' })).rejects.toThrow(
    /Write it as 128K/,
  );
  await correctProposal(desk, ada, proposal, { ...proposal, value: '131,072' });
  expect(await published('Ibis 5')).toMatchObject([
    { value: 131_072, evidence: [{ quote: proposal.evidence[0].quote }] },
  ]);
  expect((await listProposals(desk.db, { limit: 9, status: 'corrected' })).items).toMatchObject([{ value: 128_000 }]);
});

it("holds a reviewer's own fact to its quote", async () => {
  const text = 'Whatever else it does, Crane 6 will never write more than 9,000 output tokens.';
  await desk.import([{ url: 'https://essay.example/', title: 'An essay', text }]);
  const { revisionId } = await desk.db.article.findFirst({ where: { title: 'An essay' } });
  const claim = { model: 'Crane 6', field: 'max_output_tokens', qualifier: '', value: '9000', quote: text };
  await expect(proposeByHand(desk, ada, revisionId, { ...claim, value: '90000' })).rejects.toThrow(
    /does not give that value/,
  );
  await proposeByHand(desk, ada, revisionId, claim);
  expect(await waitingOn(desk, 'Crane 6')).toMatchObject([{ value: 9000 }]);
});

it('merges two names only when told to, and the old name then leads to the one model', async () => {
  await desk.import([context('Rail 7', '32K'), context('Railbird 7', '32K')]);
  const [[old], [kept]] = [await waitingOn(desk, 'Rail 7'), await waitingOn(desk, 'Railbird 7')];
  await expect(renameModel(desk, ada, { id: old.modelId, name: 'railbird-7' })).rejects.toMatchObject({
    code: 'conflict',
  });
  await renameModel(desk, ada, { id: old.modelId, name: 'railbird-7', mayMerge: true });
  await desk.import([context('Rail 7', '32K')]);
  expect(await waitingOn(desk, 'Railbird 7')).toHaveLength(1);
  expect(
    await desk.db.evidence.count({ where: { proposal: { modelId: kept.modelId, field: 'context_window' } } }),
  ).toBe(3);
  expect((await getModel(desk.db, old.modelId)).id).toBe(kept.modelId);
});

it('takes at most 50 proposals from an article, and lets no source bury another', async () => {
  await desk.import([context('Wren 8', '8K', { publisher: 'rare' })]);
  const flood = (name) =>
    announcement(
      `${name} 1`,
      Array.from({ length: 70 }, (_, n) => `${name} ${n + 1} has a context window of ${n + 10}K tokens.`).join(' '),
      { publisher: 'busy' },
    );
  const before = await desk.db.proposal.count();
  await desk.import([flood('Gull'), flood('Tern')]);
  expect((await desk.db.proposal.count()) - before).toBe(100);
  expect(await waitingOn(desk, 'Wren 8')).toHaveLength(1);
});

it('exports no cell that could run as a formula', async () => {
  await desk
    .import([context('Swift 9', '16K', { publisher: '=cmd', url: 'https://formula.example/' })])
    .then(() => approveAll('Swift 9'));
  const csv = await csvDownload(
    rowsOf((await listCapabilities(desk.db, { limit: 200 })).items),
    CSV_COLUMNS,
    'models.csv',
  ).text();
  expect(csv).toMatch(/Swift 9,context_window,,16000,.*,'=cmd,/);
});
