import { beforeAll, describe, expect, it } from 'vitest';
import {
  changeEntries,
  listedChanges,
  pathsWithMembersValues,
  summariseChanges,
} from '@/lib/capabilities/change-entries';
import { recentChanges } from '@/lib/capabilities/changes';
import { compareModels, tickedModels } from '@/lib/capabilities/comparison';
import { withdrawFact } from '@/lib/capabilities/decide';
import { approveBatch, batchQuery, previewBatch, recentBatches, undoBatch } from '@/lib/capabilities/decide-in-bulk';
import { tableQuery } from '@/lib/capabilities/table';
import { tableView } from '@/lib/capabilities/table-view';
import { previewDigest } from '@/lib/delivery/compose-digest';
import { editionAt } from '@/lib/reading/edition';
import { unmutedChanges } from '@/lib/reading/unmuted-changes';
import { tableAddress } from '@/lib/web/table-address';
import { scoredCatalogue } from '../support/catalogue';
import { follow } from '../support/crawling';
import { signedIn, useDesk } from '../support/desk';
import { startSite } from '../support/site';

const desk = useDesk();
const file = scoredCatalogue(4);
let site, source, reviewer;

const read = () => (site.put('/catalog.json', JSON.stringify(file)), source.crawl());
async function approve(group) {
  const query = batchQuery.parse({ group });
  return approveBatch(desk, reviewer, { ...query, seal: (await previewBatch(desk.db, query)).seal });
}
const view = (query, db = desk.visitorsDb) =>
  tableView(db, tableQuery.parse(tableAddress(query)), { limit: 30, offset: 0 });
const names = async (query, db) => (await view(query, db)).models.map(({ name }) => name);
const idOf = async (name) => (await desk.db.entity.findFirstOrThrow({ where: { name } })).id;
const costOf = async (name, workload) => (await view(workload)).costs.get(await idOf(name));
const listed = (db = desk.visitorsDb) => listedChanges(db, { limit: 30 });

beforeAll(async () => {
  const { models, providers } = file;
  models['larkspur/wader-10'].benchmarks.push(
    { name: 'Pond-Bench 2.0', score: 90, harness: 'Reed' },
    { name: 'Pond-Bench', version: '2.1', score: 7, harness: 'Reed' },
    { name: 'Pond-Bench', version: '2.1', score: 8, harness: 'Rush' },
  );
  models['larkspur/wader-11'].benchmarks.push({ name: 'Pond Bench 2', score: 80, harness: 'reed' });
  models['larkspur/wdr-large-20260305'] = { ...models['larkspur/wader-12'], id: 'larkspur/wdr-large-20260305' };
  providers.larkspur.models['wader-10'].cost.tiers = [
    { tier: { type: 'context', size: 100_000 }, input: 20, output: 60 },
  ];
  delete providers.larkspur.models['wader-13'];
  providers.rackhouse.models['wader-13'].cost = { input: 1, output: 100 };
  providers.barnhost.models['wader-13'].cost = { input: 30, output: 2 };

  site = await startSite();
  reviewer = await signedIn(desk, 'reviewer');
  source = await follow(desk, `${site.url}/catalog.json`, { format: 'catalogue' });
  await read();
  await approve('first');
  await approve('sellers');
  return site.close;
});

describe('scores', () => {
  it('offers each benchmark once, with its versions and its shared conditions apart', async () => {
    const { benchmarks } = await view({});
    expect(benchmarks.map(({ name, models }) => `${name.toLowerCase()}: ${models}`)).toEqual([
      'pond-bench 2.0: 4',
      'pond-bench 2.0, reed: 2',
      'pond-bench 2.1: 1',
    ]);
  });

  it('opens on the highest score under any spelling, and sorts the other way', async () => {
    const best = ['Wader 13', 'Wader 12', 'Wader 11', 'Wader 10'];
    expect(await names({ benchmark: 'pond bench v2' })).toEqual(best);
    expect(await names({ plot: 'Pond-Bench, 2.0', sortBy: 'benchmark asc' })).toEqual(best.toReversed());
    expect(await names({ benchmark: 'Pond-Bench 2.0, Reed' })).toEqual(['Wader 10', 'Wader 11']);
    expect(await names({ benchmark: 'Unheard Of' })).toEqual([]);
    expect((await view({ sort: 'benchmark' })).sorted).toEqual({ sort: 'release_date', order: 'desc' });
  });

  it('plots the highest score of a model that has no plain one against its cost', async () => {
    const { scores, points } = await view({ benchmark: 'Pond-Bench 2.1' });
    expect([...scores.byModel.values()]).toMatchObject([{ value: 8, conditions: ['Rush'] }]);
    expect(points).toMatchObject([{ name: 'Wader 10', value: 8, cost: 45 }]);
  });
});

describe('cost', () => {
  const workload = { requests: 100, inputTokens: 10_000, outputTokens: 1000 };

  it("uses the maker's prices, and its tier for long requests", async () => {
    expect(await costOf('Wader 10', workload)).toEqual({ dollars: 15, qualifier: '' });
    expect(await costOf('Wader 10', { ...workload, inputTokens: 150_000 })).toEqual({
      dollars: 306,
      qualifier: 'over 100K',
    });
  });

  it('takes both prices from the one seller who is cheapest for the workload', async () => {
    expect(await costOf('Wader 13', workload)).toEqual({ dollars: 11, qualifier: 'Rackhouse' });
    expect(await costOf('Wader 13', { ...workload, inputTokens: 0 })).toEqual({ dollars: 0.2, qualifier: 'Barnhost' });
  });

  it('has none for a request that does not fit', async () =>
    expect(await costOf('Wader 11', { inputTokens: 200_001 })).toBeUndefined());

  it('sorts by it, and filters on output price', async () => {
    expect(await names({ ...workload, sort: 'cost' })).toEqual(['Wader 13', 'Wader 10', 'Wader 11', 'Wader 12']);
    expect(await names({ outputPrice: 50, sort: 'name' })).toEqual(['Wader 10', 'Wader 13']);
  });
});

