import { afterAll, expect, it } from 'vitest';
import { approveProposal } from '@/lib/capabilities/decide';
import { extractFacts } from '@/lib/capabilities/extract-facts';
import { catalogueProgress } from '@/lib/capabilities/read-catalogue';
import { getEntity } from '@/lib/entities/entities';
import { catalogueText } from '@/lib/sources/parse/catalogue/catalogue-text';
import { wholeCatalogue } from '../support/catalogue';
import { follow } from '../support/crawling';
import { signedIn, useDesk } from '../support/desk';
import { startSite } from '../support/site';

const desk = useDesk();
const site = await startSite();
afterAll(site.close);
let source;
const read = (file) => (site.put('/catalog.json', JSON.stringify(file)), source.crawl());

it("takes the maker's values as the standard, a seller's under its name, and no price from a plan", async () => {
  source = await follow(desk, `${site.url}/catalog.json`, { format: 'catalogue' });
  await read(wholeCatalogue());
  const fields = ['developer', 'input_price', 'context_window', 'benchmark'];
  const proposals = await desk.db.proposal.findMany({ where: { field: { in: fields } }, include: { model: true } });
  expect(new Set(proposals.map(({ model }) => model.name))).toEqual(new Set(['Grey Heron 4.5']));
  expect(proposals.map(({ field, qualifier, value }) => `${field} (${qualifier}) ${value}`).sort()).toEqual([
    'benchmark (Pond Bench, Reed) 71.5',
    'context_window () 200000',
    'context_window (Rackhouse) 64000',
    'developer () Larkspur',
    'input_price () 3',
    'input_price (Rackhouse) 2',
  ]);
});

it('counts and names what it could not read', async () =>
  expect(await catalogueProgress(desk.db, source.id)).toMatchObject({
    linesLeft: 0,
    unreadCount: 1,
    unread: ['rackhouse/larkspur/grey-heron-4.5.limit.output'],
  }));

it('never shows its maker unreviewed, and keeps the one that a reviewer approved', async () => {
  const { id } = await desk.db.entity.findFirstOrThrow({ where: { name: 'Grey Heron 4.5' } });
  expect((await getEntity(desk.db, id)).maker).toBeNull();
  const proposal = await desk.db.proposal.findFirstOrThrow({
    where: { modelId: id, field: 'developer' },
    include: { evidence: true },
  });
  const revisionIds = proposal.evidence.map(({ revisionId }) => revisionId);
  await approveProposal(desk, await signedIn(desk, 'reviewer'), { ...proposal, revisionIds });
  const file = wholeCatalogue();
  file.models['larkspur/grey-heron-4-5'].family = 'herons';
  await read(file);
  expect((await getEntity(desk.db, id)).maker.name).toBe(proposal.value);
});

it('goes on where it was stopped, and loses nothing', async () => {
  await read(wholeCatalogue(...Array.from({ length: 40 }, (_, n) => `Wader-${n + 10}`)));
  const { id: articleId, revisionId } = await desk.db.article.findFirstOrThrow({ where: { sourceId: source.id } });
  const whole = await desk.db.proposal.count();
  await desk.db.proposal.deleteMany({ where: { model: { name: { startsWith: 'Wader' } } } });
  await desk.db.revision.update({ where: { id: revisionId }, data: { linesLeft: null } });

  const stop = new AbortController();
  const stopping = { ...desk, transaction: (work) => desk.transaction(work).finally(() => stop.abort()) };
  await expect(extractFacts(stopping, { articleId }, stop.signal)).rejects.toThrow('aborted');
  expect((await catalogueProgress(desk.db, source.id)).linesLeft).toBeGreaterThan(0);
  await extractFacts(desk, { articleId });
  expect([await desk.db.proposal.count(), (await catalogueProgress(desk.db, source.id)).linesLeft]).toEqual([whole, 0]);
});

it('guesses no maker from api.json where a plan or a second seller could be it', () => {
  const { larkspur, 'a-plan': plan } = wholeCatalogue().providers;
  expect(catalogueText(JSON.stringify({ plan, larkspur }))).toContain('developer: Larkspur\n');
  const unsure = catalogueText(JSON.stringify({ plan, larkspur, mirror: { ...larkspur, name: 'Mirror' } }));
  expect(unsure).not.toContain('developer');
  expect(unsure).toContain('input price (Larkspur): $3');
});