describe('search', () => {
  it.each(['wdr-large-20260305', 'WDR Large', 'larkspur/wdr-large', 'wader 12'])('finds a model by %s', async (q) =>
    expect(await names({ q })).toEqual(['Wader 12']),
  );

  it('takes no version from the date in a name', async () => expect(await names({ q: 'wader 5' })).toEqual([]));

  it('finds it by a members’ name for members only', async () => {
    const entityId = await idOf('Wader 11');
    await desk.db.entityAlias.create({ data: { key: 'moonshank', written: 'Moonshank', origin: 'rules', entityId } });
    expect(await names({ q: 'moonshank' }, desk.db)).toEqual(['Wader 11']);
    expect(await names({ q: 'moonshank' })).toEqual([]);
  });
});

describe('comparison', () => {
  it('keeps each tick once, in order, and drops what is no model of the table', async () => {
    const ids = [await idOf('Wader 12'), 'nothing', '\0', await idOf('Larkspur'), await idOf('Wader 10')];
    const ticked = await tickedModels(desk.visitorsDb, [...ids, ...ids].join());
    expect(ticked.map(({ name }) => name)).toEqual(['Wader 12', 'Wader 10']);
  });

  it('has one row for a benchmark, and one cell for all sellers', async () => {
    const ids = [await idOf('Wader 10'), await idOf('Wader 11')];
    const { values, scores, sellers } = await compareModels(desk.visitorsDb, ids);
    expect(values.map(({ label }) => label).filter((label) => label.startsWith('Input price'))).toEqual([
      'Input price',
      'Input price (over 100K)',
    ]);
    expect(scores.map(({ cells }) => cells.map((own) => own.map(({ value }) => value)))).toEqual([
      [
        [10.5, 90],
        [11.5, 80],
      ],
      [[7, 8], []],
    ]);
    expect(sellers[0]).toMatchObject({ count: 2, cheapest: [{ qualifier: 'Rackhouse', value: 5 }, { value: 25 }] });
  });
});

describe('a bulk decision', () => {
  it('is one entry, as is its undo, and each leads to its values', async () => {
    await undoBatch(desk, reviewer, (await recentBatches(desk.db))[0].id);
    const lines = await listed();
    expect(lines.map(({ title }) => title)).toEqual([
      'The approval of 16 values for 4 models was undone',
      '16 values for 4 models were approved at once',
      expect.stringMatching(/^\d+ values for 4 models were approved at once$/),
    ]);
    expect(lines[0].words).toMatch(/^Wader \d+, Wader \d+, Wader \d+ and 1 other$/);
    const undone = await recentChanges(desk.visitorsDb, { bulkId: lines[0].id, limit: 99 });
    expect(undone.map(({ words }) => words.endsWith('was withdrawn'))).toEqual(Array(16).fill(true));
  });

  it('is one line on the front page, which says what changed', async () => {
    for (const n of [11, 12]) file.providers.larkspur.models[`wader-${n}`].cost.input = 1;
    await read();
    await approve('changes');
    const { changes } = await editionAt(desk.visitorsDb, new Date(Date.now() + 1000));
    expect(changes).toMatchObject([{ title: '2 values for 2 models were approved at once' }]);
    expect(changes[0].words).toContain('Wader 11 (Input price: $1.00, was $11.00)');
  });

  it('is one item in a digest, beside a single decision', async () => {
    const fact = await desk.db.proposal.findFirstOrThrow({ where: { present: true, field: 'open_weights' } });
    await withdrawFact(desk, reviewer, fact.id, 'wrong_value');
    expect((await listed())[0]).toMatchObject({
      words: 'Open weights: No was withdrawn',
      path: `/capabilities/${fact.modelId}`,
    });
    const { sections } = await previewDigest(desk.db, reviewer.id, {});
    expect(sections.find(({ title }) => title === 'Changes to AI models').items).toHaveLength(5);
  });

  it('names no muted model, and is left out if its source is muted', async () => {
    const entries = await changeEntries(desk.db, { limit: 1, offset: 1 });
    const linesWith = async (mutes) => summariseChanges(await unmutedChanges(desk.db, entries, mutes));
    expect(await linesWith({ words: ['Wader 11'], sourceIds: [] })).toMatchObject([
      { words: 'Wader 12 (Input price: $1.00, was $12.00) and 1 other' },
    ]);
    expect(await linesWith({ words: [], sourceIds: [source.id] })).toEqual([]);
  });

  it('counts and names for visitors only what is public', async () => {
    const closed = await follow(desk, `${site.url}/closed.json`, { format: 'catalogue', visibility: 'members' });
    site.put('/closed.json', JSON.stringify(scoredCatalogue(1)).replaceAll('ader', 'ryneck'));
    await closed.crawl();
    file.providers.larkspur.models['wader-11'].cost.cache_read = 0.1;
    file.providers.larkspur.models['wader-12'].cost.cache_read = 0.1;
    await read();
    await approve('first');
    const [forMembers] = await listed(desk.db);
    expect(forMembers.words).toContain('Wryneck 10');
    expect(await pathsWithMembersValues(desk.db)).toContain(forMembers.path);
    expect((await listed())[0].title).toBe('2 values for 2 models were approved at once');
    expect(JSON.stringify(await listed())).not.toContain('Wryneck');
  });
});
